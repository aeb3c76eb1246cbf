"""Trial edits: small changes near the suspected lines, confirmed by running them."""
