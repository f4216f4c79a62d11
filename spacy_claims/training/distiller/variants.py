"""The paper's models and augmenters, as overrides of configs/claimdistiller.cfg."""

from dataclasses import dataclass, field
from typing import Any

Block = dict[str, Any]

MODEL = "components.claim_classifier.model"
_LAST_LAYER = {"@layers": "Linear.v1", "nO": 1}

REGIMES: dict[str, Block] = {
    "scratch": {f"{MODEL}.freeze_encoder": False, f"{MODEL}.head": _LAST_LAYER},
    "transfer": {
        "pretraining.objective": {"@architectures": "spacy_claims.DiscourseObjective.v1"},
        f"{MODEL}.head": _LAST_LAYER,
    },
    "contrastive": {},
}
CUE_PHRASES: Block = {MODEL: {"@architectures": "spacy_claims.CuePhrases.v1"}}
CRF: Block = {
    f"{MODEL}.freeze_encoder": False,
    f"{MODEL}.context": {"@architectures": "spacy_claims.SentenceCRF.v1", "input_width": 128},
    f"{MODEL}.head": {"@layers": "noop.v1", "*": []},
}

SENTENCE_ENCODER = "Sentence encoder"
BEST_ENCODER = "WC-BiLSTM"
TABLE = "augmenter table"


def encoders(name: str, revision: str | None) -> dict[str, Block]:
    """`name` and `revision` are those of the pretrained sentence encoder."""
    pretrained = {"@architectures": "spacy_claims.SentenceEncoderDense.v1", "name": name, "revision": revision}
    return {
        "CNN-1D": {f"{MODEL}.encoder": {"@architectures": "spacy_claims.CNN1D.v1", "vectors": "${vars.vectors}"}},
        SENTENCE_ENCODER: {f"{MODEL}.encoder": pretrained},
        BEST_ENCODER: {},
    }


AUGMENTERS: dict[str, Block] = {
    "translation": {"@misc": "spacy_claims.RoundTripTranslation.v1"},
    "WordNet": {"@misc": "spacy_claims.WordNetSynonyms.v1"},
    "replacement": {"@misc": "spacy_claims.SynonymReplacement.v1"},
    "deletion": {"@misc": "spacy_claims.RandomDeletion.v1", "rate": 0.2},
    "insertion": {"@misc": "spacy_claims.RandomInsertion.v1"},
}
# One name for each view of a sentence. Our copy of the paper does not say which pairs it tried.
AUGMENTATIONS: tuple[tuple[str, ...], ...] = (
    (),
    *((name,) for name in AUGMENTERS),
    *(("WordNet", name) for name in AUGMENTERS),
)


def augmentation(views: list[Block]) -> Block:
    """No view stands for the sentences as they are, one for N augmented samples, and two for 2N."""
    augment = None
    if views:
        first, second = views[0], views[-1]
        either = (
            first if first == second else {"@misc": "spacy_claims.AugmenterPair.v1", "first": first, "second": second}
        )
        augment = {"@misc": "spacy_claims.FixedVariants.v1", "augment": either, "variants": len(views)}
    return {"pretraining.objective.augment": augment, "pretraining.objective.views": max(len(views), 1)}


@dataclass(frozen=True, kw_only=True)
class Budget:
    """Where a run departs from the paper. A group is a corpus, a regime, an encoder, "frozen", TABLE or "all"."""

    name: str
    overrides: dict[str, Block] = field(default_factory=dict)
    views: tuple[str, ...] = ("WordNet", "WordNet")
    discourse_abstracts: int | None = None
    augmentations: tuple[tuple[str, ...], ...] = AUGMENTATIONS
    every_nth: dict[str, int] = field(default_factory=dict)  # groups that learn from only every nth abstract


PAPER = Budget(name="paper")
SMALL = Budget(
    name="small",
    overrides={
        # Smaller batches at a higher rate get further in a few epochs, at the same cost per epoch.
        "all": {
            "vars.batch_size": 64,
            "vars.learn_rate": 0.003,
            "corpora.dev.limit": 125,
            "training.max_steps": 400,
            "training.eval_frequency": 100,
            "training.patience": 0,
        },
        "AbstRCT": {"training.max_steps": 200},
        "frozen": {
            "training.optimizer.learn_rate": 0.01,
            "training.max_steps": 150,
            "training.eval_frequency": 75,
            "training.score_weights": {"claim_f": 0.5, "claim_ap": 0.5},  # F1 alone may prefer the untrained layer
        },
        "transfer": {"pretraining.max_epochs": 2},
        # With dropout, at the higher rate, the first stage gave every sentence the same vector.
        "contrastive": {
            "pretraining.max_epochs": 3,
            "pretraining.optimizer.learn_rate": 0.001,
            "pretraining.dropout": 0.0,
            "training.dropout": 0.0,
        },
        SENTENCE_ENCODER: {f"{MODEL}.encoder.tune": False, f"{MODEL}.encoder.half_precision": True},
        TABLE: {"pretraining.max_epochs": 6, "training.max_steps": 40, "training.eval_frequency": 40},
    },
    views=("WordNet",),
    discourse_abstracts=800,
    every_nth={SENTENCE_ENCODER: 3, "AbstRCT": 3, TABLE: 10},
)
# Only deletion needs nothing downloaded.
SAMPLE = Budget(
    name="sample",
    overrides={"all": {"vars.max_epochs": 1, "vars.batch_size": 64, "training.eval_frequency": 1}},
    views=("deletion", "deletion"),
    augmentations=((), ("deletion",)),
)
