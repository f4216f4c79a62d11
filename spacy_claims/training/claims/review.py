"""Precision where there is no labelled corpus: on computer science abstracts, and on whole papers.

A language model read the default preset's claims, so the verdicts are model-labelled. They are kept by each
sentence's checksum, since the sentences are not ours to copy. Claims with no verdict yet are printed.
"""

import hashlib
from itertools import islice
from pathlib import Path

import srsly

from ...extensions import get_claims, get_section
from ...reader import PaperReader
from ..workspace import Workspace
from .recipe import FACTORY
from .sources import csabstruct

VERDICTS = Path("assets/model-labelled-claims.json")
_ABSTRACTS = (30, 60)  # the rules were written with the first thirty in view
_PAPERS = ("papermage.pdf", "arxiv-diversity.pdf", "elife-04407.jats.xml", "bmj-anaemia.pdf", "pmc5828200.jats.xml")


def review(workspace: Workspace) -> None:
    nlp, verdicts = workspace.pipeline("accurate", [FACTORY]), srsly.read_json(VERDICTS)
    samples = {
        "computer science abstracts": [a.to_doc(nlp) for a in islice(csabstruct(workspace.data, "dev"), *_ABSTRACTS)],
        "whole papers": list(PaperReader(nlp).pipe(workspace.data / "papers" / name for name in _PAPERS)),
    }
    figures = {}
    for name, docs in samples.items():
        claims, judged = [get_claims(doc) for doc in nlp.pipe(docs)], []
        for claim in (claim for own in claims for claim in own):
            key = hashlib.sha256(claim.text.encode()).hexdigest()[:8]
            if key in verdicts:
                judged.append(verdicts[key])
            else:
                print(key, get_section(claim), claim.text, sep="\t")
        counts = {"texts": len(docs), "texts with a claim": sum(map(bool, claims)), "claims": sum(map(len, claims))}
        figures[name] = counts | {"judged": len(judged), "precision": sum(judged) / len(judged) if judged else None}
    workspace.report("claims-review", figures)
