"""Whom to tell first, and whom to block. schedule.py says how a search goes, and is the place to start reading."""
