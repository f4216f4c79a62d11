"""One paper, for standard output."""

import re
from textwrap import fill

from spacy.tokens import Doc

from .results import Result, describe

# Printed as they are, these would let a paper's text drive the terminal.
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")


def as_json(doc: Doc) -> str:
    """What would be the paper's line in papers.jsonl."""
    return describe(doc).to_json()


def as_text(doc: Doc, *, width: int = 100) -> str:
    """The claims, most confident first, the summary, and what any citing sentences refer to."""

    def wrap(text: str, lead: str = "") -> str:
        words = " ".join(_CONTROL.sub(" ", text).split())
        indent = " " * len(lead)
        return fill(words, max(width, 30), initial_indent=lead, subsequent_indent=indent, break_on_hyphens=False)

    result = describe(doc)
    byline = " · ".join(str(part) for part in ("; ".join(result.authors), result.year, result.doi) if part)
    header = [wrap(line) for line in (result.title, byline) if line] + [wrap(note, "Note: ") for note in result.notes]
    shown, claims = result.claims, []
    if not shown:
        shown = [] if result.nearest_claim is None else [result.nearest_claim]
        claims = ["  No sentence reads as a claim." + (" The nearest:" if shown else "")]
    claims += [wrap(_quote(result, i), f"  {result.sentences[i].claim_score:.2f}  ") for i in shown]
    citances = []
    for citance in result.citances:
        citances.append(wrap(citance.text, "  - "))
        if citance.links:
            best = citance.links[0]
            citances.append(wrap(f"{citance.status}, {best.score:.2f}: {_quote(result, best.sentence)}", "    -> "))
    blocks = [
        header,
        ["Claims", *claims],
        ["Summary", wrap(result.summary_text, "  ")] if result.summary_text else [],
        ["Cited for", *citances] if citances else [],
    ]
    return "\n\n".join("\n".join(block) for block in blocks if block)


def _quote(result: Result, index: int) -> str:
    sentence = result.sentences[index]
    where = [sentence.section, sentence.page and f"p. {sentence.page}"]
    place = ", ".join(part for part in where if part)
    return f"{result.text_of(index)} [{place}]" if place else result.text_of(index)
