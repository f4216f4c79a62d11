"""Reference strings in the common styles. The authors and works are made up."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_claims import Reference
from spacy_claims.citations.references import complete_references

TITLE = "Moss grows faster in shade"
STYLES = {
    "ACL": "Bo Aaro, Cy D. Bexley, and Ed van Dijk. 2004. Moss grows faster in shade. In Moss 2003, pages 1–8.",
    "ACL, initials": "B. Aaro, C.D. Bexley and E. van Dijk. 2004. Moss grows faster in shade. Moss, 3(2):1990-1999.",
    "Chicago": "Aaro, Bo, Cy D. Bexley, and Ed van Dijk. 2004. “Moss grows faster in shade.” Moss Letters 3: 1–8.",
    "Chicago, initials": "Aaro, B., C. D. Bexley, and E. van Dijk. 2004. Moss grows faster in shade. Moss 3:1–8.",
    "APA": "Aaro, B., Bexley, C. D., & van Dijk, E.-J. (2004). Moss grows faster in shade. Moss Letters, 3(2), 1–8.",
    "APA, with a month": "Aaro, B., Bexley, C., & van Dijk, E. (2004, May 3). Moss grows faster in shade. The Bog.",
    "Harvard": "Aaro, B., Bexley, C.D. and van Dijk, E. (2004) 'Moss grows faster in shade', Moss, 3(2), pp. 1-8.",
    "Elsevier": "Aaro, B., Bexley, C.D., van Dijk, E., 2004. Moss grows faster in shade. Moss Lett. 3, 1–8.",
    "Vancouver": "Aaro B, Bexley CD, van Dijk E, et al. Moss grows faster in shade. Moss Lett. 2004 May;3(2):2011-8.",
    "PLOS": "Aaro B, Bexley CD, van Dijk E (2004) Moss grows faster in shade. Moss Lett 3: 1995–2003.",
    "BMC": "Aaro B, Bexley CD Jr, van Dijk E: Moss grows faster in shade. Moss Lett 2004, 3:1-8.",
    "Nature": "Aaro, B., Bexley, C. D. & van Dijk, E. Moss grows faster in shade. Moss Lett. 3, 1999 (2004).",
    "MDPI": "Aaro, B.; Bexley, C.D.; van Dijk, E. Moss grows faster in shade. Moss Lett. 2004, 3, 1–8. [CrossRef]",
    "LNCS": "Aaro, B., Bexley, C.D., van Dijk, E.: Moss grows faster in shade. In: Moss 2003. pp. 1–8. Bog (2004)",
    "IEEE": "B. Aaro, C. D. Bexley, and E. van Dijk, “Moss grows faster in shade,” Moss, vol. 3, pp. 1–8, May 2004.",
    "Elsevier, numbered": "B. Aaro, C.D. Bexley, E. van Dijk, Moss grows faster in shade, Moss Lett. 3 (2004) 1–8.",
    "plainnat": "Bo Aaro, Cy D Bexley, and Ed van Dijk. Moss grows faster in shade. arXiv:2001.01999, 2004.",
    "a web page": "Aaro B, Bexley C, van Dijk E. Moss grows faster in shade. 2004. http://x.test/2010. Cited 2019.",
}


def parse(text):
    return complete_references([Reference(text=text)])[0]


@pytest.mark.parametrize("text", STYLES.values(), ids=STYLES)
def test_every_style_gives_the_same_fields(text):
    reference = parse(text)
    assert (reference.authors, reference.year, reference.title) == (("Aaro", "Bexley", "van Dijk"), 2004, TITLE)


@pytest.mark.parametrize(
    ("text", "fields"),
    [
        ("[12] Aaro B. Moss. Bog 2004.", {"label": "12", "authors": ("Aaro",), "title": "Moss"}),
        ("7. Aaro B. Moss. Bog 2004.", {"label": "7", "authors": ("Aaro",)}),
        ("[AB+04] B. Aaro. Moss. Bog, 2004.", {"label": "AB+04", "year": 2004}),
        ("Bo Aaro. 2004b. Moss. Bog.", {"label": "2004b", "year": 2004}),
        ("Bo Aaro. Moss. In Bog, 2004b.", {"label": "2004b", "year": 2004}),
        ("Aaro, B. (in press). Moss since 1990. Bog.", {"year": None, "title": "Moss since 1990"}),
        ("Aaro, Bo. 2004. Moss. Bog.", {"authors": ("Aaro",), "title": "Moss"}),
        ("Aaro, B. A moss that glows. Bog 3, 1 (2004).", {"authors": ("Aaro",), "title": "A moss that glows"}),
        ("Aaro B. Growth of E. coli vs. moss. Bog. 2004;3:1.", {"title": "Growth of E. coli vs. moss"}),
        ("Aaro B. Does moss glow? Bog Lett. 2004;3:1.", {"title": "Does moss glow?"}),
        ("Aaro B (2004) Does moss glow? A survey. Bog 3: 1.", {"title": "Does moss glow? A survey"}),
        ("B. Aaro, Moss Gardens, Bog Press, 2004.", {"authors": ("Aaro",), "year": 2004}),
        ("B. Aaro and C. Bexley, Phys. Moss Lett. 93, 1205 (2004).", {"title": None, "year": 2004}),
        ("World Moss Council. (2004). Moss. Bog.", {"authors": ("World Moss Council",), "title": "Moss"}),
        ("Hanna Sch¨utzel and Éva O’Nyx. 2004. Moss.", {"authors": ("Sch¨utzel", "O’Nyx")}),
        ("Bo F. Aaro, Cy V. deBexley, and Ed Cole III. 2004. Moss.", {"authors": ("Aaro", "deBexley", "Cole")}),
        ("Aaro WB III, Bexley JK: Moss. Bog 2004.", {"authors": ("Aaro", "Bexley"), "title": "Moss"}),
        ("B. Aaro. C. Bexley. 2004. Moss. Bog.", {"authors": ("Aaro", "Bexley"), "title": "Moss"}),
        ("(Aaro 2004) Bo Aaro: Moss, In Bog, 2004", {"label": "Aaro 2004", "authors": ("Aaro",), "title": "Moss"}),
        ("Aaro B. Moss in shade. II. Growth. Bog. 2004;3:1.", {"title": "Moss in shade. II. Growth"}),
        ("Aaro B. Moss in Lund, South Sweden. Bog Lett. 2004;3:1.", {"title": "Moss in Lund, South Sweden"}),
        ("B. Aaro, Moss in shade (Bog Press, Lund, 2004).", {"title": "Moss in shade", "year": 2004}),
        ("Aaro AJ: Fitting moss. Growth. 2004; 3: 1.", {"authors": ("Aaro",), "title": "Fitting moss"}),
        ("AARO, B.; BEXLEY, C. Moss. Bog, v. 3, 2004.", {"authors": ("AARO", "BEXLEY")}),
        ("Aaro B. Moss. doi:10.1234/Bog.(04)1-X.", {"doi": "10.1234/bog.(04)1-x", "year": None}),
        ("Aaro B. Moss (https://doi.org/10.1234/bog.1).", {"doi": "10.1234/bog.1"}),
        ("Aaro B. Moss. doi: 10.1234/journal. bog.0012 PMID: 1", {"doi": "10.1234/journal.bog.0012"}),
        ("Aaro B. Moss. doi:10.1234/ bog.12. Epub 2004.", {"doi": "10.1234/bog.12"}),
    ],
)
def test_hard_references(text, fields):
    reference = parse(text)
    assert {name: getattr(reference, name) for name in fields} == fields


def test_fields_from_the_source_are_kept():
    reference = Reference(text=STYLES["APA"], title="Ferns", authors=("Cole",), year=1999, doi="10.1/x", label="3")
    assert complete_references([reference]) == [reference]


@pytest.mark.parametrize(("other", "author"), [("plainnat", "Moss"), ("Vancouver", "Bo")])
def test_the_rest_of_the_list_settles_an_ambiguous_name(other, author):
    texts = [STYLES[other], STYLES[other], "Bo A. Moss. Ferns. Bog Press, 2004."]
    assert complete_references([Reference(text=text) for text in texts])[-1].authors == (author,)


def test_a_rule_stands_for_the_authors_above():
    references = [Reference(text="Aaro, Bo. 2004. Moss. Bog."), Reference(text="———. 2005. Ferns. Bog.")]
    second = complete_references(references)[1]
    assert (second.authors, second.year, second.title) == (("Aaro",), 2005, "Ferns")


@given(st.lists(st.sampled_from(sorted({*" ".join(STYLES.values()).split(), "", "[", "10.1234/", "¨"})), max_size=40))
def test_any_text_parses_and_parsing_twice_changes_nothing(pieces):
    once = parse(" ".join(pieces))
    assert once.text == " ".join(pieces)
    assert complete_references([once]) == [once]
