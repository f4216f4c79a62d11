"""Typeset the made-up papers in assets/examples/ as the PDFs in examples/. The same text gives the same bytes.

A source is TOML, a line of dashes, and text: "#" starts a heading, *this* is italic, ^this^ is raised, and a
paragraph that starts with "Table" is a caption followed by rows of cells.
"""

import re
import sys
import tomllib
from collections.abc import Iterator
from functools import partial
from html import escape
from pathlib import Path
from typing import Any

from reportlab import platypus
from reportlab.lib.enums import TA_JUSTIFY
from reportlab.lib.pagesizes import A4
from reportlab.lib.styles import ParagraphStyle
from reportlab.pdfgen.canvas import Canvas

ROOT = Path(__file__).parent.parent
WIDTH, HEIGHT = A4
MARGIN, GUTTER = 58, 20
TEXT_WIDTH = WIDTH - 2 * MARGIN
NOTICE = "A made-up paper: its authors, data and references do not exist."


def make_styles(colour: str) -> dict[str, ParagraphStyle]:
    def style(font: str, size: float, **options: Any) -> ParagraphStyle:
        return ParagraphStyle(font, fontName=font, fontSize=size, leading=1.25 * size, **options)

    return {
        "title": style("Helvetica-Bold", 19, textColor=colour, spaceAfter=10),
        "authors": style("Helvetica", 11.5, spaceAfter=4),
        "small": style("Helvetica", 8.5, textColor="#555555", spaceAfter=4),
        "abstract": style("Helvetica", 9.3, alignment=TA_JUSTIFY, spaceAfter=7),
        "#": style("Helvetica-Bold", 11.5, textColor=colour, spaceBefore=12, spaceAfter=5, keepWithNext=True),
        "##": style("Helvetica-Bold", 10, spaceBefore=7, spaceAfter=3, keepWithNext=True),
        "opening": style("Times-Roman", 10.5, alignment=TA_JUSTIFY),
        "text": style("Times-Roman", 10.5, alignment=TA_JUSTIFY, firstLineIndent=13),
        "caption": style("Helvetica", 8.5, spaceBefore=10, spaceAfter=4, keepWithNext=True),
        "reference": style("Times-Roman", 9, leftIndent=14, firstLineIndent=-14, spaceAfter=2),
    }


def paragraph(text: str, style: ParagraphStyle) -> platypus.Paragraph:
    text = re.sub(r"\*(.+?)\*", r"<i>\1</i>", escape(text, quote=False))
    return platypus.Paragraph(re.sub(r"\^(.+?)\^", r'<super size="7" rise="3.6">\1</super>', text), style)


def table(rows: list[str], colour: str) -> platypus.Table:
    style = [
        ("FONT", (0, 0), (-1, -1), "Helvetica", 8.5),
        ("ALIGN", (1, 0), (-1, -1), "RIGHT"),
        ("LINEABOVE", (0, 0), (-1, 1), 0.6, colour),
        ("LINEBELOW", (0, -1), (-1, -1), 0.6, colour),
    ]
    cells = [row.split(" | ") for row in rows]
    return platypus.Table(cells, colWidths=[f"{100 / len(cells[0])}%"] * len(cells[0]), style=style, spaceAfter=12)


def flowables(text: str, styles: dict[str, ParagraphStyle], colour: str) -> Iterator[platypus.Flowable]:
    for block in text.strip().split("\n\n"):
        lines = block.splitlines()
        if lines[0].startswith("Table"):
            yield paragraph(lines[0], styles["caption"])
            yield table(lines[1:], colour)
            continue
        kind = "text"
        for line in lines:
            if line.startswith("#"):
                level, heading = line.split(" ", 1)
                kind = {"Abstract": "abstract", "References": "reference"}.get(heading, "opening")
                yield paragraph(heading, styles[level])
            else:
                yield paragraph(line, styles[kind])


def draw_margins(paper: dict[str, Any], canvas: Canvas, document: platypus.BaseDocTemplate) -> None:
    canvas.setFont("Helvetica", 8)
    canvas.setFillColor("#555555")
    canvas.drawString(MARGIN, HEIGHT - 40, f"{paper['journal']} {paper['volume']}")
    canvas.drawRightString(WIDTH - MARGIN, HEIGHT - 40, f"https://doi.org/{paper['doi']}")
    canvas.drawString(MARGIN, 34, NOTICE)
    canvas.drawRightString(WIDTH - MARGIN, 34, str(document.page))
    canvas.setStrokeColor(paper["colour"])
    canvas.line(MARGIN, HEIGHT - 46, WIDTH - MARGIN, HEIGHT - 46)


def frames(count: int, bottom: float, top: float) -> list[platypus.Frame]:
    width = (TEXT_WIDTH - GUTTER * (count - 1)) / count
    return [
        platypus.Frame(MARGIN + at * (width + GUTTER), bottom, width, top - bottom, 0, 0, 0, 0) for at in range(count)
    ]


def typeset(source: Path, target: Path) -> None:
    settings, text = source.read_text(encoding="utf-8").split("\n---\n")
    paper = tomllib.loads(settings)
    abstract, body = text.split("\n\n", 1)
    styles = make_styles(paper["colour"])
    front = [
        paragraph(paper["title"], styles["title"]),
        paragraph(paper["authors"], styles["authors"]),
        paragraph(paper["affiliation"], styles["small"]),
        *flowables(abstract, styles, paper["colour"]),
        paragraph(f"Keywords: {paper['keywords']}", styles["small"]),
    ]
    top, count = HEIGHT - 66, {"one column": 1, "two columns": 2}[paper["layout"]]
    fold = (
        top - sum(part.wrap(TEXT_WIDTH, HEIGHT)[1] + part.getSpaceBefore() + part.getSpaceAfter() for part in front) - 8
    )
    margins = partial(draw_margins, paper)
    pages = [
        platypus.PageTemplate(
            "first", frames(1, fold, top) + frames(count, MARGIN, fold), margins, autoNextPageTemplate="later"
        ),
        platypus.PageTemplate("later", frames(count, MARGIN, top), margins),
    ]
    document = platypus.BaseDocTemplate(
        str(target),
        pagesize=A4,
        pageTemplates=pages,
        title=paper["title"],
        author=paper["authors"],
        subject=NOTICE,
        invariant=True,
    )
    document.build([*front, platypus.FrameBreak(), *flowables(body, styles, paper["colour"])])


if __name__ == "__main__":
    folder = Path(sys.argv[1]) if sys.argv[1:] else ROOT / "examples"
    for source in sorted((ROOT / "assets" / "examples").glob("*.txt")):
        typeset(source, folder / f"{source.stem}.pdf")
