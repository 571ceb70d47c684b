"""Compiled loops over flat arrays.

A kernel fills arrays that its caller allocated, with the GIL released. The fast build checks no bounds:
each docstring states what the caller must have validated.
"""
