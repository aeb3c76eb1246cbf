"""Grading a whole class: in parallel, incrementally, and safe from crashes."""
