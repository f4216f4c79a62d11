"""Every Python example in the README and the manual runs, and every link between pages leads somewhere."""

import re
import shutil
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
PAGES = {path.name: path for path in [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]}
EXAMPLES = {
    name: blocks
    for name, path in PAGES.items()
    if (blocks := re.findall(r"^```python\n(.*?)^```", path.read_text("utf-8"), re.DOTALL | re.MULTILINE))
}


@pytest.mark.parametrize("page", EXAMPLES)
def test_examples_run(page, tmp_path, monkeypatch):
    for folder in ("examples", "assets/sample", "configs"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    monkeypatch.chdir(tmp_path)
    namespace = {"__name__": "__main__"}
    for block in EXAMPLES[page]:
        exec(compile(block, page, "exec"), namespace)


def test_links_lead_somewhere():
    links = [
        (path, link) for path in PAGES.values() for link in re.findall(r"\]\(([^)#:]+)[)#]", path.read_text("utf-8"))
    ]
    assert links
    assert not [(path.name, link) for path, link in links if not (path.parent / link).exists()]
