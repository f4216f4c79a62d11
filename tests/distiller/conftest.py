import pytest

from spacy_claims.training.claims import sources
from spacy_claims.training.distiller.corpora import write_random_vectors


@pytest.fixture(scope="session")
def abstracts(root):
    return sources.scice(root / "assets/sample", "train")


@pytest.fixture(scope="session")
def vectors(abstracts, tmp_path_factory):
    texts = [text for abstract in abstracts for text in abstract.sentences]
    return str(write_random_vectors(texts, tmp_path_factory.mktemp("vectors")))
