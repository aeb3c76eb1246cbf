"""The guest for a Python program."""
