"""The self-check: the official engine on a student's own project, told in a terminal."""
