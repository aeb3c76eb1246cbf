"""A correct Explorer in each language, with places for a test's own lines."""

import shutil
import textwrap
from pathlib import Path

import pytest

from reference.grid import Grid
from tests.support.grading import hand_in

DATA = Path(__file__).parents[1] / "data" / "engine"
JAVA_PATH = "src/de/uniwue/gdp/labyrinth/Explorer.java"
needs_jdk = pytest.mark.skipif(not shutil.which("javac"), reason="no JDK is on PATH")
BOTH_LANGUAGES = ["python", pytest.param("java", marks=needs_jdk)]

TEE = Grid(("#####", "#   #", "## ##", "#####"))
RING = Grid(("#######", "#     #", "# # # #", "#     #", "#######"))
HOOK = Grid(("#########", "#       #", "# ### # #", "#   # # #", "#########"))
MAZES = (TEE, RING, HOOK)


def python_text(before="", step="", seed=0):
    text = (DATA / "sheet.py").read_text().replace("SEED = 0", f"SEED = {seed}")
    for place, lines, depth in (("# BEFORE", before, 8), ("# STEP", step, 12)):
        text = text.replace(place, textwrap.indent(textwrap.dedent(lines), " " * depth).strip())
    return text


def java_text(before="", step="", members="", seed=0, form="enum"):
    text = (DATA / "Sheet.java").read_text().replace("SEED = 0", f"SEED = {seed}")
    for place, lines in (("// BEFORE", before), ("// STEP", step), ("// MEMBERS", members)):
        text = text.replace(place, lines)
    if form == "int":
        text = text.replace("static Maze.Direction way", "static int way")
        text = text.replace("Maze.Direction.values()[number]", "Maze.Direction.LEFT + number")
    return text


def explorer(language, **changes):
    if language == "python":
        return hand_in({"explorer.py": python_text(**changes)})
    return hand_in({JAVA_PATH: java_text(**changes)})
