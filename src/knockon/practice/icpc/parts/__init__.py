"""Files that go into a problem package as they are. The scripts use only the standard library."""
