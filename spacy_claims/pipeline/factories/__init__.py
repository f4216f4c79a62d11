"""spaCy loads these at the first `spacy.blank()` of every program, so each imports its component only when called."""
