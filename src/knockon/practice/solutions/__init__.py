"""A stand-alone solution for each problem, which uses only the standard library. `practice solution` prints it."""
