"""The names of the course's library."""

PACKAGE = "de.uniwue.gdp.labyrinth"
MAZE = f"{PACKAGE}.model.Maze"
LIBRARY = (MAZE, f"{PACKAGE}.examples.Examples", f"{PACKAGE}.examples.ExampleMaze")
