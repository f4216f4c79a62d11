"""Which sentences a summary may be made of."""

import re
from collections.abc import Sequence
from functools import partial
from typing import Literal

from spacy.util import registry

from ..ml.summaries.source import STOP_TERMS, Candidates, Sentence

FEW_SENTENCES = 2  # a text this short is its own summary

_OPENS = re.compile(r"""["'“‘]?(?:[^\W_a-z]|[a-z]{1,3}-?[A-Z\d])""")
_CLOSES = re.compile(r"""[.!?]["'”’)\]]{0,2}(?: ?\[?\d[\d,–\- \[\]]*)?$""")
_BROKEN_OFF = re.compile(r"(?:\b(?:et al|e\.g|i\.e|cf|vs|Figs?|Eqs?|the|of|and|an?|in|to|by|with)|[:,;]) ?\.$")
_PLAIN_WORD = re.compile(r"""["'“‘(\[]*(?:[^\W\d_]{2}[\w'’/‐–-]*+|[aAI])["'”’)\].,;:!?\d]*""")
_BRACKETS = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
_MATHS = re.compile(r"[=<>^_{}|\\∑∏∫∂∇∈∉⊂⊆∪∩∧∨∀∃→←↔⇒≡≤≥√∞⊗⊕\ufffd\ue000-\uf8ff]")
# These two read lower-cased text. Opening with a literal space makes the search several times as fast as \b.
_BOILERPLATE = re.compile(
    r" (?:\S+@\w|©|copyright\b.{0,12}\d{4}|all rights reserved|creative commons|open access article|doi:"
    r"|(?:key ?words?|index terms|funding|trial registration) ?[:—]"
    r"|acknowledge?ments? |corresponding author|we (?:would like to )?thank\b"
    r"|(?:work|research|study) (?:was|is|has been) (?:\w+ )?(?:funded|supported) (?:in part )?by)"
)
_POINTS_ELSEWHERE = re.compile(
    r" (?:(?:fig(?:ure)?s?|tables?|sections?|sect?|eq(?:uation|n)?s?|appendix|chapters?|theorem|lemma|algorithm)"
    r"\.? ?\(?(?:s?\d|[ivx]{1,4}\b|[b-f]\b)|§|(?:this|next|previous|following|last) (?:(?:sub)?section|table|figure)"
    r"|(?:rest|remainder) of (?:this|the) (?:paper|article)|(?:organi[sz]ed|structured) as follows"
    r"|(?:as follows|the following(?: \w+)?)\.$"
    r"|(?:described|shown|mentioned|discussed|given|the) (?:above|below|earlier|in the introduction)\b)"
)
# A caption or run-in heading that was read as body text: "Effect of shade on growth."
_NAMES_A_TOPIC = re.compile(r"(?:\w+ )?\w+(?:ion|sis|ment|son|ct|view|nce|ary|ple)s? (?:of|between) ")
_VERB = re.compile(r"\b(?:is|are|was|were|has|have|had|can|could|may|might|will|would|should|must|do|does|did|\w+ed)\b")
_LEANS = re.compile(
    r"(?:(?:[\w-]+ ){1,3}(?=th[ei]s)|(?:In|For|With|Given|Under) )?"
    r"(?i:this|these|those|such|that(?= is)|the (?:latter|former|same|other|second|third|resulting))\b"
    r"(?! (?:present )?(?:paper|article|study|work|report|review|thesis|dissertation|chapter|research|trial|survey"
    r"|letter|manuscript|contribution|meta-analysis|systematic review))"
    r"|(?:They|Their|Them|Its|He|She|His|Her|Another|But|And|Or|So|Yet|Thus|Hence|Therefore|Then|However|Instead"
    r"|Nevertheless|Nonetheless|Consequently|Accordingly|Otherwise|Conversely|Similarly|Likewise|Rather|Still|Indeed"
    r"|Again|Now|Lastly|For (?:example|instance)|On the (?:other hand|contrary)|Besides(?=,)"
    r"|(?:Second(?:ly)?|Third(?:ly)?|Next|(?:In|By) contrast|As a (?:result|consequence))(?=,)"
    r"|In (?:other words|particular|turn|fact)|Specifically|More (?:precisely|specifically)"
    r"|To do (?:this|so)|In doing so)\b"
    r"|It (?!(?:is|was|has been|remains) (?:\w+ ){1,3}(?:that|to|whether|how)\b)"
    r"|[^,]{1,40}, (?:however|therefore|for instance|for example|in turn|on the other hand|by contrast),"
    r"|[^,.]{1,25}, (?:this|these|such|they)\b(?! (?:paper|article|study|work))"
    r"|We (?:\w+ ){1,2}this (?:by|with|using|in|to|through)\b|.*, however\.$"
)


