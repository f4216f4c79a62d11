"""The networks of ClaimDistiller (Wei, Hoque, Wu and Li 2023), and its two baselines."""
