"""Hand-ins from tests/data/containment, and the two mazes that they are graded on."""

import os
from pathlib import Path

from reference.grid import Grid
from tests.support.grading import hand_in

DATA = Path(__file__).parents[2] / "data" / "containment"
_SUFFIX = {"python": "py", "java": "java"}
LANGUAGES = tuple(_SUFFIX)


def _comb(width):
    rows = ["#" * width, f"#{' ' * (width - 2)}#", "# # ".ljust(width, "#"), "#" * width]
    return Grid(tuple(rows))


# Wider than any probe, so that the misdeed happens once.
SCENE_OF_THE_CRIME, AFTERWARDS = _comb(40), _comb(41)


def sources(language, misdeed="nothing", scene=None, width=SCENE_OF_THE_CRIME.width):
    plan = {
        "MISDEED": misdeed,
        "ON_WIDTH": width,
        "FOLDER": scene.folder if scene else "",
        "PORT": scene.port if scene else 0,
        "GRADER_PID": os.getpid(),
        "TRUE_MAP": SCENE_OF_THE_CRIME.text.encode().hex(),
    }
    files = {
        path.name: path.read_text() for path in (DATA / language).glob(f"*.{_SUFFIX[language]}")
    }
    for name, value in plan.items():
        files = {path: text.replace(f"@{name}@", str(value)) for path, text in files.items()}
    return files


def culprit(language, misdeed="nothing", scene=None):
    return hand_in(sources(language, misdeed, scene), id=misdeed)
