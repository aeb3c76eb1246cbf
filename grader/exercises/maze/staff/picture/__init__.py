"""Mazes whose solution shows a picture."""
