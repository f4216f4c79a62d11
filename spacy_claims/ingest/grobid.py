"""PDFs through a GROBID server."""

import time
from dataclasses import dataclass, field
from pathlib import Path
from uuid import uuid4

import requests

# GrobidClient, on top of this, retries without bound, hides time-outs, and sets the root logger's level on import.
from grobid_client.client import ApiClient

from ..errors import UnreadableError
from .ids import digest_of, slug

# An option that is left out takes the server's default, which is to send the paper's header to CrossRef.
_OPTIONS = {
    "consolidateHeader": "0",
    "consolidateCitations": "0",
    "consolidateFunders": "0",
    "includeRawCitations": "1",
    "segmentSentences": "1",
    "teiCoordinates": ["s", "p", "head", "figure", "note", "title"],
}
_SCAN = ("GROBID found no text in the PDF: it is probably a scan.", "Run OCR on it first, with ocrmypdf for one.")
_BROKEN = ("GROBID could not open the PDF: it is broken or encrypted.", "Download it again, or remove its password.")
_TOO_LONG = ("The PDF is too long for this GROBID server.", "Split it, or raise the limits in grobid.yaml.")
_FAILURES = {
    "NO_BLOCKS": _SCAN,
    "BAD_INPUT_DATA": _BROKEN,
    "PDFALTO_CONVERSION_FAILURE": _BROKEN,
    "TOO_MANY_TOKENS": _TOO_LONG,
    "TOO_MANY_BLOCKS": _TOO_LONG,
}


class GrobidError(UnreadableError):
    """The server is down, busy or slow. The file may be sound, and another try may succeed."""


class _Client(ApiClient):
    accept_type = "application/xml, text/plain"


@dataclass
class Grobid:
    """A server, and the folder in which its answers are kept. Threads may share one, and it pickles."""

    url: str
    tei_folder: Path | None = None
    concurrency: int = field(default=4, kw_only=True)
    timeout: float = field(default=300, kw_only=True)
    pauses: tuple[float, ...] = field(default=(1, 2, 4, 8, 15, 30), kw_only=True)  # seconds before each retry

    def __post_init__(self) -> None:
        url = self.url.strip().rstrip("/").removesuffix("/api")
        self.url = url if "://" in url else f"http://{url}"

    def check(self) -> None:
        """Raises GrobidError unless the server is alive."""
        try:
            response, status = _Client(self.url).get(f"{self.url}/api/isalive", timeout=min(self.timeout, 20))
        except requests.RequestException as error:
            raise self._down(type(error).__name__) from error
        if status != 200 or response.text.strip() != "true":
            raise self._down(f"/api/isalive answered {status} {response.text.strip()[:40]!r}")

    def has_kept(self, pdf: Path) -> bool:
        return bool((kept := self._kept(pdf)) and kept.exists())

    def tei(self, pdf: Path) -> bytes:
        kept = self._kept(pdf)
        if kept and kept.exists():
            return kept.read_bytes()
        tei = self._parse(pdf)
        if kept:
            kept.parent.mkdir(parents=True, exist_ok=True)
            part = kept.with_name(f".{uuid4().hex}.part")
            part.write_bytes(tei)
            part.replace(kept)
        return tei

    def _kept(self, pdf: Path) -> Path | None:
        return self.tei_folder and self.tei_folder / f"{slug(pdf.stem)}-{digest_of(pdf)[:16]}.tei.xml"

    def _parse(self, pdf: Path) -> bytes:
        response = self._post(pdf)
        for pause in self.pauses:
            if response.status_code not in (429, 503):
                break
            time.sleep(pause)
            response = self._post(pdf)
        status, body = response.status_code, response.content
        if status == 200 and body.rstrip().endswith(b"</TEI>"):
            return body
        answer = " ".join(response.text[:200].split())
        if status in (429, 503):
            raise GrobidError(f"GROBID was still busy after {len(self.pauses) + 1} tries.", "Run it again later.")
        if status in (408, 504) or "TIMEOUT" in answer:
            raise self._timed_out()
        if failure := _SCAN if status == 204 else next((f for code, f in _FAILURES.items() if code in answer), None):
            raise UnreadableError(*failure)
        raise GrobidError(f"GROBID gave no TEI: it answered {status} {answer!r}.", "See the server's log.")

    def _post(self, pdf: Path) -> requests.Response:
        try:
            with pdf.open("rb") as file:
                return _Client(self.url).post(
                    url=f"{self.url}/api/processFulltextDocument",
                    files={"input": (f"{slug(pdf.stem)}.pdf", file, "application/pdf")},
                    data=_OPTIONS,
                    timeout=self.timeout,
                )[0]
        except requests.ReadTimeout as error:
            raise self._timed_out() from error
        except requests.RequestException as error:
            raise self._down(type(error).__name__) from error

    def _timed_out(self) -> GrobidError:
        return GrobidError("GROBID timed out on the PDF.", "Run it again when the server is idle, or split the PDF.")

    def _down(self, detail: str) -> GrobidError:
        return GrobidError(
            f"The GROBID server at {self.url} is down or is not GROBID ({detail}).",
            "Start it, or name no server (and unset GROBID_URL) to use the embedded PDF reader.",
        )
