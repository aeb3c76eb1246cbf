"""Finds hand-ins that look alike. Its results are leads for a person and never touch a score."""
