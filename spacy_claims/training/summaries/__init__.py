"""Labels, corpora and experiments of the summariser."""
