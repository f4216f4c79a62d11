"""Finding and linking markers. The authors and works are made up."""

import re
from copy import deepcopy

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_claims.citations import resolve_citations
from spacy_claims.paper import Block, Marker, Paper, Reference

NUMBERED = [Reference(text=f"Aaro B. Moss, part {n}. Bog 1990.", label=str(n)) for n in range(1, 21)]
NAMED = [
    Reference(text=f"{authors} Moss. Bog Letters.")
    for authors in (
        "Aaro, B. (2004a).",
        "Aaro, B. (2004b).",
        "Aaro, B., & Bexley, C. (2004).",
        "Aaro, B., Cole, D., & Bexley, C. (2004).",
        "Bexley, C. (1999).",
        "Bexley, C. (2001).",
        "van der Dijk, E. (2010).",
        "Schützel, H., & Della Rocca, S. (1998).",
        "World Moss Council. (2015).",
        "Elvin, F. (in press).",
        "Della Rocca, S., Cole, D., & Aaro, B. (1997).",
    )
]


def block_of(text):
    """^{...} is raised, and <...|n> is a marker that the source has linked to reference n, or to none."""
    block = Block("")
    for plain, raised, marked, number in re.findall(r"(.*?)(?:\^\{(.*?)\}|<([^<>|]*)\|(\d*)>|$)", text):
        start = len(block.text) + len(plain)
        block.text += plain + raised + marked
        if raised:
            block.superscripts.append((start, len(block.text)))
        if marked:
            block.markers.append(Marker(start, len(block.text), int(number) - 1 if number else None))
    return block


def cited(text, references, elsewhere=""):
    """Each marker's text, with the references that it cites, counted from 1."""
    paper = Paper(references=list(references), blocks=[block_of(text), block_of(elsewhere)])
    resolve_citations(paper)
    block, found = paper.blocks[0], {}
    for start, end, reference in block.markers:
        found.setdefault(block.text[start:end], []).append(None if reference is None else reference + 1)
    return found


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Moss grows [3].", {"[3]": [3]}),
        ("Moss grows[2, 5–7; 9].", {"[2, 5–7; 9]": [2, 5, 6, 7, 9]}),
        ("As in [1], [4]-[6].", {"[1]": [1], "[4]-[6]": [4, 5, 6]}),
        ("As in [1, 2] and [see 3, p. 40].", {"[1, 2]": [1, 2], "[see 3, p. 40]": [3]}),
        ("It rose by 30% [4, 5] in 2004 [6].", {"[4, 5]": [4, 5], "[6]": [6]}),
        ("Ranges are shortened [12-4].", {"[12-4]": [12, 13, 14]}),
        ("The list is too short [23].", {"[23]": [None]}),
        ("Weights lie in [0, 1], x ∈ [1, 5], in the range [2, 8].", {}),
        ("The median was 5 [3–7] days (IQR [2, 9]).", {}),
        ("We read x[1], a [3, 512] tensor, [1, 1, 2], [9-2], [1.5, 2] and [2004].", {}),
        ("By (3) we get an area of 4 m^{2} in Lund^{1}.", {}),
    ],
)
def test_brackets(text, expected):
    assert cited(text, NUMBERED, "Elsewhere [10-15].") == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("It is not known.^{12,13} We ask.", {"12,13": [12, 13]}),
        ("Moss^{2–4}, ferns^{5},^{6} and Aaro et al.^{7} agree.", {"2–4": [2, 3, 4], "5,6": [5, 6], "7": [7]}),
        ("It began in 2004^{8} with COVID-19^{9} (ref. 3).", {"8": [8], "9": [9], "3": [3]}),
        ("It is not known.12,13 We ask in Fig.2 too.", {"12,13": [12, 13]}),
        ("Egger’s^{3} trials^{5e7 9} agree.^{2}In all.", {"3": [3], "5e7 9": [5, 6, 7, 9], "2": [2]}),
        ("It is not known¹²⁻¹⁴.", {"¹²⁻¹⁴": [12, 13, 14]}),
        ("We put 10^{6} cells on 4 cm^{2} with ^{13}C and Ca^{2+} (R^{2} = 0.9, χ^{2} = 3, (a+b)^{2}).", {}),
    ],
)
def test_superscripts(text, expected):
    assert cited(text, NUMBERED, "Elsewhere.^{10-15}") == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Moss grows (3, 5–6), as Aaro et al. (2) saw.", {"(3, 5–6)": [3, 5, 6], "(2)": [2]}),
        ("See Eq. (3) and equations (4) and (5), with f(2) and 12 (4) plots (120).", {}),
        ("We (1) count and then (2) weigh, under other conditions (8).", {"(8)": [8]}),
        ("We had two aims: (1) to count moss and (2) to weigh it (7).", {"(7)": [7]}),
    ],
)
def test_parentheses_where_they_are_the_style(text, expected):
    assert cited(text, NUMBERED, "Elsewhere (10-18).") == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("However, Bexley (1999) saw it.", {"Bexley (1999)": [5]}),
        ("In Bexley's (1999, p. 4) view.", {"Bexley's (1999, p. 4)": [5]}),
        ("It grows (Bexley, 1999, 2001; Aaro 2004b).", {"Bexley, 1999, 2001": [5, 6], "Aaro 2004b": [2]}),
        ("It grows [Aaro, 2004a,b].", {"Aaro, 2004a,b": [1, 2]}),
        ("It grows (Bexley 1999; 2001).", {"Bexley 1999; 2001": [5, 6]}),
        ("Aaro and Bexley (2004) saw it.", {"Aaro and Bexley (2004)": [3]}),
        ("It grows (e.g., Aaro et al., 2004).", {"Aaro et al., 2004": [4]}),
        ("It grows (Aaro, Cole, & Bexley, 2004).", {"Aaro, Cole, & Bexley, 2004": [4]}),
        ("Aaro and colleagues [2004] saw it.", {"Aaro and colleagues [2004]": [4]}),
        ("Van der Dijk (2010) saw it (van der Dijk 2010).", {"Van der Dijk (2010)": [7], "van der Dijk 2010": [7]}),
        ("(Sch¨utzel and Della Rocca, 1998)", {"Sch¨utzel and Della Rocca, 1998": [8]}),
        ("(Schuetzel & Della Rocca 1998)", {"Schuetzel & Della Rocca 1998": [8]}),
        ("Following Della Rocca et a1. (l997) we ask.", {"Della Rocca et a1. (l997)": [11]}),
        ("It grows (World Moss Council, 2015; WMC 2015).", {"World Moss Council, 2015": [9], "WMC 2015": [9]}),
        ("It grows (Elvin, in press).", {"Elvin, in press": [10]}),
        ("A slip of the pen (van der Dijk, 2011).", {"van der Dijk, 2011": [7]}),
        ("Not listed (Fenn et al., 2004) by Gale (1980).", {"Fenn et al., 2004": [None], "Gale (1980)": [None]}),
        ("Another pair (Fenn and Bexley, 1999).", {"Fenn and Bexley, 1999": [None]}),
        ("Another pair (Aaro and Fenn, 2004).", {"Aaro and Fenn, 2004": [None]}),
        ("Another pair (Bexley and Fenn, 1999).", {"Bexley and Fenn, 1999": [None]}),
        ("Which one (Aaro, 2004)?", {"Aaro, 2004": [None]}),
        ("In 2004 (March 1999), the MOSS 2010 task (MOSS, 2011) had 2001 plots in Lund (2004–2010).", {}),
        ("Footnotes^{1} and examples (2) and lists [3] cite nothing.", {}),
    ],
)
def test_authors_and_years(text, expected):
    assert cited(text, NAMED, "Elsewhere (Bexley, 1999, 2001).") == expected


