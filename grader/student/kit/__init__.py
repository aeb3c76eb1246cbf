"""What a course hands out to its students."""
