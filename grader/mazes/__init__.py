"""Making, reading, writing, drawing and solving mazes."""
