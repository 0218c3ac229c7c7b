"""Finding and reading scenario files."""
