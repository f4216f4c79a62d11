"""ClaimDistiller's results: python scripts/distiller.py reproduce"""

from spacy_claims.training.distiller.steps import reproduce, reproduce_in_full
from spacy_claims.training.steps import run_steps

if __name__ == "__main__":
    run_steps(reproduce, reproduce_in_full)
