"""Names the mistakes of an Explorer from its behaviour."""
