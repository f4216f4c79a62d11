import pytest

BOLD = "Times-Bold"
TITLE = "Counting Animals on Quiet Mornings"


def finish(sheet, y, heading="1 Introduction"):
    sheet.paragraph(text := sheet.prose(12), sheet.heading(heading, y) if heading else y + 10)
    return text


def test_the_title_is_not_the_journals_larger_name(sheet):
    sheet.line("Wildlife Letters", 45, size=24, font=BOLD)
    sheet.paragraph(sheet.prose(), sheet.opening())
    paper = sheet.read()
    assert (paper.title, paper.authors) == (TITLE, ["Ada Finch", "Bruno van Reed"])


def test_authors_lose_their_marks_and_degrees(sheet):
    sheet.line([TITLE, ("*", "raised")], 80, size=18, font=BOLD)
    sheet.line(["Ada Finch, PhD", ("a,b", "raised"), ", B. R. Reed", ("1*", "raised"), " & Chen"], 105, size=12)
    sheet.line("Li-Wu", 119, size=12)
    sheet.lines(["Department of Zoology", "Little Marsh, North Country"], 140, size=12)
    finish(sheet, 190)
    paper = sheet.read()
    assert (paper.title, paper.authors) == (TITLE, ["Ada Finch", "B. R. Reed", "Chen Li-Wu"])


@pytest.mark.parametrize("notice", [TITLE, "This is the accepted version of a paper that has since been printed."])
def test_a_cover_sheet_is_passed_over(sheet, texts, notice):
    sheet.line("The Nowhere Repository of Scholarly Works", 80, size=22, font=BOLD)
    sheet.lines([notice, "Copies may be made for private study, and for no other purpose at all."], 140)
    sheet.turn()
    sheet.paragraph(text := sheet.prose(), sheet.opening())
    paper = sheet.read()
    assert (paper.title, paper.blocks[0].pages) == (TITLE, [(0, 2)])
    assert (texts(paper, "abstract"), texts(paper, "body")) == ([sheet.abstract], [text])


@pytest.mark.parametrize("label", ["Abstract. ", "Abstract—", "ABSTRACT: ", "Summary ", ""])
@pytest.mark.parametrize("heading", ["1 Introduction", None])
def test_an_abstract_with_a_run_in_label_or_none(sheet, texts, label, heading):
    abstract = sheet.prose()
    y = sheet.paragraph(f"{label}{abstract} © 2020 The Authors.", sheet.front(), size=9)
    body = finish(sheet, sheet.line("Keywords: otters, herons, counting, rivers, mornings", y, size=9), heading)
    paper = sheet.read()
    assert (texts(paper, "abstract"), texts(paper, "body")) == ([abstract], [body])


def test_a_paper_without_an_abstract_is_given_none(sheet, texts):
    first = sheet.prose(5)
    second = finish(sheet, sheet.paragraph(first, sheet.front()), "Methods")
    paper = sheet.read()
    assert (texts(paper, "abstract"), texts(paper, "body")) == ([], [first, second])


def test_a_structured_abstract_beside_a_sidebar(sheet, texts):
    top = sheet.front()
    y, parts = sheet.heading("A B S T R A C T", top, 200), [sheet.prose(2) for _ in range(3)]
    sheet.paragraph(
        "The funders had no part in the design of the study, or in the choice to publish it. " * 2,
        top,
        width=35,
        size=7,
    )
    for label, part in zip(["Background", "Results", "Conclusions"], parts, strict=True):
        y = sheet.paragraph(part, sheet.heading(label, y, 200, size=10), 200, width=70)
    body = finish(sheet, y, "Background")
    paper = sheet.read()
    assert (texts(paper, "abstract"), texts(paper, "body")) == (parts, [body])


@pytest.mark.parametrize(
    ("small_print", "year", "doi"),
    [
        ("Wildlife Letters 12 (2016) 1–9. https://doi.org/10.5555/WL.2015.07.", 2016, "10.5555/wl.2015.07"),
        ("Received 3 May 2014; accepted 9 June 2015; published 2 January 2016", 2016, None),
        ("Proceedings of the Workshop on Otters, pages 2001–2009, Nowhere, July 2016.", 2016, None),
        ("Data are at doi:10.5281/zenodo.12345", None, None),
    ],
)
def test_year_and_doi_come_from_the_small_print_only(sheet, small_print, year, doi):
    y = sheet.paragraph(f"{sheet.prose()} A count was published in May 1999 (doi:10.5555/other.1).", sheet.opening())
    sheet.line(
        "[1] A. Lark. Otters. Proceedings of a Meeting, 1998. doi:10.5555/cited.2",
        sheet.heading("References", y),
        size=8,
    )
    sheet.line(small_print, 800, size=7)
    paper = sheet.read()
    assert (paper.year, paper.doi) == (year, doi)


def test_arxivs_stamp_gives_an_id_and_stays_out_of_the_text(sheet, texts):
    sheet.paragraph(text := sheet.prose(), sheet.opening())
    sheet.canvas.rotate(90)
    sheet.line("arXiv:2103.01234v2 [q-bio.PE] 5 Jan 2023", 842 + 35, 300, size=20)
    paper = sheet.read()
    assert (paper.title, paper.identifiers, paper.year) == (TITLE, {"arxiv": "2103.01234"}, 2021)
    assert texts(paper, "body") == [text]
