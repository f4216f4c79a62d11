from spacy_claims.training.assets import fetch, parse
from spacy_claims.training.benchmark import benchmark
from spacy_claims.training.release import assemble, bundle
from spacy_claims.training.steps import run_steps

if __name__ == "__main__":
    run_steps(fetch, parse, assemble, bundle, benchmark)
