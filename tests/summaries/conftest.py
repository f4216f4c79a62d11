"""A made-up paper, and small summarisers to train on it."""

import pytest
import spacy

from spacy_claims import PaperReader

TITLE = "Hedgerows and pollination in apple orchards"
SECTIONS = {
    "Abstract": [
        "Wild bees pollinate apples, but intensive orchards offer them few places to nest.",
        "We compared fruit set in 24 apple orchards with and without native hedgerows over three seasons.",
        "Orchards with hedgerows had twice as many wild bees and a fifth more fruit.",
        "We conclude that native hedgerows raise apple yield by supporting wild bees.",
    ],
    "Introduction": [
        "Apple growers rent honeybee hives every spring at a rising cost.",
        "Wild bees visit apple flowers in colder weather than honeybees do.",
        "This, however, has seldom been tested in commercial apple orchards.",
        "In this paper we ask whether native hedgerows bring enough wild bees to change fruit set in apple orchards.",
    ],
    "Methods": [
        "Each orchard was walked along four fixed transects on dry mornings in April.",
        "Observers netted every insect that touched a blossom and identified it under a microscope.",
        "Branches were tagged before flowering and counted again after the June drop.",
        "Soil cores were dried overnight and sieved to estimate their clay content.",
        "y = b0 + b1 x + e , e ~ N ( 0 , s^2 ) for all i = 1 ... n.",
        "Site 12 0.41 0.38 0.77 Site 13 0.52 0.31 0.64 Site 14 0.29 0.33 0.58.",
    ],
    "Results": [
        "Mason bees made up most of the visitors that were caught near the hedges.",
        "Fungicide sprayed at dusk killed half of the ground beetle larvae under the rows.",
        "Rainfall varied little between the farms during the three seasons.",
        "The counts of wild bees in apple orchards with hedgerows are shown in Table 2.",
        "of the wild bees in apple orchards with native hedgerows and",
    ],
    "Conclusion": [
        "Growers who plant native hedgerows can expect more wild bees and more apples within a few years.",
        "Longer studies should establish how wide a hedgerow has to be to shelter nests.",
    ],
    "Acknowledgements": ["We are grateful to the growers of apple orchards with native hedgerows and wild bees."],
}


@pytest.fixture(scope="session")
def sections():
    return SECTIONS


@pytest.fixture(scope="session")
def make_paper():
    def make(nlp, without=()):
        kept = [section for section in SECTIONS.items() if section[0] not in without]
        return PaperReader(nlp).from_sections(TITLE, kept)

    return make


@pytest.fixture(scope="session")
def make_summariser():
    def make(*earlier, **settings):
        nlp = spacy.blank("en")
        for name in earlier:
            nlp.add_pipe(name, config={"preset": "fast"})
        nlp.add_pipe("extractive_summariser", config={"preset": "fast", **settings})
        return nlp

    return make


@pytest.fixture(scope="session")
def summariser(make_summariser):
    return make_summariser()
