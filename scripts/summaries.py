"""The summariser's steps: python scripts/summaries.py prepare train evaluate"""

from spacy_claims.training.steps import run_steps
from spacy_claims.training.summaries.recipe import evaluate, prepare, train
from spacy_claims.training.summaries.reproduction import reproduce, reproduce_in_full

if __name__ == "__main__":
    run_steps(prepare, train, evaluate, reproduce, reproduce_in_full)
