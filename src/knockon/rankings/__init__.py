"""The ranks that a set of results allows."""
