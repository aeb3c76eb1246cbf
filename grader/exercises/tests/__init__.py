"""Tasks that are graded by the course's own tests."""
