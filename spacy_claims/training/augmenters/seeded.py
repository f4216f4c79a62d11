"""What makes an edit repeatable, and the ways to combine augmenters."""

import random
from collections import Counter
from collections.abc import Callable, Sequence

from spacy.util import registry

Augment = Callable[[str], str]


class Seeded:
    """Each call gives another variant. The nth variant of a text depends on the seed, and not on other texts."""

    def __init__(self, edit: Callable[[str, random.Random], str], seed: int) -> None:
        self._edit, self._seed = edit, seed
        self._calls: Counter[str] = Counter()

    def __call__(self, text: str) -> str:
        self._calls[text] += 1
        return self._edit(text, random.Random(f"{self._seed} {self._calls[text]} {text}"))


class _InTurn:
    def __init__(self, augmenters: Sequence[Augment], *, keep: bool) -> None:
        self._augmenters, self._keep = augmenters, keep
        self._calls: Counter[str] = Counter()
        self._kept: dict[tuple[str, int], str] = {}

    def __call__(self, text: str) -> str:
        turn = self._calls[text] % len(self._augmenters)
        self._calls[text] += 1
        variant = self._kept.get((text, turn)) or self._augmenters[turn](text)
        if self._keep:
            self._kept[text, turn] = variant
        return variant


@registry.misc("spacy_claims.AugmenterPair.v1")
def create_pair(*, first: Augment, second: Augment) -> Augment:
    """The two take turns on each text, so that its two views come one from each."""
    return _InTurn([first, second], keep=False)


@registry.misc("spacy_claims.FixedVariants.v1")
def create_fixed_variants(*, augment: Augment, variants: int = 2) -> Augment:
    """Augment each text so many times and then repeat those, like a data set that was augmented before training."""
    if variants < 1:
        raise ValueError(f"variants must be at least 1, not {variants}.")
    return _InTurn([augment] * variants, keep=True)
