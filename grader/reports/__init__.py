"""Turns results into pages and class files: records in, bytes out."""
