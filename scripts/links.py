from spacy_claims.training.links.corpus import prepare
from spacy_claims.training.links.evaluation import ablate, evaluate
from spacy_claims.training.links.recipe import train
from spacy_claims.training.links.reproduction import reproduce, reproduce_in_full
from spacy_claims.training.steps import run_steps

if __name__ == "__main__":
    run_steps(prepare, train, evaluate, ablate, reproduce, reproduce_in_full)
