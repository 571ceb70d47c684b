"""The cells of benchmarks/choices.py, and the plain methods that knockon is scored beside."""
