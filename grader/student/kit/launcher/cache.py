"""Folders in the user's cache that are either complete or absent."""

import os
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path


def cached(name: str, fill: Callable[[Path], None]) -> Path:
    folder = cache_folder() / name
    if not folder.is_dir():
        folder.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=folder.parent, ignore_cleanup_errors=True) as scratch:
            fill(draft := Path(scratch, name))
            try:
                draft.rename(folder)
            except OSError:
                if not folder.is_dir():  # Otherwise another check was quicker.
                    raise
    return folder


def cache_folder() -> Path:
    """The folder that platformdirs would give, which is not installed yet."""
    if chosen := os.environ.get("MAZE_GRADER_CACHE"):
        return Path(chosen).resolve()
    if sys.platform == "win32":
        local = os.environ.get("LOCALAPPDATA") or Path.home() / "AppData" / "Local"
        return Path(local, "maze-grader", "Cache")
    if sys.platform == "darwin":
        return Path.home() / "Library" / "Caches" / "maze-grader"
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache", "maze-grader").resolve()
