"""Python in the students' kit: a starter, and the module `labyrinth`."""

from functools import cache

from grader.config.settings import Settings
from grader.errors import MissingVersion
from grader.exercises.maze.kit.codes import COMMAND, PublicAssignment
from grader.languages.python.interpreter import OWN_VERSION, find_interpreter
from grader.languages.python.versions import OLDEST, numbers
from grader.languages.toolchains import Versions
from grader.resources import PACKAGE

HOW_TO_INSTALL = "check.needs_python"
HOW_TO_DEBUG = ""
EXPLORER = "explorer.py"
SIGNS_OF_A_PROJECT: tuple[str, ...] = (EXPLORER, "Explorer.py")
TEMPLATES = {EXPLORER: EXPLORER}
WAYS_TO_RUN_A_MAZE: tuple[tuple[str, str], ...] = (
    COMMAND,
    ("check.at_home_python", "python -m pytest --pdb --maze-only {maze}"),
)


def version(settings: Settings) -> str:
    return settings.python.version or OLDEST


def choose_toolchain(settings: Settings) -> Versions:
    """The course's Python if it is installed. A newer one can stand in for it, an older one not."""
    wanted = version(settings)
    stands_in = numbers(OWN_VERSION) > numbers(wanted) and not _is_installed(wanted)
    return {} if stands_in else {"python": wanted}


@cache
def _is_installed(version: str) -> bool:
    try:
        return bool(find_interpreter(version))
    except MissingVersion:
        return False


def library(assignment: PublicAssignment, notices: list[str]) -> dict[str, bytes]:
    module = PACKAGE / "languages/python/guest/labyrinth.py"
    return assignment.example_files | {module.name: module.read_bytes()}
