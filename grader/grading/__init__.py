"""Grading one hand-in: data in, data out."""
