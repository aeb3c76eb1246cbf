"""Turns the automatic score and people's decisions into points."""
