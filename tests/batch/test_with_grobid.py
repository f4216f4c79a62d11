"""Against a loopback server that answers as GROBID does."""

import shutil
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

TEI = b"""<TEI xmlns="http://www.tei-c.org/ns/1.0"><teiHeader><fileDesc><titleStmt><title>Made-up moss</title>
</titleStmt></fileDesc><profileDesc><abstract><p>We show that moss likes shade.</p></abstract></profileDesc></teiHeader>
<text><body/></text></TEI>"""


@pytest.fixture
def server():
    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            self.answer(200 if server.is_alive else 503, b"true")

        def do_POST(self):
            self.rfile.read(int(self.headers["Content-Length"]))
            server.together.wait(timeout=60)
            self.answer(200, TEI)

        def answer(self, status, body):
            server.requests.append(self.command)
            self.send_response(status)
            self.end_headers()
            self.wfile.write(body)

        def log_message(self, *arguments):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.url, server.requests, server.is_alive = f"http://127.0.0.1:{server.server_port}", [], True
        server.together = threading.Barrier(4)  # no PDF is answered until all four have been sent
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def pdfs(root):
    return shutil.copytree(root / "examples", "pdfs")


def test_pdfs_go_together_and_their_tei_is_kept(claims, pdfs, server, table, results):
    claims("analyse", pdfs, "-o", "out")
    claims("analyse", pdfs, "-o", "out", env={"GROBID_URL": server.url})
    assert {row["reader"] for row in table("out/papers.csv")} == {"grobid"}
    assert server.requests == ["GET", *["POST"] * 4]
    first = results("out")
    Path("out/.spacy-claims/cache.sqlite").unlink()
    claims("analyse", pdfs, "-o", "out", "--grobid", server.url)
    assert len(server.requests) == 5 and results("out") == first


def test_a_server_that_is_down_stops_the_run_unless_there_is_no_pdf(claims, pdfs, papers, server, results):
    server.is_alive = False
    [line] = claims("analyse", pdfs, "-o", "out", "--grobid", server.url, status=1).stderr.splitlines()
    assert f"{server.url} is down" in line and not results("out")
    claims("analyse", papers, "-o", "out", "--grobid", server.url)
