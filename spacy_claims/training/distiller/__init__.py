"""The experiments of ClaimDistiller (Wei, Hoque, Wu and Li 2023)."""
