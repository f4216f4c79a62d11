import math
import socket

import pytest
import spacy
import torch
from spacy.training import Example
from spacy.util import fix_random_seed

from spacy_claims import Paper, PaperReader
from spacy_claims.assembly import make_doc
from spacy_claims.ml import frozen, hub
from spacy_claims.ml.claims.contrastive import supervised_contrastive_loss
from spacy_claims.ml.claims.labels import Label
from spacy_claims.paper import Block, Marker
from spacy_claims.pipeline.claim_scorer import score_claims
from spacy_claims.store import put
from spacy_claims.training import runner
from spacy_claims.training.claims.recipe import accurate_overrides
from spacy_claims.training.claims.sources import Labelled
from spacy_claims.training.corpus import make_example, write_docs

# All the text here is made up.
CLAIM = "These results show that mulch halves weed growth."
ABSTRACT = f"Weeds reduce the yield of beans. We spread straw on twenty plots. Weeds were counted weekly. {CLAIM}"
TAUGHT = [
    Labelled(["Owls hoot.", "Bats fly.", "Moles dig."], [Label(1.0), Label(0.0), Label(0.0)]),
    Labelled(["Eels swim.", "Owls nest.", "Hares run."], [Label(0.0), Label(1.0), Label(0.0)]),
]


@pytest.fixture(scope="module", params=["fast", "accurate"])
def claims(request):
    nlp = spacy.blank("en")
    nlp.add_pipe("claim_classifier", config={"preset": request.param})
    return nlp


def texts(spans):
    return [span.text for span in spans]


def test_finds_the_claim_of_an_abstract(claims):
    doc = claims(ABSTRACT)
    assert texts(doc._.claims) == texts(doc.spans["claims"]) == [CLAIM]
    assert [s._.is_claim for s in doc.sents] == [False, False, False, True]


def test_a_lone_sentence_is_judged_by_its_words(claims):
    assert claims(CLAIM)._.claims
    assert not claims("Samples were stored at 4 °C.")._.claims


@pytest.mark.parametrize("ending", ["© 2020 Made-up Press. All rights reserved.", "TRIAL REGISTRATION: XY123."])
def test_a_notice_is_no_claim_and_moves_none(claims, ending):
    plain, doc = claims(ABSTRACT), claims(f"{ABSTRACT} {ending}")
    assert texts(doc._.claims) == [CLAIM]
    assert doc._.claims[0]._.claim_score == pytest.approx(plain._.claims[0]._.claim_score)


def test_methods_captions_and_other_peoples_work_are_no_claims(claims):
    cited = "Taken together, mulch therefore halves weed growth [1]."
    blocks = [
        Block(CLAIM, "title"),
        Block(CLAIM, "body", "Materials and methods"),
        Block(CLAIM, "caption", "Results"),
        Block("Previous studies show that mulch halves weed growth.", "body", "Discussion"),
        Block(cited, "body", "Discussion", markers=[Marker(len(cited) - 4, len(cited) - 1, None)]),
        Block(CLAIM, "body", "Discussion"),
        Block(CLAIM, "back", "Funding"),
    ]
    doc = claims(make_doc(claims, Paper(blocks=blocks)))
    assert [s._.is_claim for s in doc.sents] == [False] * 5 + [True, False]


def test_at_most_one_body_sentence_in_seven(claims):
    doc = claims(PaperReader(claims).from_sections("", [("Discussion", CLAIM)] * 35))
    assert len(doc._.claims) == 5


def test_a_score_does_not_depend_on_the_batch(claims):
    alone = [s._.claim_score for s in claims(ABSTRACT).sents]
    *_, among = claims.pipe([f"We conclude that {'very ' * 50}long sentences matter.", CLAIM, ABSTRACT])
    assert [s._.claim_score for s in among.sents] == pytest.approx(alone, abs=1.5e-4)


def test_threshold_is_a_setting(nlp):
    nlp.add_pipe("claim_classifier", config={"preset": "fast", "threshold": 0.0})
    assert len(nlp(ABSTRACT)._.claims) == 4
    with pytest.raises(ValueError, match="between 0 and 1"):
        nlp.add_pipe("claim_classifier", name="other", config={"threshold": 50})


