"""The three components and their scorers. `factories` registers them without importing them."""
