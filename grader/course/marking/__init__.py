"""Marking by people: where their decisions are kept, and whom each one is about."""
