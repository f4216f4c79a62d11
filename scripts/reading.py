from spacy_claims.training.reading import evaluate
from spacy_claims.training.steps import run_steps

if __name__ == "__main__":
    run_steps(evaluate)