def test_letters_that_the_list_does_not_print_follow_its_order():
    references = [Reference(authors=("Aaro",), year=2004, title=title) for title in ("Moss", "Ferns")]
    assert cited("(Aaro 2004b)", references) == {"Aaro 2004b": [2]}


def test_every_cited_name_counts():
    references = [Reference(authors=("Aaro", "Bexley", last), year=2004) for last in ("Cole", "Dijk")]
    assert cited("(Aaro, Bexley, and Dijk 2004)", references) == {"Aaro, Bexley, and Dijk 2004": [2]}


def test_a_family_name_that_the_list_puts_first_or_before_a_suffix():
    references = [Reference(text=f"{names}. 2004. Moss.") for names in ("Qiao Mulan", "Bo Aaro III and Cy Bexley")]
    assert cited("(Qiao, 2004; Aaro III and Bexley, 2004)", references) == {
        "Qiao, 2004": [1],
        "Aaro III and Bexley, 2004": [2],
    }


def test_labels():
    references = [Reference(text="B. Aaro. Moss.", label=label) for label in ("Aar04", "AB+99")]
    assert cited("See [AB+99, Aar04] and [Fen01], not [sic].", references) == {
        "[AB+99, Aar04]": [2, 1],
        "[Fen01]": [None],
    }


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Bees [<2|2>–<4|4>].", {"2": [2], "2–4": [3], "4": [4]}),
        ("Bees <[2]|2>-<[4]|4>.", {"[2]": [2], "[2]-[4]": [3], "[4]": [4]}),
        ("Bees.<2-4|2>", {"2-4": [2, 3, 4]}),
        ("Bees <[2,|2> <3]|>.", {"[2,": [2], "3]": [3]}),
        ("The list has lost an entry <[5]|4>, so <[7]|> has moved too.", {"[5]": [4], "[7]": [6]}),
    ],
)
def test_numbers_that_the_source_marked(text, expected):
    assert cited(text, [Reference(text="Moss.")] * 8) == expected


def test_the_sources_links_are_kept_and_its_gaps_filled():
    text = "<Bexley (1999)|1> and <Bexley (2001)|> and <Nobody|> and van der Dijk (2010)."
    assert cited(text, NAMED) == {
        "Bexley (1999)": [1],
        "Bexley (2001)": [6],
        "Nobody": [None],
        "van der Dijk (2010)": [7],
    }


PIECES = [
    *"[]()–,;. ab",
    "1",
    "12",
    "2004",
    "1999",
    "Aaro",
    "Bexley ",
    " et al.",
    " and ",
    "^{3}",
    "<2|2>",
    "<4|>",
    "²",
]


@given(st.lists(st.sampled_from(PIECES), max_size=40), st.sampled_from([NUMBERED, NAMED]))
def test_markers_lie_in_their_block_and_resolving_twice_changes_nothing(pieces, references):
    paper = Paper(references=list(references), blocks=[block_of("".join(pieces))])
    linked = {marker for marker in paper.blocks[0].markers if marker.reference is not None}
    resolve_citations(paper)
    once = deepcopy(paper)
    resolve_citations(paper)
    assert paper == once
    assert linked <= set(paper.blocks[0].markers)
    for start, end, reference in paper.blocks[0].markers:
        assert 0 <= start < end <= len(paper.blocks[0].text)
        assert reference is None or 0 <= reference < len(references)
