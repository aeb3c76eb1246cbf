"""The maze's own records."""
