"""Generators, solvers and the suite. Nothing here goes into a kit."""
