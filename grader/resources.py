"""Finds the grader's own files: package data, and the user's cache."""

import os
from pathlib import Path

PACKAGE = Path(__file__).resolve().parent


def data_path(name: str) -> Path:
    """`name` is relative to the checkout's root, such as `fixtures/grade.toml`."""
    packaged = PACKAGE / "_data"
    return (packaged if packaged.is_dir() else PACKAGE.parent) / name


def cache_folder() -> Path:
    if chosen := os.environ.get("MAZE_GRADER_CACHE"):
        return Path(chosen).resolve()
    from platformdirs import user_cache_path

    return user_cache_path("maze-grader", appauthor=False).resolve()
