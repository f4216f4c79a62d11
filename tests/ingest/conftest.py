"""Every paper, record and author in these tests is made up."""

import pytest

from spacy_claims import UnreadableError
from spacy_claims.ingest import read_file


@pytest.fixture(autouse=True)
def no_server_by_default(monkeypatch):
    monkeypatch.delenv("GROBID_URL", raising=False)


@pytest.fixture
def write(tmp_path):
    def write(name, content="", encoding="utf-8"):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode(encoding))
        return path

    return write


@pytest.fixture
def papers(write):
    return lambda *file: list(read_file(write(*file)))


@pytest.fixture
def paper(papers):
    def paper(*file):
        (only,) = papers(*file)
        return only

    return paper


@pytest.fixture
def salvage(write):
    """The papers that a faulty file gives, and then its error."""

    def salvage(*file):
        found = []
        with pytest.raises(UnreadableError) as raised:
            found.extend(read_file(write(*file)))
        assert raised.value.advice and raised.value.source.endswith(file[0])
        return found, raised.value.cause

    return salvage


@pytest.fixture
def outline():
    return lambda paper: [(block.role, block.section, block.text) for block in paper.blocks]


@pytest.fixture
def markers():
    return lambda paper: [(b.text[start:end], index) for b in paper.blocks for start, end, index in b.markers]
