"""The Docker sandbox: each container runs one command at a time, with the referee beside it."""
