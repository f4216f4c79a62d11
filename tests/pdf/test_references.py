import textwrap

import pytest

ENTRIES = [
    "Ash, B., and Cole, D. (2001). Otters of the lower river and the ways in which they may be counted. Notes, 4, 1-9.",
    "Birch, E. (1999). Herons. Nowhere Press.",
    "van Dam, F., Elm, G., Fir, H., Gorse, I., Hazel, J., Ivy, K. and Larch, L. (2010). Moths at dawn. Notes, 2. 3-4.",
    "Oak, M. (2004a). A long account of the beetles that live under the stones of the old quarry. Notes, 9, 10-19.",
    "Yew, N. (in press). Newts and the ponds in which they are most often found in the early spring. Pond Notes.",
]


def draw_list(sheet, y, *, labels=("",) * 5, first=0, rest=12, gap=0, entries=ENTRIES):
    for label, entry in zip(labels, entries, strict=False):
        for at, line in enumerate(textwrap.wrap(label + entry, 60)):
            y = sheet.line(line, y, 60 + (rest if at else first), size=9)
        y += gap
    return y


def start(sheet, heading="References"):
    y = sheet.paragraph(sheet.prose(12), sheet.opening())
    return sheet.heading(heading, y) if heading else y + 20


@pytest.mark.parametrize(
    "layout",
    [{}, {"first": 12, "rest": 0}, {"rest": 0, "gap": 5}, {"rest": 0}],
    ids=["hanging", "indented", "spaced", "flush"],
)
def test_unnumbered_entries(sheet, texts, layout):
    draw_list(sheet, start(sheet), **layout)
    paper = sheet.read()
    assert [(reference.text, reference.label) for reference in paper.references] == [(text, None) for text in ENTRIES]
    assert len(texts(paper, "body")) == 1
    assert texts(paper, "back") == paper.notes == []


@pytest.mark.parametrize("heading", ["7 Literature Cited", None])
@pytest.mark.parametrize("form", ["[{}] ", "{}. ", "({}) ", "{} "])
def test_numbered_entries_with_or_without_a_heading(sheet, heading, form):
    draw_list(sheet, start(sheet, heading), labels=[form.format(number) for number in range(1, 6)])
    found = [(reference.label, reference.text) for reference in sheet.read().references]
    assert found == list(zip("12345", ENTRIES, strict=True))


def test_keyed_entries(sheet):
    draw_list(sheet, start(sheet), labels=["[AC01] ", "[Bir99] ", "[DEF+10] "])
    assert [reference.label for reference in sheet.read().references] == ["AC01", "Bir99", "DEF+10"]


def test_the_list_crosses_a_page_and_ends_at_an_appendix(sheet, texts):
    draw_list(sheet, start(sheet), entries=ENTRIES[:3])
    y = draw_list(sheet, sheet.turn(), entries=ENTRIES[3:])
    sheet.paragraph(appendix := sheet.prose(), sheet.heading("A Further counts", y + 10))
    paper = sheet.read()
    assert [reference.text for reference in paper.references] == ENTRIES
    assert texts(paper, "back") == [appendix]


def test_methods_after_the_list_are_body_and_their_references_count_on(sheet, texts):
    y = draw_list(sheet, start(sheet), labels=["1. ", "2. ", "3. "])
    y = sheet.paragraph(methods := sheet.prose(), sheet.heading("Methods", y + 10))
    draw_list(sheet, y + 10, labels=["4. ", "5. ", "6. "])
    paper = sheet.read()
    assert [reference.label for reference in paper.references] == list("123456")
    assert texts(paper, "body")[1:] == [methods]


def test_chapters_that_each_count_from_one_give_no_labels(sheet):
    y = start(sheet)
    for chapter in (2, 3, 4):
        draw_list(sheet, y + 15 * chapter, labels=[f"[{number}] " for number in range(1, 6)])
        y = sheet.heading(f"Chapter {chapter}", sheet.turn() + 15 * chapter, size=16)
        y = sheet.heading("References", sheet.paragraph(sheet.prose(12), y)) - 15 * (chapter + 1)
    paper = sheet.read()
    assert [reference.label for reference in paper.references] == [None] * 15
    assert "numbered from 1" in paper.notes[0]


def test_a_missing_list_is_noted(sheet):
    start(sheet, None)
    paper = sheet.read()
    assert paper.references == []
    assert "No reference list" in paper.notes[0]
