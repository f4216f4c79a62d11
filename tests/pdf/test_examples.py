import runpy
import tomllib
from pathlib import Path

import pytest

from spacy_claims.ingest import read_file
from spacy_claims.ingest.pdf import read_pdf
from spacy_claims.paper import Block, Paper, Reference
from spacy_claims.training.reading import agreement

SOURCES = sorted((Path(__file__).parents[2] / "assets" / "examples").glob("*.txt"))


@pytest.mark.parametrize("source", SOURCES, ids=lambda source: source.stem)
def test_an_example_reads_back_as_its_source(root, source):
    settings, text = source.read_text(encoding="utf-8").replace("*", "").replace("^", "").split("\n---\n")
    stated, (prose, references) = tomllib.loads(settings), text.split("# References\n")
    expected = [line.lstrip("# ") for line in prose.splitlines()[1:] if line and " | " not in line]
    paper = read_pdf(root / "examples" / f"{source.stem}.pdf")
    assert [block.text for block in paper.blocks] == [stated["title"], *expected]
    assert paper.authors == stated["authors"].replace(" and ", ", ").split(", ")
    assert (paper.doi, str(paper.year)) == (stated["doi"], source.stem.split("-")[1])
    for line, reference in zip(references.splitlines(), paper.references, strict=True):
        assert reference.text == (line.split(" ", 1)[1] if reference.label else line)


def test_the_script_makes_the_committed_examples(root, tmp_path):
    typeset = runpy.run_path(root / "scripts" / "make_examples.py")["typeset"]
    for source in SOURCES:
        typeset(source, tmp_path / "fresh.pdf")
        assert read_pdf(tmp_path / "fresh.pdf").blocks == read_pdf(root / "examples" / f"{source.stem}.pdf").blocks


def test_agreement_counts_what_differs():
    twin = Paper(title="Otters", authors=["Finch, Ada"], blocks=[Block("a b c d e f")], references=[Reference()] * 4)
    ours = Paper(
        title="OTTERS.", authors=["Ada Finch", "Not One"], blocks=[Block("a b c d x f")], references=[Reference()] * 3
    )
    assert agreement(ours, twin) == {"title": 1, "authors": pytest.approx(2 / 3), "body": 0.5, "references": 0.75}


@pytest.mark.parametrize("name", ["f1000-sharks", "plos-frogs"])
def test_real_papers_agree_with_their_publishers_xml(public_data, name):
    [ours], [twin] = (read_file(public_data / "papers" / f"{name}.{kind}") for kind in ("pdf", "jats.xml"))
    assert min(agreement(ours, twin).values()) > 0.9
