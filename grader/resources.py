"""Finds the grader's own files: package data, and the user's cache."""

import os
from pathlib import Path

PACKAGE = Path(__file__).resolve().parent
OWN_CODE = ("grader", "reference", "maze_grader_pytest.py")
"""What this project installs, side by side."""


def files_under(top: Path, name: str) -> dict[str, Path]:
    """By their paths if `top` were called `name`. Bytecode and dotted names are left out."""
    found = {Path(name, file.relative_to(top)): file for file in sorted([top, *top.rglob("*")])}
    return {
        path.as_posix(): file
        for path, file in found.items()
        if file.is_file() and not any(part.startswith((".", "__pycache__")) for part in path.parts)
    }


def data_path(name: str) -> Path:
    """`name` is relative to the checkout's root, such as `fixtures/grade.toml`."""
    packaged = PACKAGE / "_data"
    return (packaged if packaged.is_dir() else PACKAGE.parent) / name


def cache_folder() -> Path:
    if chosen := os.environ.get("MAZE_GRADER_CACHE"):
        return Path(chosen).resolve()
    from platformdirs import user_cache_path

    return user_cache_path("maze-grader", appauthor=False).resolve()
