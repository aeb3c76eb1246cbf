"""Reads and tries a course's tests. Nothing here goes into a kit."""
