"""The maze in Java."""

from collections.abc import Sequence

from grader.exercises.maze.languages.base import MazeLanguage
from grader.exercises.maze.languages.java import building, guest
from grader.languages.base import Tools
from grader.languages.toolchains import Recipe
from grader.model.command import Command, Toolchain
from grader.model.hand_in import SourceFile
from grader.model.program import Build, Program


class JavaMaze(MazeLanguage):
    def __init__(self, package: str) -> None:
        self._package = package

    def build(
        self, entry: SourceFile, files: Sequence[SourceFile], tools: Tools
    ) -> tuple[Build, Program | None]:
        return building.build(entry, files, tools, self._package)

    def guest_recipe(self, toolchain: Toolchain) -> Recipe:
        return guest.recipe(toolchain, self._package)

    def guest_command(
        self, toolchain: Toolchain, form: str, memory_mb: int, stack_mb: int
    ) -> Command:
        return guest.command(toolchain, form, memory_mb, stack_mb)
