"""The workflow's first steps: the corpora, and the user's own PDFs."""

import hashlib
import re
import subprocess
import sys
import tarfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import spacy
import srsly
from lxml import etree
from spacy.tokens import Doc

from ..extensions import get_paper, get_role, get_section
from ..output.spreadsheet import write_table
from ..reader import PaperReader
from ..sentences import sentences
from .corpus import write_docs
from .workspace import Workspace

ASSETS = Path("assets")
_DOWNLOADS = ASSETS / "public"
_TO_LABEL = ("paper_id", "order", "role", "section", "sentence", "is_claim")
_NEEDED = (
    "scice/dataset/train_labels.json",
    "scice/dataset/validation_labels.json",
    "scice/dataset/test_labels.json",
    "sciark/dataset/SciARK.json",
    "scisumm/data/Training-Set-2019",
    "pmc-rct-structured-abstracts/*.jsonl",
    "csabstruct/train.jsonl",
    "scidt/scidt_train.txt",
    "scidt/scidt_test.txt",
    "scicite/train.txt",
    "scifact-scitance/scitance/corpus.jsonl",
    "scifact-scitance/scifact/claims_train.jsonl",
    "scifact-scitance/scifact/claims_dev.jsonl",
)


def fetch(workspace: Workspace) -> None:
    """Download what is missing, and check it, since `spacy project assets` reports success after a failure."""
    if _missing(workspace.data) and workspace.data == _DOWNLOADS:
        _DOWNLOADS.mkdir(parents=True, exist_ok=True)
        subprocess.run([sys.executable, "-m", "spacy", "project", "assets"], check=False)
        _unpack(_DOWNLOADS)
    if missing := _missing(workspace.data):
        sys.exit(
            f"{workspace.data} lacks: {', '.join(missing)}.\n"
            "If a download failed, check the connection to github.com and run this again. To use corpora that are "
            "already on disk, add --vars.data FOLDER. To try the workflow offline, add --vars.corpus sample."
        )
    _write_fingerprint(workspace)


def _missing(data: Path) -> list[str]:
    return [pattern for pattern in _NEEDED if not any(data.glob(pattern))]


def _unpack(data: Path) -> None:
    if (archive := data / "scifact.tar.gz").exists():
        with tarfile.open(archive) as files:
            wanted = [file.replace(name=Path(file.name).name) for file in files if "data/claims_" in file.name]
            files.extractall(data / "scifact-scitance" / "scifact", wanted, filter="data")
    if articles := sorted((data / "trial-articles").glob("*.nxml")):
        (folder := data / "pmc-rct-structured-abstracts").mkdir(exist_ok=True)
        srsly.write_jsonl(folder / "abstracts.jsonl", structured_abstracts_of(articles))


def structured_abstracts_of(articles: list[Path]) -> Iterator[dict[str, Any]]:
    """Cut the abstracts that have headings, and their licences, out of PubMed Central's JATS."""
    for path in articles:
        article = etree.parse(path, etree.XMLParser(resolve_entities=False, no_network=True, recover=True))
        sections = [
            {
                "heading": section.xpath("normalize-space(title)").upper().strip(" :."),
                "text": " ".join(paragraph.xpath("normalize-space()") for paragraph in section.iter("p")),
            }
            for section in article.xpath("(//abstract[not(@abstract-type)])[1]/sec")
        ]
        terms = " ".join(article.xpath("//permissions//@*|//permissions//text()"))
        licence = re.search(r"creativecommons\.org/\w+/[\w-]+", terms)
        if sections:
            yield {"pmcid": path.stem, "licence": licence[0] if licence else "", "sections": sections}


def _write_fingerprint(workspace: Workspace) -> None:
    """Later steps depend on this file. On the folders themselves, they would rerun whenever Python caches a module."""
    package = Path(__file__).parent.parent
    code = [
        *package.glob("*.py"),
        *(p for part in ("ml", "pipeline", "training") for p in (package / part).rglob("*.py")),
    ]
    digest = hashlib.sha256(b"".join(path.read_bytes() for path in sorted(code)))
    digest.update(repr([(str(path), path.stat().st_size) for path in sorted(workspace.data.rglob("*"))]).encode())
    workspace.root.mkdir(parents=True, exist_ok=True)
    (workspace.root / "code-and-data.sha256").write_text(digest.hexdigest())


def parse(workspace: Workspace) -> None:
    """PDFs in assets/ become unlabelled text for domain tuning, and a table of sentences to label."""
    pdfs = sorted(path for path in ASSETS.iterdir() if path.suffix.lower() == ".pdf")
    read = PaperReader(spacy.blank("en"), tei_folder=workspace.root / "tei")
    docs = list(read.pipe(pdfs, on_problem=lambda problem: print(problem, file=sys.stderr)))
    write_docs(docs, workspace.unlabelled)
    table = workspace.root / "to-label.csv"
    write_table(table, _TO_LABEL, (row for doc in docs for row in _rows_to_label(doc)))
    print(f"Parsed {len(docs)} of {len(pdfs)} PDFs in {ASSETS}/. Their sentences are in {table}.")


def _rows_to_label(doc: Doc) -> Iterator[dict[str, Any]]:
    paper_id = get_paper(doc).id
    for order, span in enumerate(sentences(doc)):
        yield dict(zip(_TO_LABEL, (paper_id, order, get_role(span), get_section(span), span.text, None), strict=True))
