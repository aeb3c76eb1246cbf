"""Asks the warm compiler for a program or for tests, and reads the notes that it adds."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from grader.exercises.tests.java.guest import compiler_command
from grader.languages.base import CompileError, Tools
from grader.languages.java.compiling import require_release
from grader.languages.java.sources import seeded
from grader.model.hand_in import SourceFile
from grader.model.program import ProgramFile
from grader.runner.line import from_hex

_STEP = "mazegrader.junit.open.Guard.step();"


@dataclass(frozen=True)
class Compiled:
    classes: tuple[ProgramFile, ...] = ()
    errors: tuple[CompileError, ...] = ()
    notes: tuple[tuple[str, ...], ...] = ()
    is_too_much: bool = False
    """For the compiler's time or memory."""


class WarmCompiler:
    def __init__(self, tools: Callable[[], Tools]) -> None:
        self._tools = tools

    def compile(
        self,
        purpose: str,
        sources: Sequence[SourceFile],
        classes: Iterable[ProgramFile] = (),
        own_names: Iterable[str] = (),
    ) -> Compiled:
        """For the purposes, see TestCompiler.java."""
        if purpose.endswith("variant"):
            from grader.languages.java.steps import counting_steps  # Seldom needed.

            sources = [counting_steps(file, _STEP) for file in sources]
        repeatable = [seeded(file) for file in sources]
        given = {f"class:{c.name}": SourceFile(c.name, c.content.hex()) for c in classes}
        given["names"] = SourceFile("", " ".join(own_names))
        compiled = self._compile(purpose, repeatable, given)
        # Errors must be about the text as it was written, and `Random` may be a class of its own.
        if compiled.errors and repeatable != list(sources):
            return self._compile(purpose, sources, given)
        return compiled

    def _compile(
        self, purpose: str, sources: Sequence[SourceFile], given: dict[str, SourceFile]
    ) -> Compiled:
        request = {f"source:{number}": file for number, file in enumerate(sources)} | given
        require_release(tools := self._tools())
        options = f"{purpose} {tools.settings.java.release}"
        done = tools.compile(compiler_command(tools.toolchain), request, options)
        if not done.classes:
            return Compiled(errors=done.errors, is_too_much=not done.errors)
        *classes, notes = done.classes
        lines = (tuple(map(from_hex, line.split(b" "))) for line in notes.content.splitlines())
        return Compiled(tuple(classes), notes=tuple(lines))
