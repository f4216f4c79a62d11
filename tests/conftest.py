import os
from pathlib import Path

import pytest
import spacy
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=50, database=None)
settings.load_profile("seeded")


@pytest.fixture
def nlp():
    return spacy.blank("en")


@pytest.fixture
def read(nlp):
    from spacy_claims import PaperReader

    return PaperReader(nlp)


@pytest.fixture(scope="session")
def root():
    """The checkout."""
    return Path(__file__).parent.parent


@pytest.fixture(scope="session")
def public_data():
    folder = os.environ.get("SPACY_CLAIMS_DATA")
    if not folder:
        pytest.skip("SPACY_CLAIMS_DATA does not name a folder of the public corpora")
    return Path(folder)


@pytest.fixture(scope="session")
def tiny_encoder(tmp_path_factory):
    """The folder of an untrained six-layer BERT of width 16."""
    from spacy_claims.training.tiny_encoder import write_tiny_encoder

    return str(write_tiny_encoder(tmp_path_factory.mktemp("encoder")))
