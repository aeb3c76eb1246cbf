"""Building and running one hand-in in a sandbox."""
