"""Grades programming exercises. The public surface is in docs/developer/compatibility.md."""
