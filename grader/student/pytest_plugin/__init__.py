"""One pytest test per public maze, inside a student kit."""
