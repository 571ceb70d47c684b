"""Threads, Dask, random streams and stopping. Nothing here knows about networks."""
