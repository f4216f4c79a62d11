import textwrap

import pytest
from reportlab.lib.utils import simpleSplit

BOLD = "Times-Bold"


@pytest.mark.parametrize("drawn", ["left first", "right first", "straight across"])
def test_columns_are_read_in_order_however_they_are_drawn(sheet, texts, drawn):
    top, text = sheet.opening(), sheet.prose(12)
    lines = textwrap.wrap(text, 52)
    half = len(lines) // 2 + 1
    placed = [(60 + 250 * (at >= half), top + 12 * (at % half), line) for at, line in enumerate(lines)]
    order = {"left first": lambda p: p[0], "right first": lambda p: -p[0], "straight across": lambda p: p[1]}[drawn]
    for x, y, line in sorted(placed, key=order):
        sheet.line(line, y, x)
    assert texts(sheet.read(), "body") == [text]


def test_a_paragraph_goes_on_past_a_footnote_a_page_break_and_a_table(sheet, texts):
    y, text = sheet.opening(), sheet.prose(9)
    lines = textwrap.wrap(text, 100)
    sheet.lines(lines[:3], y)
    sheet.line([("1", "raised"), "Nobody counted on the days when it rained."], 770, size=8)
    y = sheet.line("Table 1: Animals seen at each site.", sheet.turn())
    for row in (["Site", "Otters", "Herons"], ["Upper river bank", "12", "3.5"], ["Lower river bank", "7", "1.0"]):
        y += 14
        for column, cell in enumerate(row):
            sheet.line(cell, y, 60 + 130 * column)
    sheet.lines(lines[3:], y + 40)
    paper = sheet.read()
    [body] = [block for block in paper.blocks if block.role == "body"]
    assert body.text == text
    assert body.pages == [(0, 1), (text.index(lines[3]), 2)]
    assert texts(paper, "caption") == ["Table 1: Animals seen at each site."]
    assert texts(paper, "back") == ["Nobody counted on the days when it rained."]


def test_running_heads_and_page_numbers_are_left_out(sheet, texts):
    y, paragraphs = sheet.opening(), [sheet.prose() for _ in range(3)]
    for number, paragraph in enumerate(paragraphs, 41):
        sheet.line(f"Finch and Reed on the counting of animals in the early morning, page {number}.", 40)
        sheet.paragraph(paragraph, y)
        sheet.line(str(number), 800, 290)
        y = sheet.turn()
    assert texts(sheet.read(), "body") == paragraphs


@pytest.mark.parametrize("step", [1, 5])
def test_a_double_spaced_manuscript_loses_its_line_numbers(sheet, texts, step):
    sheet.paragraph(first := sheet.prose(), sheet.opening())
    y, text = sheet.turn(), sheet.prose(32)
    for number, line in enumerate(textwrap.wrap(text, 90), 1):
        if number % step == 0:
            sheet.line(str(number), y, 30)
        y = sheet.line(line, y) + 12
    assert texts(sheet.read(), "body") == [first, text]


def test_indents_start_paragraphs(sheet, texts):
    y, paragraphs = sheet.opening(), [sheet.prose() for _ in range(3)]
    for paragraph in paragraphs:
        for at, line in enumerate(simpleSplit(paragraph, "Times-Roman", 10, 400)):
            y = sheet.line(line, y, 60 if at else 72)
    assert texts(sheet.read(), "body") == paragraphs


def test_hyphens_are_mended_by_the_papers_own_spelling(sheet, texts):
    lines = [
        "We made a long-term count of the animals by the river, and every obser-",
        "vation was written down at once, since the value of any such long-",
        "term record depends on the care of those who keep it in the short-",
        "and medium-term. The rest of the data, for the years before COVID-",
        "19, are kept for anyone who wants them at https://example.org/otter-",
        "counts in a single table.",
    ]
    sheet.lines(lines, sheet.opening())
    [text] = texts(sheet.read(), "body")
    for expected in ("observation", "such long-term record", "short- and", "COVID-19", "example.org/otter-counts"):
        assert expected in text


@pytest.mark.parametrize("drawn_apart", [False, True])
def test_superscripts_are_marked(sheet, drawn_apart):
    y = sheet.paragraph(sheet.prose(), sheet.opening())
    before, after = "Otters are known to be shy of people.", " We therefore hid behind a willow."
    if drawn_apart:
        x = 60 + sheet.canvas.stringWidth(before, "Times-Roman", 10)
        sheet.line(before, y)
        sheet.line(after, y, x + 15)
        sheet.paragraph(sheet.prose(), y + 30)
        sheet.line([("12,13", "raised")], y, x)
    else:
        sheet.line([before, ("12,13", "raised"), after], y)
    [block] = [block for block in sheet.read().blocks if block.superscripts]
    assert block.text == f"{before}12,13{after}"
    assert [block.text[start:end] for start, end in block.superscripts] == ["12,13"]


def test_a_drop_cap_and_a_separately_drawn_accent_join_their_words(sheet, texts):
    y = sheet.opening() + 10
    sheet.line("O", y + 24, size=42)
    sheet.line("tters were counted by Muller near the old river on", y, 92)
    sheet.line("¨", y, 92.8 + sheet.canvas.stringWidth("tters were counted by M", "Times-Roman", 10))
    sheet.lines(
        ["each of the quiet mornings of the spring, and then", "again on the evenings of the summer."], y + 12, 92
    )
    assert texts(sheet.read(), "body")[0].startswith("Otters were counted by Müller near the old river on each")


def test_a_page_that_is_drawn_sideways_is_read(sheet, texts):
    sheet.canvas.translate(842, 0)
    sheet.canvas.rotate(90)
    sheet.canvas.setPageSize((842, 595))
    sheet.paragraph(text := sheet.prose(), sheet.opening())
    assert texts(sheet.read(), "body") == [text]


def test_sections_follow_the_top_level_headings(sheet):
    y = sheet.paragraph(sheet.prose(), sheet.opening())
    for heading, size in [
        ("Methods", 12),
        ("Ethics statement", 10),
        ("Sites", 10),
        ("What we saw", 12),
        ("Discussion", 12),
    ]:
        y = sheet.paragraph(sheet.prose(2), sheet.heading(heading, y, size=size))
    sheet.line([("Acknowledgements. ", BOLD), "We thank the keeper of the lock for the loan of a boat."], y)
    found = [(block.section, block.role) for block in sheet.read().blocks if block.role in ("body", "back")]
    body = ["Introduction", "Methods", "Methods", "Methods", "What we saw", "Discussion"]
    assert found == [*((section, "body") for section in body), ("Acknowledgements", "back")]


def test_a_footnotes_mark_goes_and_other_superscripts_stay(sheet):
    y = sheet.paragraph(sheet.prose(), sheet.opening())
    sheet.line(
        ["Otters are shy.", ("2", "raised"), " Each plot was 40 m", ("2", "raised"), " in area.", ("7", "raised")], y
    )
    sheet.line([("2", "raised"), "https://example.org/otters"], 780, size=8)
    block = sheet.read().blocks[-1]
    assert block.text == "Otters are shy. Each plot was 40 m2 in area.7"
    assert [block.text[start - 1 : end] for start, end in block.superscripts] == ["m2", ".7"]
