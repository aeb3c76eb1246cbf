"""Java hand-ins."""
