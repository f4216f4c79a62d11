import csv
import re
import subprocess
import sys

import pytest
import spacy
import srsly

from spacy_claims.training.finetune import finetune
from spacy_claims.training.user_labels import read_labels

# A made-up field, in which the first sentence is the claim.
ANIMALS = ["owl", "bat", "eel", "fox", "hen", "yak", "elk", "ant", "bee", "cod"] * 4


def abstract(animal):
    return [f"The {animal} hums at dusk.", f"We taped one {animal} for a week.", "These results suggest more work."]


def scores(printed):
    return {name: (float(a), float(b)) for name, a, b in re.findall(r"(\w+) \| ([\d.]+) \| ([\d.]+) \|\n", printed)}


def test_learns_from_a_corrected_table_and_gives_an_ordinary_pipeline(tmp_path, capsys):
    with (tmp_path / "claims.csv").open("w", newline="", encoding="cp1252") as file:
        rows = [
            (i, n, text, "Yes" if n == 0 else "no") for i, a in enumerate(ANIMALS) for n, text in enumerate(abstract(a))
        ]
        csv.writer(file, delimiter=";").writerows([("Paper ID", "Order", "Sentence", "Is claim"), *reversed(rows)])
    finetune(tmp_path / "claims.csv", tmp_path / "model", preset="fast", epochs=15)
    assert scores(capsys.readouterr().out)["claim_f"] == (0, 1)

    other = spacy.blank("en")
    other.add_pipe("claim_classifier", source=spacy.load(tmp_path / "model"))
    other.to_disk(tmp_path / "sourced")
    claims = spacy.load(tmp_path / "sourced")(" ".join(abstract("emu")))._.claims
    assert [claim.text for claim in claims] == ["The emu hums at dusk."]

    command = [
        sys.executable,
        "-m",
        "spacy",
        "package",
        tmp_path / "model",
        tmp_path,
        "--name",
        "hum",
        "--build",
        "none",
    ]
    subprocess.run(command, check=True, capture_output=True)
    (meta,) = tmp_path.glob("en_hum-*/meta.json")
    assert any(re.match("spacy.claims", requirement) for requirement in srsly.read_json(meta)["requirements"])


@pytest.mark.parametrize("another_encoder", [False, True])
def test_trains_all_three_from_json_lines(tmp_path, capsys, tiny_encoder, another_encoder):
    records = [
        {
            "sentences": abstract(animal),
            "claims": [0],
            "links": [{"citance": f"An {animal} can hum [2].", "sentences": [0], "facets": ["result"]}],
            "summary": f"The {animal} hums at dusk.",
        }
        for animal in ANIMALS[:10]
    ]
    srsly.write_jsonl(tmp_path / "labels.jsonl", records)
    finetune(tmp_path / "labels.jsonl", tmp_path / "model", epochs=1, encoder=tiny_encoder if another_encoder else None)
    assert {"claim_f", "links_f", "summary_rouge_2"} <= set(scores(capsys.readouterr().out))
    for name, pipe in spacy.load(tmp_path / "model").pipeline:
        assert pipe.model.to_bytes() != spacy.blank("en").add_pipe(name).load().model.to_bytes()
    assert (tiny_encoder in (tmp_path / "model/claim_classifier/cfg").read_text()) == another_encoder


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.csv", "sentence,is_claim\nOwls hum.,1\n\nBats hum.,maybe\n", "line 4: 'maybe' is no label"),
        ("a.csv", "sentence,is_claim,role\nOwls hum.,1,preface\n", "line 2: 'preface' is no role"),
        ("a.jsonl", '{"sentences": ["Hum."]}\n\n{"sentences": ["Hum."], "claims": [1]}', "line 3: .*no sentence 1"),
        ("a.jsonl", '{"sentences": ["Hum."], "claim": [0]}', "line 1: claim: Extra"),
        ("a.jsonl", '{"sentences": ["Hum."]', "line 1: this is not one JSON object"),
        (
            "a.jsonl",
            '{"sentences": ["Hum."], "links": [{"citance": "x", "sentences": [0], "facets": ["y"]}]}',
            "line 1: 'y'",
        ),
    ],
)
def test_a_wrong_row_is_reported_with_its_line(nlp, tmp_path, name, content, message):
    (tmp_path / name).write_text(content)
    with pytest.raises(ValueError, match=message):
        read_labels(nlp, tmp_path / name)


def test_a_folder_of_other_files_is_not_written_into(tmp_path):
    (tmp_path / "thesis.txt").write_text("Mine.")
    with pytest.raises(ValueError, match="holds other files"):
        finetune(tmp_path / "labels.csv", tmp_path)
