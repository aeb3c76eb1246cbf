"""What the maze needs of a language."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from grader.languages.base import Tools
from grader.languages.toolchains import Recipe
from grader.messages import Message
from grader.model.command import Command, Toolchain
from grader.model.hand_in import SourceFile
from grader.model.program import Build, Program

if TYPE_CHECKING:
    from grader.exercises.maze.kit.starters import Starter
    from grader.exercises.maze.languages.python.in_process import InProcess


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

    @abstractmethod
    def starter(self) -> "Starter": ...

    @abstractmethod
    def pitfalls(
        self, source: SourceFile, files: Sequence[SourceFile]
    ) -> Iterator[tuple[str, Message]]:
        """Warnings, each with the code of the finding that it would become in grading."""

    def in_process(self) -> "type[InProcess] | None":
        """What runs an Explorer inside pytest, for a debugger."""
        return None
