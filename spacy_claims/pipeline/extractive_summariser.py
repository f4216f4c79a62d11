"""A paper in a few of its own sentences."""

from collections.abc import Callable, Iterable, Sequence
from itertools import islice
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

import numpy
from spacy.tokens import Doc
from spacy.training import Example, validate_examples
from spacy.vocab import Vocab
from thinc.api import Model, Optimizer, set_dropout_rate

from .. import store
from ..ml.summaries.source import Candidates, Source
from ..ml.summaries.terms import terms_of
from ..sentences import set_boundaries
from .base import PresetPipe
from .summary_evidence import reasons
from .summary_selection import Chances, Selector
from .third_person import to_third_person

_INITIAL_PAPERS = 200
_EVIDENCE = ("roles", "sections", "citances", "claims", "links")

# Reading a paper costs more than a step of the presets' network, so training does it once per example.
_sources: WeakKeyDictionary[Doc, tuple[Any, Source]] = WeakKeyDictionary()


class Summary(NamedTuple):
    rows: list[tuple[int, int, float, list[str]]]
    text: str


class ExtractiveSummariser(PresetPipe):
    """`model` scores the `candidates`, and `selector` chooses among them. After Zerva et al. (2020).

    A model reads one Source. It gives a logit per candidate, and learns from oracle labels; or, if its
    `scores_terms` attribute is set, a logit per term, and learns from the written summaries themselves.
    """

    factory = "extractive_summariser"

    def __init__(
        self,
        vocab: Vocab,
        name: str = "extractive_summariser",
        *,
        model: Model | None,
        preset: str,
        candidates: Candidates,
        selector: Selector,
        max_words: int,
        third_person: bool,
        scorer: Callable[..., Any] | None,
    ) -> None:
        if max_words < 1:
            raise ValueError(f"max_words must be at least 1, not {max_words}.")
        super().__init__(vocab, name, model=model, preset=preset, scorer=scorer)
        self.candidates = candidates
        self.selector = selector
        self.max_words = max_words
        self.third_person = third_person

    def predict(self, docs: Iterable[Doc]) -> list[Summary]:
        sources = (Source(doc, self.candidates) for doc in docs)
        return [self.summarise(source, self.chances(source)) for source in sources]

    def chances(self, source: Source) -> Chances:
        if not source.candidates:
            return {}
        model = self.load().model
        chances = model.ops.to_numpy(model.ops.sigmoid(model.predict(source)))
        lengths = [len(source.sentences[i].terms) if self._scores_terms else 1 for i in source.candidates]
        return dict(zip(source.candidates, numpy.split(chances, numpy.cumsum(lengths)[:-1]), strict=True))

    def summarise(self, source: Source, chances: Chances) -> Summary:
        chosen = self.selector(source, chances, self.max_words)
        why = {i: reasons(source, i, chosen) for i in chosen}
        rows = [
            (sentence.start, sentence.end, float(chances[i].mean()) if i in chances else 0.0, why.get(i, []))
            for i, sentence in enumerate(source.sentences)
        ]
        texts = [source.sentences[i].text for i in chosen]
        return Summary(rows, " ".join(map(to_third_person, texts) if self.third_person else texts))

    def set_annotations(self, docs: Iterable[Doc], summaries: Iterable[Summary]) -> None:
        for doc, summary in zip(docs, summaries, strict=True):
            set_boundaries(doc)
            store.put(doc, "summary", summary.rows)
            store.put(doc, "summary_text", summary.text)

    def initialize_model(self, get_examples: Callable[[], Iterable[Example]]) -> None:
        examples = list(islice(get_examples(), _INITIAL_PAPERS))
        self.model.initialize(X=[self._training_source(example) for example in examples])

    def update(
        self,
        examples: Iterable[Example],
        *,
        drop: float = 0.0,
        sgd: Optimizer | None = None,
        losses: dict[str, float] | None = None,
    ) -> dict[str, float]:
        """Papers go through one at a time, so memory does not grow with the batch."""
        examples = list(examples)
        validate_examples(examples, "ExtractiveSummariser.update")
        losses = {} if losses is None else losses
        losses.setdefault(self.name, 0.0)
        set_dropout_rate(self.load().model, drop)
        for example in examples:
            if _written(example) and (source := self._training_source(example)).candidates:
                logits, backprop = self.model.begin_update(source)
                loss, gradient = self.get_loss([example], [logits])
                backprop(gradient[0] / len(examples))
                losses[self.name] += loss
        if sgd not in (None, False):
            self.finish_update(sgd)
        return losses

    def get_loss(self, examples: Iterable[Example], scores: Sequence[Any]) -> tuple[float, list[Any]]:
        """Binary cross-entropy, in which every paper weighs the same."""
        ops, loss, gradients = self.model.ops, 0.0, []
        for example, logits in zip(examples, scores, strict=True):
            truths = ops.asarray(self._truths(example), dtype="float32")
            loss += float((ops.xp.logaddexp(0, logits) - truths * logits).mean())
            gradients.append((ops.sigmoid(logits) - truths) / truths.size)
        return loss, gradients

    @property
    def _scores_terms(self) -> bool:
        return bool(self.model.attrs.get("scores_terms"))

    def _truths(self, example: Example) -> Any:
        source = self._training_source(example)
        if self._scores_terms:
            terms = source.terms(source.candidates)
            return numpy.mean([numpy.isin(terms, terms_of(summary)) for summary in _written(example)], axis=0)
        oracle = {start for start, _ in store.get(example.reference, "oracle", key=store.GOLD_KEY)}
        return numpy.array([[float(source.sentences[i].start in oracle)] for i in source.candidates])

    def _training_source(self, example: Example) -> Source:
        doc, key = example.predicted, example.reference  # spaCy copies the predicted Doc for every step
        inputs = (self.candidates, [store.get(doc, field) for field in _EVIDENCE])
        if key not in _sources or _sources[key][0] != inputs:
            _sources[key] = inputs, Source(doc, self.candidates)
        return _sources[key][1]


def _written(example: Example) -> Sequence[str]:
    return store.get(example.reference, "summaries", key=store.GOLD_KEY)
