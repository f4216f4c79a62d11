"""The shape of the package: the direction of imports, the entry points and the public surface."""

import ast
import configparser
import re
import subprocess
import sys
from importlib.util import resolve_name

import spacy_claims

# A module may import its own part of the package, and the parts in later rows.
LAYERS = [
    {"cli"},
    {"training"},
    {"batch"},
    {"reader"},
    {"pipeline", "citations", "ingest", "output"},
    {"ml", "assembly"},
    {"extensions", "sentences", "headings"},
    {"store"},
    {"paper", "errors"},
]
LEVEL = {part: level for level, parts in enumerate(LAYERS) for part in parts}


def imported_parts(path, package):
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.ImportFrom):
            module = resolve_name("." * node.level + (node.module or ""), package)
            names = [f"{module}.{alias.name}" for alias in node.names]
        else:
            names = [alias.name for alias in node.names] if isinstance(node, ast.Import) else []
        yield from (name.split(".")[1] for name in names if name.startswith("spacy_claims."))


def test_imports_point_one_way(root):
    wrong = []
    for path in (root / "spacy_claims").rglob("*.py"):
        parts = path.relative_to(root).with_suffix("").parts
        if (own := parts[1]) != "__init__":
            others = set(imported_parts(path, ".".join(parts[:-1]))) - {own}
            wrong += [f"{path.relative_to(root)} imports {other}" for other in others if LEVEL[other] <= LEVEL[own]]
    assert not wrong


def test_every_registered_name_has_an_entry_point(root):
    setup = configparser.ConfigParser()
    setup.read(root / "setup.cfg")
    listed = {
        (group, name)
        for group, lines in setup["options.entry_points"].items()
        for name in re.findall(r"(\S+) =", lines)
    }
    source = "".join(path.read_text("utf-8") for path in (root / "spacy_claims").rglob("*.py"))
    registered = {(f"spacy_{group}", name) for group, name in re.findall(r'@registry\.(\w+)\(\s*"([^"]+)"', source)}
    assert registered == {entry for entry in listed if entry[0] not in ("spacy_factories", "spacy_cli")}


def test_a_blank_pipeline_loads_nothing_heavy_and_a_result_needs_no_training_code():
    program = """
import sys, spacy
def parts():
    return {name.split(".")[1] for name in sys.modules if name.startswith("spacy_claims.")}
nlp = spacy.blank("en")
assert not parts() & {"ml", "ingest", "output", "batch", "training"}, parts()
for name in ("claim_classifier", "cited_span_linker", "extractive_summariser"):
    nlp.add_pipe(name, config={"preset": "fast"})
nlp("Mulch halves weed growth.")
assert not parts() & {"training"} and "rouge_score" not in sys.modules, parts()
"""
    result = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert result.returncode == 0, result.stderr


def test_the_public_surface_is_the_documented_one(root):
    page = (root / "docs/architecture.md").read_text("utf-8")
    assert all(getattr(spacy_claims, name) and f"`{name}" in page for name in spacy_claims.__all__)


def test_bundled_weights_stay_small(root):
    assert sum(path.stat().st_size for path in (root / "spacy_claims/presets").rglob("*")) < 30e6
