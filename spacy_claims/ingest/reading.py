"""Any file, as Papers."""

import shutil
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from dataclasses import replace
from io import BytesIO
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import BinaryIO

from ..errors import MissingExtraError, UnreadableError
from ..paper import Paper
from . import limits
from .decoding import read_text
from .exports.bibtex import read_bibtex
from .exports.pubmed import read_pubmed_xml
from .exports.records import read_table
from .exports.tagged import read_medline, read_ris, read_web_of_science
from .faults import Faults
from .files import check_file
from .grobid import Grobid
from .ids import Ids
from .jats import read_jats
from .kinds import is_pdf, kind_of_file
from .language import NOT_ENGLISH, seems_foreign
from .manuscripts import read_docx, read_latex
from .tei import read_tei
from .text import paper_from_text

_EXPORTS: dict[str, Callable[[Path], Iterator[Paper]]] = {
    "ris": read_ris,
    "medline": read_medline,
    "wos": read_web_of_science,
    "bibtex": read_bibtex,
    "table": read_table,
}
_XML: dict[str, Callable[[BinaryIO], Iterator[Paper]]] = {
    "tei": read_tei,
    "jats": read_jats,
    "pubmed-xml": read_pubmed_xml,
}
_MAX_BYTES = {"pdf": limits.MAX_PDF_BYTES} | dict.fromkeys([*_EXPORTS, "pubmed-xml"], limits.MAX_EXPORT_BYTES)


def read_file(path: str | Path, *, grobid: Grobid | None = None) -> Iterator[Paper]:
    """The papers in a file, one at a time. Bad records raise UnreadableError after the good ones have been given."""
    path = Path(path)
    with explained(str(path)):
        check_file(path)
        kind = kind_of_file(path)
        limits.check_size(path.stat().st_size, _MAX_BYTES.get(kind, limits.MAX_DOCUMENT_BYTES))
        ids, faults, count, refusal = Ids(path), Faults(), 0, None
        for count, paper in enumerate(_papers(path, kind, grobid), 1):
            try:
                _check(paper)
            except UnreadableError as error:
                refusal = None if paper.record else error
                faults.add(f"record {count}", error.cause)
                continue
            ids.give(paper)
            paper.source = str(path)
            if seems_foreign(paper):
                paper.notes.append(NOT_ENGLISH)
            yield paper
        if refusal and count == 1:
            raise refusal
        faults.report()
        if not count:
            raise UnreadableError("The file holds no papers or records.", "Export it again.")


def _papers(path: Path, kind: str, grobid: Grobid | None) -> Iterator[Paper]:
    if kind in _EXPORTS:
        yield from _EXPORTS[kind](path)
    elif kind in _XML:
        with path.open("rb") as file:
            yield from _XML[kind](file)
    elif kind == "pdf" and grobid:
        yield from (replace(paper, reader="grobid") for paper in read_tei(BytesIO(grobid.tei(path))))
    elif kind == "pdf":
        from .pdf import read_pdf

        yield read_pdf(path)
    elif kind in ("docx", "latex"):
        yield read_docx(path) if kind == "docx" else read_latex(path)
    else:
        yield paper_from_text(read_text(path, limits.MAX_CHARACTERS + 2), markdown=kind == "markdown")


def _check(paper: Paper) -> None:
    if not paper.blocks and not paper.record:
        raise UnreadableError("The file has no title, abstract or text.", "If it comes from a scan, run OCR first.")
    limits.check_text(paper)


@contextmanager
def explained(source: str) -> Iterator[None]:
    """Whatever goes wrong becomes an UnreadableError that names the file, so that it costs that file only."""
    try:
        yield
    except UnreadableError as error:
        raise type(error)(error.cause, error.advice, source) from error.__cause__
    except MissingExtraError as error:
        raise UnreadableError("Manuscripts are read through Pandoc.", str(error), source) from error
    except UnicodeError as error:
        raise UnreadableError("The file mixes text encodings.", "Save it as UTF-8.", source) from error
    except OSError as error:
        cause = f"The file could not be opened: {error.strerror or error}."
        raise UnreadableError(cause, "Check the path and its permissions.", source) from error
    except Exception as error:
        cause = f"The reader failed unexpectedly ({type(error).__name__}: {str(error)[:200]})."
        raise UnreadableError(cause, "If the file opens elsewhere, please report this.", source) from error


def read_files(
    paths: Iterable[Path], *, grobid: Grobid | None = None, on_problem: Callable[[UnreadableError], object]
) -> Iterator[Paper]:
    """The papers of many files, in order. GROBID gets several PDFs at once; if it is down at the start, that raises."""
    paths = list(paths)
    pdfs = dict.fromkeys(filter(_is_pdf, paths) if grobid else ())
    if grobid and not all(map(grobid.has_kept, pdfs)):
        grobid.check()
    threads = grobid.concurrency if grobid else 1
    pool = ThreadPoolExecutor(threads)
    try:
        sending = (pool.submit(list, read_file(path, grobid=grobid)) for path in paths if path in pdfs)
        sent = deque(islice(sending, 2 * threads))
        for path in paths:
            try:
                if path in pdfs:
                    sent.extend(islice(sending, 1))
                    yield from sent.popleft().result()
                else:
                    yield from read_file(path, grobid=grobid)
            except UnreadableError as error:
                on_problem(error)
    finally:
        pool.shutdown(wait=False, cancel_futures=True)


def _is_pdf(path: Path) -> bool:
    with suppress(OSError):
        return path.is_file() and is_pdf(path)
    return False


def read_stream(stream: BinaryIO, *, grobid: Grobid | None = None) -> Iterator[Paper]:
    """As `read_file`, for standard input."""
    with TemporaryDirectory() as folder, explained("standard input"):
        path = Path(folder, "stdin")
        with path.open("wb") as file:
            shutil.copyfileobj(stream, file)
        for paper in read_file(path, grobid=grobid):
            yield replace(paper, source="standard input")
