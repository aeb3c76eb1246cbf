"""Python Explorers. There is nothing to compile: the guest imports the sources from memory."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path

from grader.exercises.maze.referee import REFEREE_FILES
from grader.languages.base import Tools
from grader.languages.python import command
from grader.languages.python.outline import outline
from grader.languages.registry import LANGUAGES
from grader.languages.toolchains import Recipe, short_version
from grader.model.command import Command, Toolchain
from grader.model.hand_in import SourceFile
from grader.model.program import Build, Program, ProgramFile

GUEST = Path(__file__).with_name("guest")


class PythonMaze:
    def build(
        self, entry: SourceFile, files: Sequence[SourceFile], tools: Tools
    ) -> tuple[Build, Program | None]:
        needed = [file for file in files if not _is_library(file)]
        running = short_version(tools.toolchain.version)
        if (version := tools.settings.python.version or running) != running:
            needed = LANGUAGES["python"].held_to_course(needed, tools.settings)
        modules = (ProgramFile(f.path, f.path, f.text.encode("utf-8", "replace")) for f in needed)
        return Build(True, used=(entry.path,), version=version), Program(entry.path, tuple(modules))

    def guest_recipe(self, toolchain: Toolchain) -> Recipe:
        return replace(
            command.guest_recipe(toolchain, "maze-python", [GUEST]), beside=REFEREE_FILES
        )

    def guest_command(
        self, toolchain: Toolchain, form: str, memory_mb: int, stack_mb: int
    ) -> Command:
        return command.guest_command(toolchain, memory_mb, stack_mb)


def _is_library(file: SourceFile) -> bool:
    """A copy of labyrinth.py, from any kit, to whose top level nothing has been added."""
    if not f"/{file.path}".endswith("/labyrinth.py"):
        return False
    return "ExampleMaze" in outline(file.text).types and _top_level(file.text) <= _library_names()


@cache
def _library_names() -> set[str]:
    return _top_level((GUEST / "labyrinth.py").read_text("utf-8"))


def _top_level(text: str) -> set[str]:
    return set(re.findall(r"^(?:class |def )?(\w+)", outline(text).code, re.MULTILINE))
