"""Registered architectures and losses. Nothing here knows about files."""
