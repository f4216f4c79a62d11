"""The t-SNE picture of sentence vectors, with and without the contrastive stage."""

import random
from pathlib import Path

import numpy
from thinc.api import Model, to_numpy

from ...errors import import_extra
from .corpora import Corpus

_MAX_POINTS = 1000


def draw_tsne(encoders: dict[str, Model], corpus: Corpus, path: Path) -> None:
    """One panel for each encoder, of the same sentences."""
    manifold, figures = import_extra("sklearn.manifold", "plots"), import_extra("matplotlib.figure", "plots")
    labelled = list(zip(corpus.texts, (label for a in corpus.abstracts for label in a.labels), strict=True))
    texts, labels = zip(*random.Random(0).sample(labelled, min(len(labelled), _MAX_POINTS)), strict=True)
    is_claim = numpy.array([label.claim == 1 for label in labels])
    figure = figures.Figure(figsize=(4 * len(encoders), 4), layout="constrained")
    for column, (title, encoder) in enumerate(encoders.items(), start=1):
        tsne = manifold.TSNE(perplexity=min(30, len(texts) - 1), random_state=0)
        points = tsne.fit_transform(to_numpy(encoder.predict(list(texts))))
        axes = figure.add_subplot(1, len(encoders), column, title=title, xticks=[], yticks=[])
        axes.scatter(*points[~is_claim].T, s=8, linewidths=0, label="not a claim")
        axes.scatter(*points[is_claim].T, s=8, linewidths=0, label="claim")
    figure.legend(*axes.get_legend_handles_labels(), loc="outside lower center", ncols=2, markerscale=2, frameon=False)
    figure.savefig(path, dpi=90)
