"""Mistakes in where an Explorer walks, and when it stops."""
