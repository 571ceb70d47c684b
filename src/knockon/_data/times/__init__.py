"""The one reader of times, which is `read_times` in reading.py, and what it takes and gives."""
