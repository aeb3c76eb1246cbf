"""Explorers in Python."""
