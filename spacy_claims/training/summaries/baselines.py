"""Summaries that need no model. Like the systems', they are cut at 250 words."""

from spacy.tokens import Doc

from ... import store
from ...extensions import get_role
from ...sentences import sentences

MAX_WORDS = 250


def abstract(doc: Doc) -> str:
    return _words(doc, ("abstract",), MAX_WORDS)


def first_words(doc: Doc) -> str:
    """The first 150, after the title and without headings."""
    return _words(doc, ("abstract", "body"), 150)


def oracle(doc: Doc) -> str:
    """The sentences that oracle labels choose, knowing the written summary."""
    return " ".join(store.span_at(doc, *row).text for row in store.get(doc, "oracle", key=store.GOLD_KEY))


def _words(doc: Doc, roles: tuple[str, ...], limit: int) -> str:
    words: list[str] = []
    for sentence in sentences(doc):
        if len(words) < limit and get_role(sentence) in roles:
            words += sentence.text.split()
    return " ".join(words[:limit])
