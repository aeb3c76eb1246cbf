"""What students get for the maze."""
