"""The Docker sandbox: one container per command."""
