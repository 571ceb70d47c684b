"""Contest answers in plain words. Each story runs the real-data engine on the input, and retells its result."""
