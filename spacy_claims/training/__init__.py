"""Corpora, recipes and experiments. Nothing on the way from a file to a result imports this package."""
