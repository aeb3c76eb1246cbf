"""Autograders for platforms that grade each upload at once: how they are packed, and run."""
