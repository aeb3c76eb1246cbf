"""Naming a hand-in's mistakes from its behaviour."""
