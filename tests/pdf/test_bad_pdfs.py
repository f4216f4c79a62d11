import multiprocessing
from concurrent.futures import ThreadPoolExecutor

import pytest
from reportlab.lib.pdfencrypt import StandardEncryption

from spacy_claims import UnreadableError
from spacy_claims.ingest import read_file
from spacy_claims.ingest.pdf import extraction, read_pdf


def refusal(path):
    with pytest.raises(UnreadableError) as caught:
        list(read_file(path))
    assert caught.value.advice and caught.value.source == str(path)
    return f"{caught.value.cause} {caught.value.advice}"


def written(sheet):
    sheet.paragraph(sheet.prose(), sheet.opening())
    return sheet.save()


@pytest.mark.parametrize(
    ("share", "cause"), [(0, "empty"), (0.01, "truncated"), (0.5, "truncated"), (0.8, "truncated")]
)
def test_a_file_that_is_cut_short(sheet, share, cause):
    content = written(sheet).read_bytes()
    sheet.path.write_bytes(content[: int(share * len(content))])
    assert cause in refusal(sheet.path)


def test_a_password_is_asked_for(new_sheet):
    assert "password" in refusal(written(new_sheet(encrypt="secret")))


def test_a_file_that_only_restricts_printing_is_read(new_sheet):
    assert read_pdf(written(new_sheet(encrypt=StandardEncryption("", "owner", canPrint=0)))).title


def test_a_scan_needs_ocr_even_with_a_stamp_on_each_page(sheet):
    for _ in range(3):
        sheet.canvas.rect(50, 50, 400, 600, fill=True)
        sheet.line("Downloaded from the Nowhere Library by a reader on 1 May 2020", 820, size=7)
        sheet.turn()
    assert "needs OCR" in refusal(sheet.save())


def shifted(text):
    """As a font shows it whose glyphs are numbered from the space."""
    return "".join(chr(ord(letter) - 29) if letter.islower() else letter for letter in text)


def test_garbled_fonts_need_ocr(sheet):
    sheet.paragraph(shifted(sheet.prose(20)), 100)
    assert "garbled" in refusal(sheet.save())


def test_lost_pages_of_a_readable_file_are_named(sheet, texts):
    sheet.paragraph(text := sheet.prose(), sheet.opening())
    sheet.paragraph(shifted(sheet.prose(20)), sheet.turn())
    sheet.turn()
    sheet.turn()
    paper = sheet.read()
    assert texts(paper, "body") == [text]
    assert "page 2 is garbled" in paper.notes[0] and "no text on page 3" in paper.notes[1]


def test_too_many_pages(sheet):
    for _ in range(extraction.MAX_PAGES + 1):
        sheet.turn()
    assert "more than 3,000 pages" in refusal(sheet.save())


def test_too_much_text(sheet, monkeypatch):
    monkeypatch.setattr(extraction, "MAX_CHARACTERS", 100)
    assert "characters of text" in refusal(written(sheet))


@pytest.mark.parametrize(
    ("program", "seconds", "cause"),
    [("import os; os._exit(139)", 60, "crashed"), ("import time; time.sleep(600)", 0.2, "timed out")],
)
def test_a_parser_that_dies_or_hangs_costs_one_file(sheet, tmp_path, monkeypatch, program, seconds, cause):
    path = written(sheet)
    (tmp_path / "parser.py").write_text(program)
    with monkeypatch.context() as patch:
        patch.setattr(extraction, "_PROGRAM", tmp_path / "parser.py")
        patch.setattr(extraction, "MAX_SECONDS", seconds)
        assert cause in refusal(path)
    assert read_pdf(path).title


def test_threads_read_side_by_side(sheet):
    path = written(sheet)
    with ThreadPoolExecutor(3) as pool:
        assert list(pool.map(read_pdf, [path] * 3)) == [read_pdf(path)] * 3


@pytest.mark.skipif("fork" not in multiprocessing.get_all_start_methods(), reason="spawning would import spaCy again")
def test_a_daemonic_worker_reads(sheet):
    path = written(sheet)
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert pool.apply(read_pdf, [path]) == read_pdf(path)
