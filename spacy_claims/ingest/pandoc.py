"""Pandoc, kept from the file system, with each citation key turned into a JATS marker."""

import json
import subprocess
from collections.abc import Callable
from typing import Any

from ..errors import UnreadableError, import_extra

Node = dict[str, Any]
MAX_SECONDS = 120
_MAX_MEMORY = "2G"


def convert(source: bytes, source_format: str, target_format: str) -> bytes:
    program = import_extra("pypandoc", "manuscripts").get_pandoc_path()
    # pypandoc's own call has no time limit.
    command = [program, "+RTS", f"-M{_MAX_MEMORY}", "-RTS", "--sandbox", "--standalone", "--wrap=none", "--quiet"]
    try:
        done = subprocess.run(
            [*command, "--from", source_format, "--to", target_format],
            input=source,
            capture_output=True,
            timeout=MAX_SECONDS,
        )
    except subprocess.TimeoutExpired as error:
        raise UnreadableError(
            f"Pandoc took over {MAX_SECONDS} s on the manuscript.", "Give its PDF instead."
        ) from error
    if done.returncode:
        message = " ".join(done.stderr.decode(errors="replace").split())[:300]
        raise UnreadableError(f"Pandoc could not read the manuscript: {message}", "Mend that, or give its PDF instead.")
    return done.stdout


def to_jats(source: bytes, source_format: str, render: Callable[[list[Node], list[Node]], list[Node]]) -> bytes:
    """`render` gets the keys of each citation and its printed text, and gives the nodes to put in its place."""

    def rewritten(node: Node) -> Node:
        if node.get("t") == "Cite":
            return {"t": "Span", "c": [["", [], []], render(*node["c"])]}
        if "pandoc-api-version" in node:  # other metadata would be checked against what JATS expects of it
            node["meta"] = {
                key: node["meta"][key] for key in ("title", "author", "date", "abstract") & node["meta"].keys()
            }
        return node

    document = json.loads(convert(source, source_format, "json"), object_hook=rewritten)
    return convert(json.dumps(document).encode(), "json", "jats")


def text(string: str) -> Node:
    return {"t": "Str", "c": string}


def marker(ids: list[str], content: list[Node]) -> list[Node]:
    opening, closing = f'<xref ref-type="bibr" rid="{" ".join(ids)}">', "</xref>"
    return [{"t": "RawInline", "c": ["jats", opening]}, *content, {"t": "RawInline", "c": ["jats", closing]}]
