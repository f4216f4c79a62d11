"""Over real HTTP, against a loopback server that gives GROBID's documented answers. Each PDF names the one it gets."""

import os
import pickle
import re
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from spacy_claims import PaperReader, UnreadableError
from spacy_claims.ingest import Grobid, GrobidError, read_file

REAL_URL = os.environ.get("GROBID_URL")
TEI = '<TEI xmlns="http://www.tei-c.org/ns/1.0"><text><body><p><s coords="3,1,1,9,9">{}</s></p></body></text></TEI>'


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.checks += 1
        self.answer(*((200, "true") if self.path == "/api/isalive" else (404, "Not found")))

    def do_POST(self):
        form = self.rfile.read(int(self.headers["Content-Length"])).decode()
        self.server.posts.append((self.path, form))
        wish = re.search(r"%PDF-1.4 (.*)", form)[1].strip()
        if wish == "slow":
            self.server.closing.wait(30)
        elif wish == "busy at first" and len(self.server.posts) < 3:
            self.answer(503, "")
        elif wish[:3].isdigit():
            self.answer(int(wish[:3]), wish[4:])
        else:
            if wish.startswith("together"):
                self.server.together.wait(30)
            self.answer(200, TEI.format(wish))

    def answer(self, status, text):
        self.send_response(status)
        self.end_headers()
        self.wfile.write(text.encode())

    def log_message(self, *_):
        pass


@pytest.fixture
def server(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.url, server.posts, server.checks = f"http://127.0.0.1:{server.server_port}", [], 0
        server.together, server.closing = threading.Barrier(3), threading.Event()
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield server
        server.closing.set()
        server.shutdown()


@pytest.fixture
def pdf(write):
    return lambda wish: write(f"{re.sub('[^a-z0-9]', '', wish)}.pdf", f"%PDF-1.4 {wish}\n")


def stop(server):
    """The port stays ours, and refuses connections."""
    server.shutdown()
    server.socket.shutdown(2)


def test_it_asks_for_pages_and_never_to_consolidate(nlp, server, pdf, monkeypatch):
    monkeypatch.setenv("GROBID_URL", server.url + "/")
    doc = PaperReader(nlp)(pdf("Rye grew."))
    assert (doc.text, doc[:]._.page, doc._.paper.reader) == ("Rye grew.", 3, "grobid")
    ((path, form),) = server.posts
    fields = re.findall(r'name="(\w+)"\r\n\r\n(\w+)', form)
    assert path == "/api/processFulltextDocument"
    assert {(f"consolidate{what}", "0") for what in ("Header", "Citations", "Funders")} <= set(fields)
    assert {("teiCoordinates", "s"), ("segmentSentences", "1")} <= set(fields)
    assert PaperReader(nlp, grobid_url="").grobid is None


def test_several_at_once_in_order_after_one_check(nlp, server, pdf, write):
    paths = [pdf("together a"), pdf("204"), write("b.txt", "Plain."), pdf("together b"), pdf("together c")]
    problems = []
    docs = PaperReader(nlp, server.url).pipe(paths, on_problem=problems.append)
    assert [doc.text for doc in docs] == ["together a", "Plain.", "together b", "together c"]
    assert ([problem.source for problem in problems], server.checks) == ([str(paths[1])], 1)


def test_kept_tei_needs_no_server_until_the_pdf_changes(nlp, server, pdf, tmp_path):
    path, read = pdf("Rye grew."), PaperReader(nlp, server.url, tei_folder=tmp_path / "tei")
    first = read(path)
    stop(server)
    assert [doc._.paper for doc in read.pipe(tmp_path)] == [first._.paper]
    path.write_text("%PDF-1.4 Oats grew.")
    with pytest.raises(GrobidError, match="is down"):
        read(path)


def test_a_server_that_is_down_is_not_replaced(nlp, server, root):
    with pytest.raises(GrobidError, match="answered 404"):
        Grobid(server.url + "/other").check()
    stop(server)
    with pytest.raises(GrobidError, match=f"{server.url} is down"):
        list(PaperReader(nlp, server.url).pipe(root / "examples"))


def test_a_busy_server_is_tried_a_bounded_number_of_times(server, pdf):
    grobid = pickle.loads(pickle.dumps(Grobid(server.url, pauses=(0, 0, 0))))
    assert next(read_file(pdf("busy at first"), grobid=grobid)).blocks[0].text == "busy at first"
    with pytest.raises(GrobidError, match="busy after 4 tries"):
        next(read_file(pdf("503"), grobid=grobid))
    assert len(server.posts) == 3 + 4


@pytest.mark.parametrize(
    ("wish", "cause", "servers_fault"),
    [
        ("204", "scan", False),
        ("500 [NO_BLOCKS] PDF parsing resulted in empty content", "scan", False),
        ("500 [BAD_INPUT_DATA] An error occurred while converting pdf", "broken or encrypted", False),
        ("500 [TOO_MANY_TOKENS] The document has 2000000 tokens", "too long", False),
        ("500 [TIMEOUT] PDF to XML conversion timed out", "timed out", True),
        ("slow", "timed out", True),
        ("200 <html>Sign in</html>", "no TEI", True),
    ],
)
def test_failures_are_told_apart_and_not_kept(server, pdf, tmp_path, wish, cause, servers_fault):
    grobid = Grobid(server.url, tmp_path / "tei", timeout=0.2 if wish == "slow" else 30)
    with pytest.raises(UnreadableError, match=cause) as raised:
        next(read_file(pdf(wish), grobid=grobid))
    assert isinstance(raised.value, GrobidError) == servers_fault
    assert not grobid.has_kept(pdf(wish))


@pytest.mark.skipif(not REAL_URL, reason="GROBID_URL does not name a server")
def test_a_real_server(nlp, root):
    docs = list(PaperReader(nlp, REAL_URL).pipe(root / "examples"))
    assert len(docs) == len(list((root / "examples").glob("*.pdf")))
    for doc in docs:
        assert doc._.paper.reader == "grobid" and doc._.paper.title and doc._.paper.references
        assert any(sentence._.page for sentence in doc.sents)
