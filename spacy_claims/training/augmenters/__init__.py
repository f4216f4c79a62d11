"""Seeded functions from a sentence to one of like meaning, for the contrastive stage or for any corpus."""
