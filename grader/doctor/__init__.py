"""Tries each sandbox and language for real, and says what to mend."""
