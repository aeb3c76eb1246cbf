"""The format of results.json."""

FORMAT = 1
