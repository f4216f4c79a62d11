"""The presets' training data: annotated papers, SciFact's abstracts, SciCite's citances, and mismatches."""

import random
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import spacy
import srsly
from spacy.language import Language
from spacy.tokens import Doc
from spacy.util import minibatch

from ... import store
from ...assembly import make_doc, paper_from_sections
from ...ml.links.terms import count_words
from ...sentences import sentences
from ..corpus import make_example, write_docs
from ..scisumm import read_topics, topic_doc
from ..workspace import Workspace
from .labels import add_gold_link

Evidence = dict[str, list[tuple[str, frozenset[int]]]]  # by abstract: (claim, the numbers of its sentences)

_INTENTS = 1500  # enough for the words of other fields, without drowning the 753 citances that have all five facets
_MISMATCHES = 5  # for each paper


def prepare(workspace: Workspace) -> None:
    nlp, data = spacy.blank("en"), workspace.data
    abstracts = {
        str(record["doc_id"]): [" ".join(sentence.split()) for sentence in record["abstract"]]
        for record in srsly.read_jsonl(data / "scifact-scitance/scitance/corpus.jsonl")
    }
    training, test = read_scifact(data / "scifact-scitance", set(abstracts))
    intents = list(srsly.read_jsonl(data / "scicite/train.txt"))
    corpora = {
        "papers": (topic_doc(nlp, topic) for topic in read_topics(data, "annotated")),
        "test-papers": (topic_doc(nlp, topic) for topic in read_topics(data, "test")),
        "abstracts": _abstract_docs(nlp, abstracts, training),
        "test-abstracts": _abstract_docs(nlp, abstracts, test),
        "intents": _intent_docs(nlp, intents),
    }
    for name, docs in corpora.items():
        write_docs(docs, workspace.corpus("links", name))
    # No labelled paper is counted, or its words would look commoner in training than a new paper's do.
    prose = [s.text for topic in read_topics(data, "scisummnet", limit=300) for _, body in topic.sections for s in body]
    srsly.write_json(word_counts(workspace), count_words([*prose[::5], *(record["text"] for record in intents)]))


def word_counts(workspace: Workspace) -> Path:
    return workspace.corpus("links", "word-counts").with_suffix(".json")


def read_scifact(folder: Path, at_hand: set[str]) -> tuple[Evidence, Evidence]:
    """Training and test claims. No abstract that is evidence for a test claim is trained on.

    SCitance has real citances of these abstracts, but marks no sentence: one takes its abstract's evidence
    where all the claims agree on that. Its contradicting citances are left out, since a program wrote them.
    """
    training: Evidence = defaultdict(list)
    test: Evidence = defaultdict(list)
    for name, claims in (("dev", test), ("train", training)):
        for record in srsly.read_jsonl(folder / f"scifact/claims_{name}.jsonl"):
            for paper, groups in record["evidence"].items():
                if paper in at_hand and (claims is test or paper not in test):
                    claims[paper].append((record["claim"], frozenset(i for g in groups for i in g["sentences"])))
    for record in srsly.read_jsonl(folder / "scitance/train.jsonl"):
        for paper, (verdict, *_) in record["evidence"].items():
            agreed = {cited for _, cited in training.get(paper, ())}
            if verdict["label"] == "SUPPORT" and len(agreed) == 1:
                training[paper].append((record["claim"], agreed.pop()))
    return training, test


def _abstract_docs(nlp: Language, abstracts: dict[str, list[str]], evidence: Evidence) -> Iterator[Doc]:
    """Each abstract has its claims, which count as results, and as many claims about other abstracts."""
    draw = random.Random(0)
    for name, claims in evidence.items():
        paper = paper_from_sections(None, [("Abstract", abstracts[name])])
        paper.id = name
        doc = make_doc(nlp, paper)
        _, *spans = sentences(doc)
        own = dict(claims)
        for claim, cited in own.items():
            add_gold_link(doc, claim, [spans[i] for i in cited], ["result"])
        others = [claim for rows in evidence.values() for claim, _ in rows if claim not in own]
        for claim in draw.sample(others, min(len(own), len(others))):
            add_gold_link(doc, claim, [])
        yield doc


def _intent_docs(nlp: Language, intents: list[dict[str, Any]]) -> Iterator[Doc]:
    """Citances without their papers, which only teach facets. "Background" is no facet."""
    labelled = [record for record in intents if record["label"] in ("method", "result")]
    for batch in minibatch(random.Random(0).sample(labelled, min(_INTENTS, len(labelled))), 25):
        doc = nlp.make_doc("")
        for record in batch:
            add_gold_link(doc, " ".join(record["text"].split()), [], [record["label"]])
        yield doc


def mismatched(papers: Sequence[Doc], *, count: int = _MISMATCHES) -> Iterator[Doc]:
    """Each paper again, with citances that were made to other papers of the corpus."""
    draw = random.Random(0)
    citances = [[citance["text"] for citance in store.get(paper, "citances")] for paper in papers]
    for paper, own in zip(papers, citances, strict=True):
        twin = make_example(paper, withheld=["citances", "links"]).predicted
        others = [text for texts in citances for text in texts if text not in own]
        for text in draw.sample(others, min(count, len(others))):
            add_gold_link(twin, text, [])
        yield twin
