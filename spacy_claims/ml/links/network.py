"""The parts of a linker, put together."""

from collections.abc import Callable
from typing import Any, NamedTuple

from spacy.util import registry
from thinc.api import Model

from .search import Search, Shortlist


class Ratings(NamedTuple):
    shortlists: list[Shortlist]
    pairs: Any  # the log-odds of each pick of each shortlist, in one row
    facets: Any  # the log-odds of each facet, a row for each citance; None if the linker has no such part


@registry.architectures("spacy_claims.Linker.v1")
def build_linker(*, candidates: Model, scorer: Model, facets: Model | None = None) -> Model[list[Search], Ratings]:
    refs = {"candidates": candidates, "scorer": scorer, "facets": facets}
    return Model("linker", _forward, init=_initialize, layers=list(filter(None, refs.values())), refs=refs)


def _initialize(model: Model, X: list[Search] | None = None, Y: Any = None) -> None:
    candidates, *readers = model.layers
    shortlists = candidates.initialize(X=X).predict(X or [])
    for layer in readers:
        layer.initialize(X=[shortlist for shortlist in shortlists if shortlist.picks.size])


def _forward(model: Model, searches: list[Search], is_train: bool) -> tuple[Ratings, Callable[[Any], Any]]:
    shortlists = model.get_ref("candidates").predict(searches)
    pairs, facets, backprops = model.ops.alloc1f(0), None, {}
    if paired := [shortlist for shortlist in shortlists if shortlist.picks.size]:
        pairs, backprops["pairs"] = model.get_ref("scorer")(paired, is_train)
    if model.has_ref("facets") and any(search.queries for search in searches):
        facets, backprops["facets"] = model.get_ref("facets")(shortlists, is_train)

    def backprop(gradient: Ratings) -> list[Any]:
        for name, callback in backprops.items():
            callback(getattr(gradient, name))
        return []

    return Ratings(shortlists, pairs, facets), backprop
