"""The presets' training, development and test sets."""

import random

import spacy

from ..corpus import write_docs
from ..scisumm import read_topics
from ..workspace import Workspace
from . import sources, weak

# How many model-labelled trials, computing abstracts and stretches of body text `accurate` has time for.
_CORE_SIZES = (250, 500, 650)


def prepare(workspace: Workspace) -> None:
    data, nlp, draw = workspace.data, spacy.blank("en"), random.Random(0)
    # A third of the official development sets is enough to calibrate on, and labelled abstracts are scarce.
    scice_dev, sciark_dev = sources.scice(data, "dev"), sources.sciark(data, "dev")
    spare = [abstract for dev in (scice_dev, sciark_dev) for i, abstract in enumerate(dev) if i % 3]
    abstracts = sources.scice(data, "train") + sources.sciark(data, "train") + spare
    paragraphs = list(sources.scidt(data, "train"))
    held_out = len(paragraphs) // 6  # a run of them, since neighbouring paragraphs come from one paper
    teacher = weak.Teacher(abstracts)
    model_labelled = [
        list(weak.from_discourse(teacher, list(sources.structured_abstracts(data)), weak.EVIDENCE)),
        list(weak.from_discourse(teacher, list(sources.csabstruct(data, "train")), weak.EVIDENCE_IN_COMPUTING)),
        list(weak.from_restatements(teacher, read_topics(data, "scisummnet"))),
    ]
    for kind in model_labelled:
        draw.shuffle(kind)
    sized = list(zip(model_labelled, _CORE_SIZES, strict=True))
    splits = {
        "train/core/people": abstracts + paragraphs[held_out:],
        "train/core/model": [text for kind, size in sized for text in kind[:size]],
        "train/more": [text for kind, size in sized for text in kind[size:]],
        "dev/scice": scice_dev[::3],
        "dev/sciark": sciark_dev[::3],
        "dev/scidt": paragraphs[:held_out],
        "test/scice": sources.scice(data, "test"),
        "test/sciark": sources.sciark(data, "test"),
        "test/abstrct": sources.abstrct(data, "test"),
        "test/scidt": list(sources.scidt(data, "test")),
    }
    for name, texts in splits.items():
        draw.shuffle(texts)  # `spacy pretrain` takes them in order
        write_docs((text.to_doc(nlp) for text in texts), workspace.corpus("claims", name))
        print(f"claims/{name}: {len(texts)} texts, {sum(len(text.sentences) for text in texts)} sentences")
