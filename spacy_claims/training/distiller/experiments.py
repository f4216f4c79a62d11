"""Trains and scores one cell of the paper's tables at a time, and remembers each."""

import copy
import time
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from typing import Any

import spacy
from spacy.language import Language
from spacy.training import Example
from spacy.util import registry

from ... import store
from ...ml.hub import revision_of
from ...pipeline.claim_scorer import class_score, outcomes, score_claims
from ...sentences import sentences
from .. import runner
from ..augmenters.translation import RoundTrip
from ..augmenters.wordnet import WordNetSynonyms
from ..corpus import create_corpus
from ..workspace import Workspace
from . import corpora, variants
from .corpora import Corpus
from .variants import MODEL, TABLE, Block, Budget

Row = dict[str, Any]


class Experiments:
    """Seconds are those of the CPU. They leave out the making of augmented sentences, which rows share."""

    def __init__(self, workspace: Workspace, budget: Budget) -> None:
        self.workspace, self.budget = workspace, budget
        self.config = workspace.configs / "claimdistiller.cfg"
        self.encoders = variants.encoders(workspace.encoder, revision_of(workspace.encoder))
        self.corpora = {
            (name, split): corpora.claims(workspace, name, split)
            for name in corpora.READERS
            for split in ("dev", "test")
        }
        self.discourse = corpora.discourse(workspace, budget.discourse_abstracts)
        nlp = spacy.blank("en")
        self._tests = {name: list(create_corpus(self.corpora[name, "test"].path)(nlp)) for name in corpora.READERS}
        self._common: Block = {}
        self._encoding_seconds: dict[Path, float] = {}
        if workspace.is_sample:
            folder = workspace.run("distiller", "vectors")
            self._common["vars.vectors"] = corpora.write_random_vectors(self.discourse.texts, folder)

    def model(self, corpus: str, encoder: str, regime: str) -> Row:
        train = self._training_corpus(corpus, encoder)
        groups = [regime, encoder] if regime == "scratch" else [regime, "frozen", encoder]
        settings = self._settings(self.encoders[encoder] | variants.REGIMES[regime], corpus, *groups)
        first = None
        if regime == "transfer":
            step = self.budget.every_nth.get(encoder, 1)
            discourse = corpora.discourse(self.workspace, self.budget.discourse_abstracts, step)
            first = self._pretrain(f"{encoder} transfer", settings, discourse)
        elif regime == "contrastive":
            first = self._contrast(f"{corpus} {encoder}", settings, train, self.budget.views)
        return self._train(f"{corpus} {encoder} {regime}", settings, corpus, train, first)

    def crf(self, corpus: str) -> Row:
        """Starts from the same discourse weights as WC-BiLSTM's transfer, and tunes all of them."""
        settings = self._settings(variants.REGIMES["transfer"], corpus, "transfer")
        first = self._pretrain(f"{variants.BEST_ENCODER} transfer", settings, self.discourse)
        return self._train(f"{corpus} CRF", settings | variants.CRF, corpus, self._training_corpus(corpus), first)

    def cue_phrases(self, corpus: str) -> Row:
        config = runner.load_config(self.config, variants.CUE_PHRASES)
        return self._score(spacy.util.load_model_from_config(config, auto_fill=True), corpus)

    def last_sentence(self, corpus: str) -> Row:
        examples = self._tests[corpus]
        for doc in (example.predicted for example in examples):
            spans = sentences(doc)
            store.put(doc, "claims", [(s.start_char, s.end_char, s is spans[-1], s is spans[-1]) for s in spans])
        return _figures(examples)

    def augmented(self, views: tuple[str, ...]) -> Row:
        """WC-BiLSTM, contrastive, on SciCE."""
        name = " ".join(["augmented", *views])
        train = self._training_corpus("SciCE", TABLE)
        settings = self._settings({}, "contrastive", "frozen", TABLE)
        return self._train(name, settings, "SciCE", train, self._contrast(name, settings, train, views))

    def _training_corpus(self, name: str, *groups: str) -> Corpus:
        step = max(self.budget.every_nth.get(group, 1) for group in (name, *groups))
        return corpora.claims(self.workspace, name, "train", step)

    def _settings(self, variant: Block, *groups: str) -> Block:
        settings = self._common | variant
        for group in ("all", *groups):
            settings |= self.budget.overrides.get(group, {})
        return settings

    def _contrast(self, name: str, settings: Block, corpus: Corpus, views: tuple[str, ...]) -> Row:
        cache = {"cache": str(self.workspace.run("distiller", "translations.jsonl"))}
        blocks = [variants.AUGMENTERS[view] | (cache if view == "translation" else {}) for view in views]
        return self._pretrain(name, settings | variants.augmentation(blocks), corpus, blocks)

    def _pretrain(self, name: str, settings: Block, corpus: Corpus, augmenters: Iterable[Block] = ()) -> Row:
        settings = {key: value for key, value in settings.items() if not key.startswith("training.")}
        settings["paths.pretrain"] = corpus.path

        def measure(folder: Path) -> Row:
            for block in augmenters:
                _prepare_augmenter(block, corpus.texts)
            began = time.process_time()
            weights = runner.pretrain(self.config, folder, copy.deepcopy(settings), gpu_id=self.workspace.gpu_id)
            return {"seconds": time.process_time() - began, "weights": str(weights), "sentences": len(corpus.texts)}

        return self._remembered(f"{name} first stage", settings, measure)

    def _train(self, name: str, settings: Block, corpus: str, train: Corpus, first: Row | None) -> Row:
        dev = self.corpora[corpus, "dev"]
        paths = {"paths.train": train.path, "paths.dev": dev.path, "paths.init_tok2vec": first and first["weights"]}
        settings = settings | paths

        def measure(folder: Path) -> Row:
            encoding_seconds = self._encode_once(settings, train)
            began = time.process_time()
            nlp = runner.train(self.config, folder, copy.deepcopy(settings), gpu_id=self.workspace.gpu_id)
            seconds = time.process_time() - began + encoding_seconds
            return self._score(nlp, corpus) | {
                "seconds": seconds,
                "dev_claim_f": nlp.meta["performance"]["claim_f"],
                "pipeline": str(folder / "model-best"),
                "sentences": len(train.texts),
            }

        return self._remembered(name, settings, measure) | {"first_stage": first}

    def _encode_once(self, settings: Block, corpus: Corpus) -> float:
        """A frozen transformer reads a corpus once for all rows, and each of them is charged for it."""
        if settings.get(f"{MODEL}.encoder.tune", True):
            return 0.0
        if corpus.path not in self._encoding_seconds:
            config = runner.load_config(self.config, copy.deepcopy(settings))
            encoder = registry.resolve({"encoder": spacy.util.dot_to_object(config, f"{MODEL}.encoder")})["encoder"]
            began = time.process_time()
            encoder.initialize().predict(corpus.texts)
            self._encoding_seconds[corpus.path] = time.process_time() - began
        return self._encoding_seconds[corpus.path]

    def _remembered(self, name: str, settings: Block, measure: Callable[[Path], Row]) -> Row:
        name, key = name.lower().replace(" ", "-"), (self.config.read_text("utf-8"), settings)
        folder = self.workspace.run("distiller", f"{name}-{corpora.digest(key)}")
        return runner.remembered(self.workspace.run("distiller", "rows"), name, key, partial(measure, folder))

    def _score(self, nlp: Language, corpus: str) -> Row:
        examples = self._tests[corpus]
        docs = nlp.pipe(example.predicted for example in examples)
        return _figures([Example(doc, example.reference) for doc, example in zip(docs, examples, strict=True)])


def _prepare_augmenter(block: Block, texts: list[str]) -> None:
    """Do the work that an augmenter caches, so that no row's time depends on which row came first."""
    augment = registry.resolve({"augment": block})["augment"]
    if isinstance(augment, RoundTrip | WordNetSynonyms):
        augment.prepare(texts)


def _figures(examples: list[Example]) -> Row:
    """The scores, and for each abstract its true claims found, false claims, missed claims and sentences."""
    counts = []
    for example in examples:
        gold, _, chosen = outcomes([example])
        claims = class_score(gold, chosen)
        counts.append((claims.tp, claims.fp, claims.fn, len(gold)))
    return score_claims(examples) | {"abstracts": counts}
