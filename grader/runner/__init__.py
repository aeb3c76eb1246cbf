"""Runs one hand-in: the sandboxes, and the line to a guest in one."""
