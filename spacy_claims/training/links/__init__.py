"""Corpora, recipes and experiments of the cited span linker."""
