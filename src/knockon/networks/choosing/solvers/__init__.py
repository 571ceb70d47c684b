"""One module for each method of search. Its class is a dataclass, whose fields are the numbers that tune it."""
