"""The Python inspector. It runs in the sandbox, on the course's Python, and runs no hand-in."""
