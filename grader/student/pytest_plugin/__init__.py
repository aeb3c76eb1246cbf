"""One pytest test per public case, inside a student kit."""
