"""ScisummNet's summaries copy the abstract, so a model that always sees both learns only to copy it too.

A view hides from a paper the part that its summary is made of. What is left must predict a text that was
written separately, as the summaries of readers are.
"""

import random
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import accumulate

from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example
from spacy.util import registry

from ... import store
from ...extensions import get_role, get_section, set_role
from ...headings import Kind, kind_of
from ...sentences import sentences
from ..corpus import Augmenter

VIEWS = ("as_given", "no_abstract", "no_conclusion", "predict_conclusion")
_CONCLUSION_WORDS = range(60, 181)  # the opening of a conclusion, which goes on to future work


@registry.augmenters("spacy_claims.SummaryViews.v1")
def create_views(*, shares: dict[str, float], seed: int = 0) -> Augmenter:
    """Show each paper in each of these views with the given probability."""
    if unknown := shares.keys() - set(VIEWS):
        raise ValueError(f"There is no view {', '.join(sorted(unknown))}. Choose from: {', '.join(VIEWS)}.")
    return partial(_augment, shares, seed)


def _augment(shares: dict[str, float], seed: int, _nlp: Language, example: Example) -> Iterator[Example]:
    draw = random.Random(f"{seed} {len(example.reference)}")
    for name, share in sorted(shares.items()):
        if draw.random() < share and (viewed := view(example, name)):
            yield viewed


def view(example: Example, name: str) -> Example | None:
    """None if the paper has no conclusion to predict. Hidden sentences become back matter, which is never read."""
    if name == "as_given":
        return example
    doc, reference = example.predicted.copy(), example.reference.copy()
    hidden = _hide(doc, "abstract" if name == "no_abstract" else "conclusion")
    if name == "predict_conclusion":
        opening = _opening(hidden)
        if len(opening.split()) not in _CONCLUSION_WORDS:
            return None
        store.put(reference, "summaries", [opening], key=store.GOLD_KEY)
    return Example(doc, reference)


def _opening(texts: Sequence[str]) -> str:
    ends = accumulate(len(text.split()) for text in texts)
    return " ".join(text for text, end in zip(texts, ends, strict=True) if end < _CONCLUSION_WORDS.stop)


def _hide(doc: Doc, kind: Kind) -> Sequence[str]:
    hidden = [s for s in sentences(doc) if kind_of(get_section(s)) == kind and get_role(s) in ("abstract", "body")]
    for sentence in hidden:
        set_role(sentence, "back")
    return [sentence.text for sentence in hidden]
