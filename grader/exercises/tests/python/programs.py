"""How the two sandboxed programs are built and started."""

import sys
from collections.abc import Callable, Iterator
from dataclasses import replace
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path

from grader.errors import GraderFailure
from grader.languages.python.command import guest_command, guest_recipe
from grader.languages.toolchains import GuestProgram, Recipe
from grader.model.command import Command, Toolchain

_HERE = Path(__file__).resolve().parent
_PYTEST = ("pytest", "_pytest", "py", "pluggy", "iniconfig", "packaging", "pygments")
# Of the highlighter's hundreds of languages, pytest imports two.
_LEXERS = ("__init__.py", "_mapping.py", "python.py", "diff.py")


class _Guest:
    def guest_recipe(self, toolchain: Toolchain) -> Recipe:
        return guest_recipe(toolchain, "tests-python", [_HERE / "guest", _HERE / "wire"])

    def guest_command(
        self, toolchain: Toolchain, form: str, memory_mb: int, stack_mb: int
    ) -> Command:
        return guest_command(toolchain, memory_mb, stack_mb)


class _Examiner(_Guest):
    def guest_recipe(self, toolchain: Toolchain) -> Recipe:
        """It has the grader's own pytest, which is pure Python, so the course's Python runs it."""
        folders = [_HERE / "examiner", _HERE / "wire"]
        recipe = guest_recipe(toolchain, "pytest", folders)
        libraries = dict(_library_files())
        key = " ".join(map(version, ("pytest", "pluggy")))
        return replace(recipe, files={**libraries, **recipe.files}, key=key)


GUEST: GuestProgram = _Guest()
EXAMINER: GuestProgram = _Examiner()


def _library_files() -> Iterator[tuple[str, Callable[[], bytes]]]:
    for name in (*_PYTEST, *(["colorama"] if sys.platform == "win32" else [])):
        place = _location(name)
        for file in [place] if place.is_file() else place.rglob("*.py"):
            if file.parent.name != "lexers" or file.name in _LEXERS:
                yield file.relative_to(place.parent).as_posix(), file.read_bytes


def _location(name: str) -> Path:
    if not (spec := find_spec(name)) or not spec.origin:
        raise GraderFailure(f"the tests need pytest, but {name} is missing: pip install pytest")
    return Path(spec.origin).parent if spec.submodule_search_locations else Path(spec.origin)
