"""The step that writes the paper's results."""

from itertools import islice, product

import spacy
from spacy.language import Language
from spacy.training.pretrain import get_tok2vec_ref

from ...extensions import get_claims
from ..claims import sources
from ..runner import markdown_table
from ..workspace import Workspace
from . import tables
from .corpora import READERS
from .experiments import Experiments, Row
from .picture import draw_tsne
from .variants import BEST_ENCODER, PAPER, REGIMES, SAMPLE, SMALL, Budget

_OTHER_FIELD_ABSTRACTS = 30


def reproduce(workspace: Workspace) -> None:
    """Within a budget for one CPU core."""
    _reproduce(workspace, SAMPLE if workspace.is_sample else SMALL)


def reproduce_in_full(workspace: Workspace) -> None:
    """With the paper's settings, which call for a GPU."""
    _reproduce(workspace, SAMPLE if workspace.is_sample else PAPER)


def _reproduce(workspace: Workspace, budget: Budget) -> None:
    experiments = Experiments(workspace, budget)
    results = {corpus: _models(experiments, corpus) for corpus in READERS}
    augmented = {views: experiments.augmented(views) for views in budget.augmentations}
    plain, distiller = (results["SciCE"][f"{BEST_ENCODER}, {regime}"] for regime in ("scratch", "contrastive"))
    pipelines = {
        "Without the contrastive stage": spacy.load(plain["pipeline"]),
        "With the contrastive stage": (nlp := spacy.load(distiller["pipeline"])),
    }
    picture = workspace.result(f"claimdistiller-{budget.name}-tsne.png")
    encoders = {title: get_tok2vec_ref(one, one.config["pretraining"]) for title, one in pipelines.items()}
    draw_tsne(encoders, experiments.corpora["SciCE", "test"], picture)
    sections = {corpus: tables.models(rows) for corpus, rows in results.items()} | {
        "What the contrastive stage adds to claim F1": _gains(results, list(experiments.encoders)),
        f"Augmenters ({augmented[()]['sentences']:,} training sentences of SciCE)": tables.augmenters(augmented),
        "Errors per abstract": tables.errors(distiller),
        "t-SNE": f"![Sentence vectors of SciCE's test set]({picture.name})\n",
        "Claims found in computer science abstracts": _other_field(workspace, nlp),
    }
    page = workspace.result(f"claimdistiller-{budget.name}.md")
    body = "\n".join(f"## {title}\n\n{text}" for title, text in sections.items())
    page.write_text(f"# ClaimDistiller, with the {budget.name} budget\n\n{body}", "utf-8")
    print(f"The results are in {page}")


def _models(experiments: Experiments, corpus: str) -> dict[str, Row]:
    rows = {"Last sentence": experiments.last_sentence(corpus), "Cue phrases": experiments.cue_phrases(corpus)}
    rows["BiLSTM-CRF, transfer"] = experiments.crf(corpus)
    for encoder, regime in product(experiments.encoders, REGIMES):
        rows[f"{encoder}, {regime}"] = experiments.model(corpus, encoder, regime)
    return rows


def _gains(results: dict[str, dict[str, Row]], encoders: list[str]) -> str:
    cells = []
    for (corpus, rows), encoder in product(results.items(), encoders):
        gains = [tables.gain(rows[f"{encoder}, contrastive"], rows[f"{encoder}, {r}"]) for r in ("scratch", "transfer")]
        cells.append((corpus, encoder, *gains))
    return markdown_table(("Corpus", "Encoder", "Over scratch", "Over transfer"), cells)


def _other_field(workspace: Workspace, nlp: Language) -> str:
    """These abstracts have no claim labels, so the list is for reading."""
    abstracts = list(islice(sources.csabstruct(workspace.data, "test"), _OTHER_FIELD_ABSTRACTS))
    found = [claim.text for doc in nlp.pipe(a.to_doc(nlp) for a in abstracts) for claim in get_claims(doc)]
    total = sum(len(abstract.sentences) for abstract in abstracts)
    listed = "".join(f"{number}. {text}\n" for number, text in enumerate(found, start=1))
    return f"{len(found)} of the {total} sentences in {len(abstracts)} abstracts of CSAbstruct.\n\n{listed}"
