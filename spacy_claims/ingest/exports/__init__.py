"""Exports of bibliographic databases and reference managers: many records, each a title and an abstract."""
