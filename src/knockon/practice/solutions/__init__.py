"""Stand-alone solutions, which `practice solution` prints. They use only the standard library."""
