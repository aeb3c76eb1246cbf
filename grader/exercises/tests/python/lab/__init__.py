"""Unscored runs of Python programs on plain calls: thousands of variants in one process."""
