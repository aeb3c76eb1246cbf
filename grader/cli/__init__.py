"""The grade command."""
