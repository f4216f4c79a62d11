"""The presets' training, development and test sets."""

import random

import spacy

from ..corpus import write_docs
from ..scisumm import read_topics
from ..workspace import Workspace
from . import sources, weak

# Of each kind of model-labelled text, `accurate` learns from this many pieces: it reads a hundred times slower.
_WEAK_FOR_ACCURATE = 500


def prepare(workspace: Workspace) -> None:
    data, nlp, draw = workspace.data, spacy.blank("en"), random.Random(0)
    abstracts = sources.scice(data, "train") + sources.sciark(data, "train")
    paragraphs = list(sources.scidt(data, "train"))
    held_out = len(paragraphs) // 6  # a run of them, since neighbouring paragraphs come from one paper
    teacher = weak.Teacher(abstracts)
    model_labelled = [
        list(weak.from_discourse(teacher, list(sources.structured_abstracts(data)))),
        list(weak.from_discourse(teacher, list(sources.csabstruct(data, "train")))),
        list(weak.from_restatements(teacher, read_topics(data, "scisummnet"))),
    ]
    for kind in model_labelled:
        draw.shuffle(kind)
    splits = {
        "train/core/people": abstracts + paragraphs[held_out:],
        "train/core/model": [text for kind in model_labelled for text in kind[:_WEAK_FOR_ACCURATE]],
        "train/more": [text for kind in model_labelled for text in kind[_WEAK_FOR_ACCURATE:]],
        "dev/scice": sources.scice(data, "dev"),
        "dev/sciark": sources.sciark(data, "dev"),
        "dev/scidt": paragraphs[:held_out],
        "test/scice": sources.scice(data, "test"),
        "test/sciark": sources.sciark(data, "test"),
        "test/abstrct": sources.abstrct(data, "test"),
        "test/scidt": list(sources.scidt(data, "test")),
    }
    for name, texts in splits.items():
        draw.shuffle(texts)  # `spacy pretrain` takes them in order
        write_docs((text.to_doc(nlp) for text in texts), workspace.corpus("claims", name))
        print(f"claims/{name}: {len(texts)} texts, {sum(len(text.sentences) for text in texts)} sentences")
