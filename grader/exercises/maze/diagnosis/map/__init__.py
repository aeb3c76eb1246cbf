"""Mistakes in the returned map."""
