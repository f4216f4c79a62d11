from spacy_claims.training.claims.corpus import prepare
from spacy_claims.training.claims.evaluation import adapt, evaluate
from spacy_claims.training.claims.recipe import ablate, pretrain, train
from spacy_claims.training.claims.review import review
from spacy_claims.training.steps import run_steps

if __name__ == "__main__":
    run_steps(prepare, pretrain, train, evaluate, ablate, review, adapt)
