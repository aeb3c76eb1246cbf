"""Where the hand-in's files lie. Its modules are loaded from memory, but named as if from here."""

import os

root = "/hand-in/"
"""With forward slashes. A guest learns it only after the fork, so it must not be copied."""
working = ""


def settle(files_root: str) -> None:
    global root, working
    root, working = files_root.replace(os.sep, "/") + "/", os.getcwd()


def go_back() -> None:
    """An earlier run may have changed the working folder."""
    os.chdir(working)
