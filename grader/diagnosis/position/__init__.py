"""Mistakes in how an Explorer keeps track of its position and heading."""
