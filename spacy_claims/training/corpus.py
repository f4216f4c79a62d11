"""Training Docs on disk, and the reader that turns them into Examples."""

import random
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc, DocBin
from spacy.training import Example
from spacy.training.corpus import walk_corpus
from spacy.util import registry

from .. import store

Augmenter = Callable[[Language, Example], Iterator[Example]]


def write_docs(docs: Iterable[Doc], path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    DocBin(attrs=["ORTH", "NORM", "SENT_START"], store_user_data=True, docs=docs).to_disk(path)


def read_docs(nlp: Language, path: Path) -> Iterator[Doc]:
    """The Docs of one `.spacy` file, or of all those in a folder."""
    if not path.exists():
        raise FileNotFoundError(f"There is no corpus at {path}.")
    for file in walk_corpus(path, ".spacy"):
        yield from DocBin(store_user_data=True).from_disk(file).get_docs(nlp.vocab)


def make_example(reference: Doc, *, withheld: Sequence[str] = ()) -> Example:
    """The predicted Doc gets the tokens, sentences and stored inputs, and none of the gold labels."""
    predicted = Doc(reference.vocab, [token.text for token in reference], [bool(t.whitespace_) for t in reference])
    attributes: Any = reference.to_array(["NORM", "SENT_START"])
    predicted.from_array(["NORM", "SENT_START"], attributes)
    if store.KEY in reference.user_data:
        inputs = reference.user_data[store.KEY]
        predicted.user_data[store.KEY] = {field: value for field, value in inputs.items() if field not in withheld}
    return Example(predicted, reference)


@registry.readers("spacy_claims.Corpus.v1")
def create_corpus(
    path: Path | None,
    *,
    limit: int = 0,
    withhold: dict[str, float] | None = None,
    augmenter: Augmenter | None = None,
    seed: int = 0,
) -> Callable[[Language], Iterator[Example]]:
    """Unlike `spacy.Corpus.v1`, this keeps the sentences, sections and citances that the components read.

    `withhold` gives, for fields of the store such as "claims", the share of Docs that go without them, so
    that a component also learns to work alone. `limit` draws a seeded sample of that many Docs.
    """

    def read(nlp: Language) -> Iterator[Example]:
        if path is None:
            raise ValueError("The corpus has no path. Set it with --paths.train and --paths.dev.")
        draw = random.Random(seed)
        docs = list(read_docs(nlp, Path(path)))
        for doc in draw.sample(docs, limit) if 0 < limit < len(docs) else docs:
            withheld = [field for field, share in (withhold or {}).items() if draw.random() < share]
            example = make_example(doc, withheld=withheld)
            yield from augmenter(nlp, example) if augmenter else [example]

    return read
