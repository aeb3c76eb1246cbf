"""Testet deinen Code: python check.py (--help zeigt die Optionen)."""

import sys

# Python 2 can read this file too, so that it can say what is wrong.
if sys.version_info < (3, 11):
    sys.exit("Du brauchst Python {needed} oder neuer (python.org), hast aber {found}.".format(needed="3.11", found=sys.version.split()[0]))

if __name__ == "__main__":
    # Otherwise a file of yours in this folder could hide a module of Python's.
    if not sys.flags.safe_path:
        del sys.path[0]

    from pathlib import Path

    here = Path(__file__).resolve().parent
    archive = (here if (here / "checker.pyz").exists() else here.parent) / "checker.pyz"
    sys.path.insert(0, str(archive))
    try:
        import maze_kit
    except ImportError:
        sys.exit("checker.pyz fehlt oder ist defekt. Entpacke das ganze Kit noch einmal, und lass dein Projekt darin.")
    try:
        maze_kit.prepare(archive, "de")
    except maze_kit.SetupFailure as failure:
        sys.exit(str(failure))

    from grader.cli.check import run_in_kit

    run_in_kit(here)
