"""The maze's half of the Python guest."""