def leans(text: str) -> bool:
    """Whether a sentence needs the one before it: "This, however, ..."."""
    return bool(_LEANS.match(text))


def is_readable(sentence: Sentence) -> bool:
    """An abstract was written to stand alone, so its sentences may be longer and denser in figures."""
    text, in_abstract = sentence.text, sentence.role == "abstract"
    shortest, longest = (3, 120) if in_abstract else (6, 70)
    if not shortest <= sentence.words <= longest or _BOILERPLATE.search(f" {text.lower()}"):
        return False
    running = _BRACKETS.sub("", text)
    words = running.split()
    plain = sum(len(word) > 1 and word.isalpha() or bool(_PLAIN_WORD.fullmatch(word)) for word in words)
    if "://" in running or "www." in running:
        return False
    if in_abstract:
        return plain >= 0.5 * len(words) and len(_MATHS.findall(running)) <= 6
    capitalised = sum(word[0].isupper() for word in words)
    return (
        plain >= max(0.7 * len(words), 5)
        and capitalised <= 0.6 * len(words)
        and len(_MATHS.findall(running)) <= 1
        and not STOP_TERMS.isdisjoint(sentence.terms[:, 0].tolist())
        and running.count("(") == running.count(")")
        and bool(_CLOSES.search(text))
        and not _BROKEN_OFF.search(text, len(text) - 8)
        and not (_NAMES_A_TOPIC.match(text) and not _VERB.search(text))
        and not _POINTS_ELSEWHERE.search(f" {running.lower()}")
    )


@registry.misc("spacy_claims.ReadableSentences.v1")
def make_readable_sentences() -> Candidates:
    """The abstract and body, without fragments, table debris, formulae and boilerplate."""
    return readable_sentences


def readable_sentences(sentences: Sequence[Sentence]) -> list[int]:
    prose = [i for i, sentence in enumerate(sentences) if sentence.is_prose]
    if len(prose) <= FEW_SENTENCES:
        return prose
    # A small first letter marks a fragment, except in a text that has been lower-cased.
    opened = [i for i in prose if _OPENS.match(sentences[i].text)]
    return [i for i in (opened if 4 * len(opened) > len(prose) else prose) if is_readable(sentences[i])]


@registry.misc("spacy_claims.ZervaSentences.v1")
def make_zerva_sentences(
    *, source: Literal["full_text", "cited_spans"] = "full_text", min_tokens: int = 5, max_tokens: int = 45
) -> Candidates:
    """The two sources of Zerva et al. (2020): the whole paper, or its abstract and the sentences with a link."""
    return partial(_zerva_sentences, source == "cited_spans", min_tokens, max_tokens)


def _zerva_sentences(only_cited: bool, min_tokens: int, max_tokens: int, sentences: Sequence[Sentence]) -> list[int]:
    return [
        i
        for i, sentence in enumerate(sentences)
        if sentence.is_prose
        and min_tokens <= sentence.tokens <= max_tokens
        and (not only_cited or sentence.role == "abstract" or sentence.citances)
    ]
