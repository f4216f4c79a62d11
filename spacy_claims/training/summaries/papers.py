"""The papers that summarisers learn from and are tested on."""

import random
from functools import cache
from typing import NamedTuple

from ..scisumm import Topic, read_topics
from ..workspace import Workspace

_HELD_OUT = 0.15
_MIN_WORDS = 25  # some of ScisummNet's summaries are only a title


class Splits(NamedTuple):
    train: list[Topic]
    dev: list[Topic]


@cache
def scisummnet(workspace: Workspace) -> Splits:
    """In a seeded order, so that the first few of a split are a fair sample of it."""
    tested = {topic.id for split in ("annotated", "test") for topic in read_topics(workspace.data, split)}
    topics = [_without_title(topic) for topic in read_topics(workspace.data, "scisummnet") if topic.id not in tested]
    topics = [topic for topic in topics if len(" ".join(topic.summaries["human"]).split()) >= _MIN_WORDS]
    random.Random(0).shuffle(topics)
    held_out = max(round(_HELD_OUT * len(topics)), 1)
    return Splits(topics[held_out:], topics[:held_out])


def _without_title(topic: Topic) -> Topic:
    """The first line of each summary is the paper's title, which is not a sentence to choose."""
    topic.summaries["human"] = [summary.partition("\n")[2] for summary in topic.summaries["human"]]
    return topic
