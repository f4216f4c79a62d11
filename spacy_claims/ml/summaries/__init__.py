"""Networks that score the sentences of a paper for its summary."""
