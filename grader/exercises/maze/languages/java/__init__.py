"""Explorers in Java."""
