"""Grades maze explorers. The public surface is the command line: see docs/compatibility.md."""
