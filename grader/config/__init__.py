"""The assignment's settings, read from grade.toml."""
