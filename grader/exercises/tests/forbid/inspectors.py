"""Builds and asks the inspectors. They speak the protocol of a warm compiler."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

from grader.languages.java.command import compiler_command
from grader.languages.java.outline import outline
from grader.languages.java.recipe import SOURCES, Jar, java_files, java_recipe
from grader.languages.python import command as python
from grader.languages.toolchains import Recipe
from grader.model.command import Command, Toolchain
from grader.model.hand_in import DataFile, SourceFile
from grader.runner.line import to_hex
from grader.runner.workbench import Workbench

_HERE = Path(__file__).resolve().parent
_PYTHON_MB, _PYTHON_STACK_MB = 512, 16


class Fact(NamedTuple):
    """Parts are functions, classes and the like, by number. Part 0 is the task.

    `part` `needs`, `calls` or `may_call` the part `target`; it `uses` or `may_use` the entry of
    that number, where -1 is any; or the language `knows` that entry.
    """

    kind: str
    part: int
    target: int
    file: int
    line: int


@dataclass(frozen=True)
class Inspector:
    language: str
    lib: tuple[DataFile, ...] = ()
    """The course's jars."""

    def guest_recipe(self, toolchain: Toolchain) -> Recipe:
        if self.language == "python":
            return python.guest_recipe(toolchain, "forbid-python", [_HERE / "python"])
        sources = java_files(_HERE / "java")
        sources["Memory.java"] = (SOURCES / "compiler" / "Memory.java").read_bytes()
        name, text = to_hex("Training"), (SOURCES / "Training.java").read_bytes().hex()
        lesson = f"source {name} {name} {text}\ncompile 1 {name} {name} 0\n"
        jars = {"compiler": Jar("mazegrader.compiler.Inspector", sources, lesson)}
        recipe = java_recipe("forbid-java", toolchain, jars)
        lib = {f"lib/{at}.jar": jar.content for at, jar in enumerate(self.lib)}
        return replace(recipe, files={**recipe.files, **lib})

    def guest_command(
        self, toolchain: Toolchain, form: str = "", memory_mb: int = 0, stack_mb: int = 0
    ) -> Command:
        if self.language == "python":
            return replace(python.guest_command(toolchain, _PYTHON_MB, _PYTHON_STACK_MB), host=())
        return compiler_command(toolchain)

    def facts(
        self,
        bench: Workbench,
        files: Sequence[SourceFile],
        used: int,
        asked: Sequence[str],
        entries: Sequence[str],
        *,
        is_model: bool,
    ) -> list[Fact] | None:
        """The first `used` files are known to be run. None if they are too much to read."""
        if self.language == "python":
            sources = {file.path: file for file in files}
        else:
            sources = {}
            for at, file in enumerate(files[:used]):
                source = outline(file.text)
                new = [name for name in map(source.full_name, source.types) if name not in sources]
                sources |= dict.fromkeys(new or [f"Unnamed{at}"], file)
        options = f"{used} {to_hex(' '.join(asked))} {to_hex(' '.join(entries))} {is_model:d}"
        tools = bench.tools(self.language, self)
        answer = tools.compile(self.guest_command(tools.toolchain), sources, options).classes
        if not answer:
            return None
        words = answer[0].content.decode().split()
        size = len(Fact._fields)
        rows = (words[at : at + size] for at in range(0, len(words), size))
        return [Fact(kind, *map(int, numbers)) for kind, *numbers in rows]
