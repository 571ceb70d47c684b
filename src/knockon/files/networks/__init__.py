"""Network files, told apart by their content."""
