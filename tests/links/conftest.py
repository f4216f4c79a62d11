"""A made-up paper, and made-up citances of it."""

import pytest
import spacy

from spacy_claims import PaperReader
from spacy_claims.training.corpus import make_example
from spacy_claims.training.links.labels import add_gold_link

SECTIONS = [
    ("Abstract", ["We study how street trees change the heat of cities.", "Shade matters more than was thought."]),
    ("Introduction", ["Summers are getting hotter.", "Planners lack evidence on which trees to plant."]),
    ("Infrared thermometers", ["We measured pavement temperature with infrared thermometers mounted on bicycles."]),
    (
        "Results",
        [
            "Lime trees lowered afternoon air temperature by 2.4 degrees.",
            "The weather was mostly dry.",
            "Young saplings died during drought unless they were watered weekly.",
        ],
    ),
]
ANSWERS = [
    ("Pavement temperature was measured with infrared thermometers (Marlowe, 2019).", "We measured", "method"),
    ("Lime trees lower afternoon air temperature by 2.4 degrees (Marlowe, 2019).", "Lime trees", "result"),
    ("Marlowe (2019) suggests that saplings die in a drought unless watered.", "Young saplings", "implication"),
]


@pytest.fixture
def paper(read):
    return read.from_sections("Street trees and urban heat", SECTIONS)


@pytest.fixture
def example():
    doc = PaperReader(spacy.blank("en")).from_sections("Street trees and urban heat", SECTIONS)
    for citance, opening, facet in ANSWERS:
        add_gold_link(doc, citance, [s for s in doc.sents if s.text.startswith(opening)], [facet])
    return make_example(doc)


@pytest.fixture
def linker(nlp):
    nlp.add_pipe("cited_span_linker", config={"preset": "fast"})
    return nlp


@pytest.fixture
def sample(root):
    return root / "assets" / "sample"
