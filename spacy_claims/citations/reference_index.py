"""Which entry of a paper's own reference list some names and a year point at."""

import re
from collections import defaultdict
from collections.abc import Sequence

from rapidfuzz import process
from rapidfuzz.distance import OSA

from ..paper import Reference
from .keys import fold, name_key, same_name, without_particles, words

Date = tuple[int | None, str | None]  # 2004a is (2004, "a"), and "in press" has no year
_EXACT = 20  # outweighs any number of names in the right place


class ReferenceIndex:
    def __init__(self, references: Sequence[Reference]) -> None:
        self.uncited: set[int | None] = set(range(len(references)))
        self._references = references
        self._authors = [[name_key(author) for author in reference.authors] for reference in references]
        self._by_name: dict[str, list[int]] = defaultdict(list)
        self._by_opening_word: dict[str, list[int]] = defaultdict(list)
        for position, reference in enumerate(references):
            for key in _first_author_keys(reference):
                self._by_name[key].append(position)
            for word in set(words(reference.text[:40])[:3]):
                self._by_opening_word[word].append(position)
        self._names = list(self._by_name)

    def find(self, authors: list[str], has_others: bool, date: Date) -> int | None:
        """None unless one entry fits better than any other."""
        year, letter = date
        for name in self._spellings(fold(without_particles(authors[0]))):
            dated = [at for at in self._by_name.get(name, ()) if self._references[at].year == year]
            if fits := {at: fit for at in dated if (fit := self._fit(at, authors, has_others))}:
                return self._choose(fits, letter)
        return None

    def find_despite_slips(self, authors: list[str], has_others: bool, date: Date) -> int | None:
        """A year that is one out, or names in the other order. That is likely only of an entry that nothing cites."""
        (year, letter), name = date, fold(without_particles(authors[0]))
        misdated = [at for at in self._by_name.get(name, ()) if _is_near(self._references[at].year, year)]
        turned = [at for at in self._by_opening_word.get(name, ()) if self._references[at].year == year]
        fits = {at: self._fit(at, authors, has_others) for at in turned + misdated if at in self.uncited}
        fits = {at: fit + (at in turned) for at, fit in fits.items() if fit >= _EXACT}
        return self._choose(fits, letter)

    def _spellings(self, name: str) -> list[str]:
        slips = 0 if len(name) < 6 else 1 if len(name) < 9 else 2  # Zhang is not Chang
        if not slips or name in self._by_name:
            return [name]
        return [key for key, *_ in process.extract(name, self._names, scorer=OSA.distance, score_cutoff=slips)]

    def _fit(self, position: int, authors: list[str], has_others: bool) -> int:
        """0 where the entry names other authors, and from _EXACT up where it has as many as are cited."""
        listed, text = self._authors[position], self._references[position].text
        cited = [name_key(author) for author in authors[1:]]
        if cited and listed and not (len(listed) == 1 and "et al" in text):
            is_listed = any(same_name(cited[0], key) for key in listed[1:])
            if not is_listed and cited[0] not in words(text[:200]):
                return 0
        in_place = sum(same_name(*pair) for pair in zip(cited, listed[1:], strict=False))
        is_as_many = len(listed) > 2 or "et al" in text if has_others else len(listed) == len(authors)
        return (_EXACT if is_as_many else 1) + in_place

    def _choose(self, fits: dict[int, int], letter: str | None) -> int | None:
        letters = {at: _letter(self._references[at]) for at in fits}
        if letter and letter in letters.values():
            fits = {at: fit for at, fit in fits.items() if letters[at] == letter}
        elif letter or None in letters.values():
            fits = {at: fit for at, fit in fits.items() if not letters[at]}
        best = [at for at, fit in fits.items() if fit == max(fits.values())]
        if letter and len(best) > 1:  # the letters follow the order of the list, even where it does not print them
            best = best[ord(letter) - ord("a") :][:1]
        return best[0] if len(best) == 1 else None


def _first_author_keys(reference: Reference) -> set[str]:
    if not reference.authors:
        return {word for word in words(reference.text[:40])[:3] if len(word) > 2 and word.isalpha()}
    family = reference.authors[0]
    keys = {name_key(family), fold(family), fold(without_particles(family))}
    keys |= {fold(word) for word in re.split("[ -]", without_particles(family)) if word[:1].isupper()}
    capitals = re.findall(r"\b[A-Z]", family)
    return (keys | {"".join(capitals).lower()} if len(capitals) > 2 else keys) - {""}  # WHO


def _letter(reference: Reference) -> str | None:
    match = re.search(r"\d{4}([a-z])\b", reference.label or "")
    return match[1] if match else None


def _is_near(listed: int | None, cited: int | None) -> bool:
    return listed is None or cited is None or abs(listed - cited) == 1
