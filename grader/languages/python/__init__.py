"""Python hand-ins."""
