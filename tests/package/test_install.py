"""The package as a user gets it: in a new environment, outside the checkout, with no extra."""

import os
import shutil
import subprocess
import sys

import pytest

PROGRAM = """
import spacy, sys
for preset in ("fast", "accurate"):
    nlp = spacy.blank("en")
    for name in ("claim_classifier", "cited_span_linker", "extractive_summariser"):
        nlp.add_pipe(name, config={"preset": preset})
    print(len(nlp("We spread straw on twenty plots. These results show that mulch halves weed growth.")._.claims))
assert sys.modules["spacy_claims"].__file__.startswith(sys.prefix)
"""


def run(*command, cwd):
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    result = subprocess.run(command, cwd=cwd, env=environment, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout[-2000:] + result.stderr[-2000:]
    return result.stdout


@pytest.fixture(scope="module")
def python(tmp_path_factory):
    folder = tmp_path_factory.mktemp("environment")
    run(sys.executable, "-m", "venv", folder, cwd=folder)
    yield folder / ("Scripts" if os.name == "nt" else "bin") / "python"
    shutil.rmtree(folder)  # gigabytes


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_installs_and_runs_both_presets(root, python, tmp_path, source):
    if not (root / ".git").exists():
        pytest.skip("this is not a git checkout")
    pip = (python, "-m", "pip")
    requirement = f"git+{root.as_uri()}"
    if source == "wheel":
        run("git", "clone", root, "clone", cwd=tmp_path)
        run(*pip, "wheel", "--no-deps", "./clone", cwd=tmp_path)
        (requirement,) = tmp_path.glob("*.whl")
    run(*pip, "uninstall", "--yes", "spacy-claims", cwd=tmp_path)
    run(*pip, "install", "--no-compile", "--constraint", root / "constraints.txt", requirement, cwd=tmp_path)
    assert run(python, "-c", PROGRAM, cwd=tmp_path).split() == ["1", "1"]
    for preset in ("fast", "accurate"):
        run(
            python,
            "-m",
            "spacy",
            "claims",
            "analyse",
            root / "examples",
            "-o",
            preset,
            "--preset",
            preset,
            cwd=tmp_path,
        )
        assert len((tmp_path / preset / "links.csv").read_text("utf-8").splitlines()) > 6
        assert (tmp_path / preset / "report.html").stat().st_size > 10_000
