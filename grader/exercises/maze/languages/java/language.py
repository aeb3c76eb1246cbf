"""The maze in Java."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from grader.exercises.maze.languages.base import REFEREE_FILES, MazeLanguage
from grader.exercises.maze.languages.java import building, command
from grader.languages.base import Tools
from grader.languages.toolchains import Recipe
from grader.messages import Message
from grader.model.command import Command, Toolchain
from grader.model.hand_in import SourceFile
from grader.model.program import Build, Program

if TYPE_CHECKING:
    from grader.exercises.maze.kit.starters import Starter


class JavaMaze(MazeLanguage):
    def build(
        self, entry: SourceFile, files: Sequence[SourceFile], tools: Tools
    ) -> tuple[Build, Program | None]:
        return building.build(entry, files, tools)

    def guest_recipe(self, toolchain: Toolchain) -> Recipe:
        return Recipe("maze-java", {}, (), beside=REFEREE_FILES)

    def guest_command(
        self, toolchain: Toolchain, form: str, memory_mb: int, stack_mb: int
    ) -> Command:
        return command.guest_command(toolchain, form, memory_mb, stack_mb)

    def starter(self) -> "Starter":
        from grader.exercises.maze.languages.java import starter as kit

        return kit

    def pitfalls(
        self, source: SourceFile, files: Sequence[SourceFile]
    ) -> Iterator[tuple[str, Message]]:
        from grader.languages.java.pitfalls import pitfalls

        return pitfalls(source, files)
