"""Ground truth: the directions, the grid, the Maze and the Trémaux Explorer.

Nothing is re-exported here, so that the student kit can ship the grid without the Explorer.
"""
