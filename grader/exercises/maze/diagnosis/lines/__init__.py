"""Finds the lines of a slip, from traced runs of the hand-in."""
