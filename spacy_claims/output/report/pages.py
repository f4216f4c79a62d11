"""The templates' environment. Every value is escaped, and every address is built here."""

from base64 import b64encode
from functools import cache
from hashlib import sha256
from pathlib import Path, PurePath
from urllib.parse import quote

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from ..catalogue import Entry
from ..staging import open_text, report_name

_HERE = Path(__file__).parent


def anchor(paper_id: str) -> str:
    """Holds no slash, which parts it from a sentence's number."""
    return quote(paper_id, safe="", errors="replace") or "paper"


def address(entry: Entry, sentence: int | None = None, *, part: int | None = None) -> str:
    """A link to a paper or one of its sentences, from the report's file `part`, or from outside the report."""
    file = "" if entry.part == part else report_name(entry.part)
    return f"{file}#{anchor(entry.id)}" + ("" if sentence is None else f"/{sentence}")


def _path_url(path: str) -> str:
    """With its colons quoted, text cannot name a scheme such as javascript."""
    return quote(path, errors="replace")


def _count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


@cache
def environment() -> Environment:
    pages = Environment(
        loader=FileSystemLoader(_HERE / "templates"),
        autoescape=True,
        auto_reload=False,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    script = (_HERE / "script.js").read_text(encoding="utf-8")
    pages.globals.update(
        style=Markup((_HERE / "style.css").read_text(encoding="utf-8")),
        script=Markup(script),
        script_hash=b64encode(sha256(script.encode()).digest()).decode(),
        address=address,
        report_name=report_name,
    )
    pages.filters.update(
        path_url=_path_url, counted=_count, score="{:.2f}".format, file_name=lambda path: PurePath(path or "").name
    )
    pages.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    return pages


def write_page(path: Path, template: str, **context: object) -> None:
    with open_text(path) as file:
        file.writelines(environment().get_template(template).generate(context))
