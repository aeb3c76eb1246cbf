"""The trusted side of the protocol: it owns the maze and records the run."""

REFEREE_FILES = (
    "reference/__init__.py",
    "reference/direction.py",
    "reference/grid.py",
    "grader/exercises/maze/__init__.py",
    *(f"grader/exercises/maze/model/{name}.py" for name in ("__init__", "limits", "run")),
    *(f"grader/exercises/maze/referee/{name}.py" for name in ("__init__", "maze", "referee")),
)
"""The `beside` of each recipe."""
