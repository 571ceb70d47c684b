"""The names of nodes, their ids, and names that are nearly alike."""