@pytest.mark.parametrize("cascade", [False, True])
def test_overfits_and_reloads_without_its_config(nlp, root, tiny_encoder, cascade):
    fix_random_seed(0)
    model = runner.load_config(root / "configs/claims.cfg", {})["components"]["claim_classifier"]["model"]
    if cascade:
        model = accurate_overrides(model, tiny_encoder)["components.claim_classifier.model"]
    pipe = nlp.add_pipe("claim_classifier", config={"model": model})
    examples = [make_example(text.to_doc(nlp)) for text in TAUGHT]
    optimizer = nlp.initialize(lambda: examples)
    for _ in range(60):
        nlp.update(examples, sgd=optimizer)
    assert nlp.evaluate(examples)["claim_f"] == 1
    other = spacy.blank("en")
    other.add_pipe("claim_classifier", config={"preset": "fast"}).from_bytes(pipe.to_bytes())
    assert texts(other("Owls hoot. Bats fly. Moles dig.")._.claims) == ["Owls hoot."]


def test_the_scibert_config_trains_with_another_encoder(nlp, root, tiny_encoder, tmp_path):
    write_docs([text.to_doc(nlp) for text in TAUGHT], corpus := tmp_path / "train.spacy")
    overrides = {"paths.train": corpus, "paths.dev": corpus, "vars.encoder": tiny_encoder, "vars.layers": 6}
    overrides |= {"training.max_steps": 2, "training.optimizer.learn_rate.warmup_steps": 1}
    config = root / "configs/claims_scibert.cfg"
    weights = runner.pretrain(config, tmp_path / "pretrain", overrides)
    trained = runner.train(config, tmp_path / "train", overrides | {"paths.init_tok2vec": weights})
    assert 0 < trained("Owls hoot.")[:]._.claim_score < 1


def test_contrastive_loss_matches_the_formula():
    # Unit vectors at 0°, 60° and 90°. The first two share a label, and the third has no positive.
    vectors = torch.tensor([[2.0, 0.0], [0.5, math.sqrt(3) / 2], [0.0, 3.0]])
    first = -math.log(math.exp(0.5 / 0.5) / (math.exp(0.5 / 0.5) + math.exp(0)))
    second = -math.log(math.exp(0.5 / 0.5) / (math.exp(0.5 / 0.5) + math.exp(math.sqrt(3) / 2 / 0.5)))
    loss = supervised_contrastive_loss(vectors, torch.tensor([1, 1, 0]), temperature=0.5)
    assert loss.item() == pytest.approx((first + second) / 2)


def test_scores_from_a_span_group(nlp):
    example = Example.from_dict(nlp.make_doc("Aa. Bb. Cc. Dd."), {"spans": {"claims": [(0, 3, "CLAIM")]}})
    put(
        example.predicted,
        "claims",
        [(0, 3, 0.65, True), (4, 7, 0.85, True), (8, 11, 0.05, False), (12, 15, 0.05, False)],
    )
    assert score_claims([example]) == pytest.approx(
        {
            "claim_p": 1 / 2,
            "claim_r": 1,
            "claim_f": 2 / 3,
            "claim_weighted_f": 1 / 4 * 2 / 3 + 3 / 4 * 4 / 5,
            "claim_ap": 1 / 2,
            "claim_calibration_error": (0.35 + 0.85 + 0.1) / 4,
        }
    )


def test_frozen_layers_match_the_whole_encoder_and_read_a_sentence_once(nlp, tiny_encoder, monkeypatch):
    layers, loaded = frozen.FrozenLayers(tiny_encoder, None, 6), hub.load(tiny_encoder, None)
    doc = nlp("Owls hoot at night")
    layers.states([doc[:2], doc[:]])
    monkeypatch.setattr(frozen, "run_layers", None)
    expected = loaded.transformer(**loaded.tokenizer("Owls hoot", return_tensors="pt"))[0][0].mean(0)
    assert torch.allclose(layers.vectors([doc[:2]])[0], expected, atol=1e-5)


@pytest.mark.parametrize("offline", [True, False])
def test_a_missing_encoder_names_the_fast_preset_without_retrying(monkeypatch, tmp_path, offline):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        monkeypatch.setattr("huggingface_hub.hf_api.api.endpoint", f"http://127.0.0.1:{closed.getsockname()[1]}")
    monkeypatch.setattr("time.sleep", None)
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_OFFLINE", offline)
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_CACHE", str(tmp_path))
    with pytest.raises(hub.EncoderUnavailableError, match='preset: "fast"'):
        hub.locate("sentence-transformers/all-MiniLM-L6-v2")
