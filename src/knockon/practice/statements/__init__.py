"""Our own wording of the problems. Each has a LaTeX file for each language, which is what a package needs."""
