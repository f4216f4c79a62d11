"""The claim classifier's networks, what they read and what they learn from."""
