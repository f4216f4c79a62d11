"""The linker's networks: `candidates` propose sentences for each citance, and a `scorer` rates the pairs."""
