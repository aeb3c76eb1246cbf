"""What the maze needs of a language."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

from grader.languages.base import Tools
from grader.languages.toolchains import Recipe
from grader.model.command import Command, Toolchain
from grader.model.hand_in import SourceFile
from grader.model.program import Build, Program

REFEREE_FILES = (
    "reference/__init__.py",
    "reference/direction.py",
    "reference/grid.py",
    "grader/exercises/maze/__init__.py",
    *(f"grader/exercises/maze/model/{name}.py" for name in ("__init__", "limits", "run")),
    *(f"grader/exercises/maze/referee/{name}.py" for name in ("__init__", "maze", "referee")),
)
"""The `beside` of each recipe."""


class MazeLanguage(ABC):
    @abstractmethod
    def build(
        self, entry: SourceFile, files: Sequence[SourceFile], tools: Tools
    ) -> tuple[Build, Program | None]: ...

    @abstractmethod
    def guest_recipe(self, toolchain: Toolchain) -> Recipe: ...

    @abstractmethod
    def guest_command(
        self, toolchain: Toolchain, form: str, memory_mb: int, stack_mb: int
    ) -> Command: ...
