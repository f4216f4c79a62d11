"""The parts of a linker, put together."""

from collections.abc import Callable
from typing import Any, NamedTuple

from spacy.util import registry
from thinc.api import Model

from .search import Search, Shortlist


class Ratings(NamedTuple):
    shortlists: list[Shortlist]
    logits: Any  # the log-odds of each pick of each shortlist, in one row


@registry.architectures("spacy_claims.Linker.v1")
def build_linker(*, candidates: Model, scorer: Model, facets: Model | None = None) -> Model[list[Search], Ratings]:
    """`facets` reads the sentences that come out best, so the component calls it afterwards."""
    refs = {"candidates": candidates, "scorer": scorer, "facets": facets}
    return Model("linker", _forward, init=_initialize, layers=list(filter(None, refs.values())), refs=refs)


def _initialize(model: Model, X: list[Search] | None = None, Y: Any = None) -> None:
    candidates, *readers = model.layers
    shortlists = candidates.initialize(X=X).predict(X or [])
    for layer in readers:
        layer.initialize(X=[shortlist for shortlist in shortlists if shortlist.picks.size])


def _forward(model: Model, searches: list[Search], is_train: bool) -> tuple[Ratings, Callable[[Any], Any]]:
    shortlists = model.get_ref("candidates").predict(searches)
    if paired := [shortlist for shortlist in shortlists if shortlist.picks.size]:
        logits, backprop = model.get_ref("scorer")(paired, is_train)
        return Ratings(shortlists, logits), backprop
    return Ratings(shortlists, model.ops.alloc1f(0)), lambda _: []
