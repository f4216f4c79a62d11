"""How the claim classifier's presets are made."""
