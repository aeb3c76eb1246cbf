"""The maze in Java: the guest and the library that it holds, once for each form of Maze."""

import re
from pathlib import Path

from grader.exercises.maze.languages.java import building
from grader.exercises.maze.languages.java.names import moved_to
from grader.exercises.maze.referee import REFEREE_FILES
from grader.languages.base import Tools
from grader.languages.java.command import GUEST_OPTIONS, UNVERIFIED, jar, java_command
from grader.languages.java.recipe import Jar, java_files, java_recipe
from grader.languages.toolchains import Recipe
from grader.model.command import Command, Toolchain
from grader.model.hand_in import Files, SourceFile
from grader.model.program import Build, Program

SOURCES = Path(__file__).resolve().with_name("programs")
_MAIN_CLASS = "mazegrader.guest.Guest"
_LESSON = (
    f"{{files}}file {b'constant-initializers'.hex()} 00 \n"
    f"load {b'TrainingExplorer'.hex()} 00 00\ncheck\nrun 5 5 9 100 100 1\n"
)
_INT_DIRECTIONS = b"class Direction {\n%s    }" % b"".join(
    b"        public static final int %s = %d;\n" % (name, number)
    for number, name in enumerate((b"LEFT", b"AHEAD", b"RIGHT", b"BACK"))
)


def sources_in(form: str, package: str, *folders: str | Path) -> dict[str, bytes]:
    """By file name. They are written in the enum form, and for the default package."""
    files = java_files(*(SOURCES / folder for folder in folders))
    sources = {name: moved_to(package, text.decode()).encode() for name, text in files.items()}
    for name, text in sources.items() if form == "int" else ():
        text = re.sub(rb"enum Direction \{.*\}", _INT_DIRECTIONS, text)
        text = text.replace(b"(Direction direction)", b"(int direction)")
        sources[name] = text.replace(b"direction.ordinal()", b"direction")
    return sources


class JavaMaze:
    def __init__(self, package: str) -> None:
        self._package = package

    def build(self, entry: SourceFile, files: Files, tools: Tools) -> tuple[Build, Program | None]:
        return building.build(entry, files, tools, self._package)

    def guest_recipe(self, toolchain: Toolchain) -> Recipe:
        jars = {
            form: Jar(_MAIN_CLASS, sources_in(form, self._package, "library", "guest"), _LESSON)
            for form in ("enum", "int")
        }
        return java_recipe("maze-java", toolchain, jars, REFEREE_FILES)

    def guest_command(
        self, toolchain: Toolchain, form: str, memory_mb: int, stack_mb: int
    ) -> Command:
        guest = jar(f"{toolchain.guest}/{form or 'enum'}")
        arguments = UNVERIFIED, *GUEST_OPTIONS, *guest, str(stack_mb)
        return java_command(toolchain, memory_mb, stack_mb, arguments)
