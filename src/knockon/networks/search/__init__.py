"""Searches for seeds and blockers."""
