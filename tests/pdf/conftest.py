"""Made-up PDFs, drawn line by line so that a test decides where each line stands and when it is drawn."""

import textwrap

import pytest
from reportlab.pdfgen.canvas import Canvas

from spacy_claims.ingest.pdf import read_pdf

BOLD = "Times-Bold"
SUBJECTS = ["Otters", "Herons", "Beetles", "Mosses", "Badgers", "Newts", "Ferns", "Moths", "Voles", "Wrens", "Eels"]
PLACES = ["river", "meadow", "quarry", "orchard", "marsh", "hedge", "harbour"]


class Sheet:
    """Positions count from the top left of an A4 page. Each method gives the next free `y`."""

    def __init__(self, path, **options):
        self.path, self.canvas, self.count = path, Canvas(str(path), invariant=True, **options), 0

    def line(self, text, y, x=60, size=10, font="Times-Roman"):
        """`text` may be a list of strings and (string, font) or (string, "raised") pairs."""
        for part in [text] if isinstance(text, str) else text:
            part, style = (part, font) if isinstance(part, str) else part
            face, height, rise = (font, 0.65 * size, 0.38 * size) if style == "raised" else (style, size, 0)
            self.canvas.setFont(face, height)
            self.canvas.drawString(x, 842 - y + rise, part)
            x += self.canvas.stringWidth(part, face, height)
        return y + 1.2 * size

    def lines(self, lines, y, x=60, size=10, font="Times-Roman", leading=1.2):
        for text in lines:
            self.line(text, y, x, size, font)
            y += leading * size
        return y + size

    def paragraph(self, text, y, x=60, width=100, **style):
        return self.lines(textwrap.wrap(text, width, break_on_hyphens=False), y, x, **style)

    def heading(self, text, y, x=60, size=12):
        return self.line(text, y + 8, x, size, BOLD) + 4

    def prose(self, sentences=4):
        """Sentences that this sheet has not used before."""
        numbers = range(self.count, self.count + sentences)
        self.count += sentences
        return " ".join(
            f"{SUBJECTS[n % 11]} were counted near the {PLACES[n % 7]} on each of {n + 2} quiet mornings."
            for n in numbers
        )

    def front(self, title="Counting Animals on Quiet Mornings"):
        self.line(title, 80, size=18, font=BOLD)
        self.line("Ada Finch and Bruno van Reed", 105, size=12)
        return self.line("University of Nowhere", 122, size=9, font="Times-Italic") + 15

    def opening(self):
        """A title, authors, an abstract and the heading of the introduction."""
        self.abstract = self.prose()
        y = self.paragraph(self.abstract, self.heading("Abstract", self.front()), size=9)
        return self.heading("Introduction", y)

    def turn(self):
        self.canvas.showPage()
        return 70

    def save(self):
        self.canvas.save()
        return self.path

    def read(self):
        return read_pdf(self.save())


@pytest.fixture
def new_sheet(tmp_path):
    return lambda **options: Sheet(tmp_path / "paper.pdf", **options)


@pytest.fixture
def sheet(new_sheet):
    return new_sheet()


@pytest.fixture
def texts():
    return lambda paper, role: [block.text for block in paper.blocks if block.role == role]
