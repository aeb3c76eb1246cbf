"""Python in the students' kit: a starter, and the module `labyrinth`."""

from pathlib import Path

from grader.config.settings import Settings
from grader.languages.python.pitfalls import PYTHON
from grader.languages.self_check import COMMAND, PublicAssignment

HOW_TO_INSTALL = HOW_TO_DEBUG = ""
EXPLORER = "explorer.py"
SIGNS_OF_A_PROJECT = (EXPLORER, "Explorer.py")
TEMPLATES = {EXPLORER: EXPLORER}
WAYS_TO_RUN_A_MAZE = (
    COMMAND,
    ("check.at_home_python", "python -m pytest --pdb --maze-only {maze}"),
)


def version(settings: Settings) -> str:
    return "{}.{}".format(*PYTHON)


def choose_toolchain(settings: Settings) -> None:
    """There is no choice: hand-ins run on the Python that runs the check."""


def library(assignment: PublicAssignment, notices: list[str]) -> dict[str, bytes]:
    module = Path(__file__).with_name("guest") / "labyrinth.py"
    return assignment.example_files | {module.name: module.read_bytes()}
