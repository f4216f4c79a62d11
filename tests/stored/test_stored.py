"""What a release wrote from examples/, with the `fast` preset. Never rewrite a folder: add one for a new format."""

from pathlib import Path
from shutil import copytree

import pytest
import spacy
import srsly
from spacy.tokens import DocBin

from spacy_claims import load_results
from spacy_claims.errors import NewerFormatError
from spacy_claims.output import write_report

pytestmark = pytest.mark.parametrize("stored", sorted(Path(__file__).parent.glob("format-*")), ids=lambda p: p.name)


def results(doc):
    links = [(link.citance.text, link.span.text, link.weak, link.facets) for link in doc._.links]
    return [claim.text for claim in doc._.claims], links, doc._.summary_text


def test_the_docbin_agrees_with_papers_jsonl(stored):
    docs, papers = list(load_results(stored / "out")), list(srsly.read_jsonl(stored / "out/papers.jsonl"))
    assert len(docs) == 4
    for doc, paper in zip(docs, papers, strict=True):
        assert (doc._.paper.id, doc.text, doc._.summary_text) == (paper["id"], paper["text"], paper["summary_text"])
        assert [(s.start_char, s._.role, s._.page, s._.is_claim) for s in doc.sents] == [
            (s["start"], s["role"], s["page"], s["is_claim"]) for s in paper["sentences"]
        ]
        assert doc._.claims and doc._.citations and doc._.paper.references
    assert sum(len(doc._.links) for doc in docs) > 6


def test_the_report_is_drawn_from_papers_jsonl(stored, tmp_path):
    out = copytree(stored / "out", tmp_path / "out")
    write_report(out)
    page = (out / "report.html").read_text("utf-8")
    assert all(paper["id"] in page for paper in srsly.read_jsonl(out / "papers.jsonl"))


def test_a_newer_papers_jsonl_is_refused_by_name(stored, tmp_path):
    out = copytree(stored / "out", tmp_path / "out")
    srsly.write_jsonl(out / "papers.jsonl", [p | {"format": 99} for p in srsly.read_jsonl(stored / "out/papers.jsonl")])
    with pytest.raises(NewerFormatError, match="papers.jsonl.* format version 99"):
        write_report(out)


def test_the_saved_pipeline_gives_the_stored_results(stored):
    nlp = spacy.load(stored / "pipeline")
    (path,) = (stored / "out").rglob("*.spacy")
    for doc in DocBin().from_disk(path).get_docs(nlp.vocab):
        expected, scores = results(doc), [s._.claim_score for s in doc.sents]
        for field in ("claims", "links", "summary", "summary_text"):
            del doc.user_data["spacy_claims"][field]
        assert results(nlp(doc)) == expected
        assert [s._.claim_score for s in doc.sents] == pytest.approx(scores, abs=1e-3)
