"""Runs one hand-in: the sandboxes, the referee, and the session that joins them."""
