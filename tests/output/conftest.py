"""Made-up papers, with results written straight into the store, so that no model decides what a test sees."""

import csv
import shutil
from types import SimpleNamespace

import pytest
import spacy

from spacy_claims import Paper, Reference, connect, store
from spacy_claims.assembly import make_doc
from spacy_claims.extensions import get_citances
from spacy_claims.output import InputRecord, MissingReference, Problem, write_results
from spacy_claims.paper import Block, Marker

FILLER = [Block(f"Plot {n} was weeded on a dry day. " * 6 + "It was noted.", "body", "Methods") for n in range(12)]
MULCH = Reference(text="Oak A. Straw mulch and weeds. 2015.", title="Straw mulch and weeds", doi="10.1000/mulch")
SLUGS = Reference(text="Elm B. Slugs in wet beds. 2018.", title="Slugs in wet beds", doi="10.1000/slugs")
BARE = Reference(text="Yew C. A note on hoes. 2001.", title="A note on hoes", doi="10.1000/bare")
ABSENT = Reference(text="Ash D. Compost. 1999.", title="Compost", year=1999)


def annotate(doc, claims=None, links=None, summary=()):
    """Sentences and citances are named by their first words. `links` gives (sentence, score, status) for each."""

    def find(table, text):
        return next((value for start, value in (table or {}).items() if text.startswith(start)), None)

    spans = list(doc.sents)
    scores = [find(claims, span.text) or 0.1 for span in spans]
    store.put(doc, "claims", [(s.start_char, s.end_char, p, p > 0.5) for s, p in zip(spans, scores, strict=True)])
    doc.spans["claims"] = [doc.char_span(s.start_char, s.end_char, "CLAIM") for s in doc._.claims]
    reasons = [["a claim"] if span.text.startswith(tuple(summary)) else [] for span in spans]
    store.put(doc, "summary", [(s.start_char, s.end_char, 0.5, r) for s, r in zip(spans, reasons, strict=True)])
    store.put(doc, "summary_text", " ".join(span.text for span in doc._.summary))
    rows = []
    for index, citance in enumerate(get_citances(doc)):
        for start, score, status in find(links, citance.text) or ():
            span = next(span for span in spans if span.text.startswith(start))
            flags = status == "weak", status == "abstract only"
            rows.append((index, span.start_char, span.end_char, score, *flags, ["result"]))
    store.put(doc, "links", rows)
    return doc


def _citing(text, page, targets):
    markers = [Marker(text.index(m), text.index(m) + len(m), r) for m, found in targets.items() for r in found]
    return Block(text, "body", "Discussion", markers, [(0, page)])


def _paper(id, title, *blocks, **fields):
    return Paper(id=id, title=title, source=f"in/{id}.pdf", blocks=[Block(title, "title"), *blocks], **fields)


def _collection():
    papers = [
        _paper(
            "mulch",
            "Straw mulch and weeds",
            Block("We mulched plots. Mulch halves weed growth.", "abstract", "Abstract", pages=[(0, 1)]),
            *FILLER,
            Block("Results", "heading", "Results", pages=[(0, 4)]),
            Block("Soil stayed 3 °C cooler under straw. Yields rose by a tenth.", "body", "Results", pages=[(0, 4)]),
            authors=["Oak, Ada"],
            year=2015,
            doi="10.1000/mulch",
        ),
        _paper(
            "slugs",
            "Slugs in wet beds",
            Block("Slugs thrive in damp Pâtis beds.", "abstract", "Abstract"),
            _citing("Straw is known to cool soil [1].", 2, {"[1]": [0]}),
            authors=["Elm, Bo", "Fir, Cy"],
            year=2018,
            doi="10.1000/slugs",
            references=[MULCH],
        ),
        _paper("bare", "A note on hoes", year=2001, doi="10.1000/bare", notes=["The record has no abstract."]),
        _paper(
            "review",
            "A review of beds",
            Block("Beds need cover.", "abstract", "Abstract"),
            *FILLER,
            _citing("Cover cools the soil [1]. Mulch cures blight [1-2].", 7, {"[1]": [0], "[1-2]": [0, 1]}),
            _citing("Hoes help [3]. So does compost [4]. Luck too [9].", 8, {"[3]": [2], "[4]": [3], "[9]": [None]}),
            authors=["Di Pine", "Ed Lime", "Flo Box"],
            year=2021,
            references=[MULCH, SLUGS, BARE, ABSENT],
        ),
    ]
    nlp = spacy.blank("en")
    mulch, slugs, bare, review = docs = [make_doc(nlp, paper) for paper in papers]
    connect(docs)
    annotate(
        mulch,
        claims={"Mulch halves": 0.8, "Soil stayed": 0.95, "Yields": 0.65},
        links={
            "Straw is": [("Soil stayed", 0.9, "matched")],
            "Cover cools": [("Mulch halves", 0.6, "matched"), ("Soil stayed", 0.7, "matched")],
            "Mulch cures": [("Yields", 0.1, "weak")],
        },
        summary=["Mulch halves", "Soil stayed"],
    )
    annotate(slugs, claims={"Slugs thrive": 0.75}, links={"Mulch cures": [("Slugs thrive", 0.2, "abstract only")]})
    annotate(bare)
    annotate(review, claims={"Beds need": 0.55})
    return docs


def _write(out, docs, **options):
    twin = Paper(id="twin", title="Straw Mulch", source="in/export.csv", record={"Title": "Straw Mulch", "Keep": "-1"})
    return write_results(
        out,
        iter(docs),
        records=[*(InputRecord(doc._.paper) for doc in docs), InputRecord(twin, "mulch")],
        problems=[Problem("in/scan.pdf", "It is a scan.", "Run OCR on it.")],
        missing=[MissingReference(Reference(text="Rare."), ["slugs"]), MissingReference(ABSENT, ["review", "slugs"])],
        matches={"slugs": {0: "mulch"}, "review": {0: "mulch", 1: "slugs", 2: "bare"}},
        **options,
    )


def _rows(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


@pytest.fixture(scope="session")
def garden():
    """Four papers: `review` and `slugs` cite `mulch`, and `bare` is only a title."""
    return SimpleNamespace(docs=_collection(), write=_write, annotate=annotate, rows=_rows)


@pytest.fixture(scope="session")
def written(garden, tmp_path_factory):
    """Not to be changed: see `out`."""
    folder = tmp_path_factory.mktemp("written")
    garden.write(folder, garden.docs)
    return folder


@pytest.fixture
def out(written, tmp_path):
    return shutil.copytree(written, tmp_path, dirs_exist_ok=True)


@pytest.fixture(scope="module")
def browser():
    """Ends with the module, since Playwright runs an event loop that later tests should not meet."""
    path = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    if path is None:
        pytest.skip("no Chromium on PATH")
    playwright = pytest.importorskip("playwright.sync_api")
    quiet = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=path, args=quiet)


@pytest.fixture
def page(browser):
    """Fails the test on a script error, a blocked resource, a dialog, or a request for anything but a file."""
    page = browser.new_page(viewport={"width": 1300, "height": 700})
    faults = []
    page.on("pageerror", faults.append)
    page.on("dialog", lambda dialog: (faults.append(dialog.message), dialog.dismiss()))
    page.on("console", lambda message: message.type == "error" and faults.append(message.text))
    page.on("request", lambda request: request.url.startswith("file:") or faults.append(request.url))
    yield page
    page.close()
    assert not faults
