"""A correct program in each language, written like a hand-in, that makes trials of a sandbox."""

from collections.abc import Sequence

from grader.languages.registry import SUFFIXES
from grader.model.hand_in import SourceFile
from grader.resources import PACKAGE
from reference.grid import Grid

_FIRST_WIDTH = 5


def probe(
    language: str, trials: Sequence[str], *, folder: str = "", port: int = 0, memory_mb: int = 0
) -> SourceFile:
    """On `probe_maze(n)` it makes trial `n`, and returns "allowed" or "refused"."""
    suffix = SUFFIXES[language]
    text = next(PACKAGE.glob(f"**/languages/{language}/probe{suffix}")).read_text("utf-8")
    blanks = {
        "FOLDER": (folder or "/").encode().hex(),
        "PORT": port,
        "MEMORY_MB": memory_mb,
        "TRIALS": " ".join(trials),
        "FIRST_WIDTH": _FIRST_WIDTH,
    }
    for name, value in blanks.items():
        text = text.replace(f"@{name}@", str(value))
    return SourceFile(f"Explorer{suffix}", text)


def probe_maze(trial: int) -> Grid:
    width = _FIRST_WIDTH + trial
    return Grid(("#" * width, f"#{' ' * (width - 2)}#", "#  ".ljust(width, "#"), "#" * width))
