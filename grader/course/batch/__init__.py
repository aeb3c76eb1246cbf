"""Grades a whole class into the store: in parallel, incrementally, and safe from crashes."""
