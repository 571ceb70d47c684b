"""Trees and forests, and what stands on the paths from their roots."""
