"""Keeps a compiler warm in the sandbox. It runs no student code, so hand-ins can share it."""

from collections.abc import Mapping

from grader.errors import GraderFailure
from grader.languages.base import Compilation, CompileError
from grader.model.command import Command
from grader.model.hand_in import SourceFile
from grader.model.program import ProgramFile
from grader.model.run import Ending, Location, RunEnded
from grader.runner.line import Line, await_ready, from_hex, to_hex
from grader.runner.sandboxes.base import Process, Sandbox

MAX_CLASS_BYTES = 16 << 20


class Compiler:
    def __init__(self, sandbox: Sandbox, seconds: float) -> None:
        self._sandbox = sandbox
        self._seconds = seconds
        self._running: tuple[Process, Line, Command] | None = None

    def compile(
        self, command: Command, sources: Mapping[str, SourceFile], options: str
    ) -> Compilation:
        if self._running and self._running[2] != command:
            self.close()
        was_used = self._running is not None
        line = self._line(command)
        line.allow(self._seconds, 2 * MAX_CLASS_BYTES)
        names: dict[SourceFile, list[str]] = {}
        for name, file in sources.items():
            names.setdefault(file, []).append(name)
        request = [
            f"source {to_hex(' '.join(listed))} {to_hex(file.path)} {to_hex(file.text)}\n"
            for file, listed in names.items()
        ]
        try:
            line.send(f"{''.join(request)}compile {options}\n".encode())
            if compilation := _read_reply(line):
                return compilation
        except RunEnded as over:
            if over.ending is not Ending.CPU_TIME:
                self.close()
                raise GraderFailure("the compiler stopped answering") from over
            was_used = False
        except BaseException:
            self.close()
            raise
        self.close()
        # What earlier hand-ins have left in its heap must not count against this one.
        return self.compile(command, sources, options) if was_used else Compilation()

    def close(self) -> None:
        running, self._running = self._running, None
        if running:
            running[0].stop()

    def _line(self, command: Command) -> Line:
        if self._running is None:
            process = self._sandbox.start(command)
            line = Line(process)
            await_ready(process, line)
            self._running = process, line, command
        return self._running[1]


def _read_reply(line: Line) -> Compilation | None:
    """None if the sources have overwhelmed the compiler, or their classes are too large."""
    classes: list[ProgramFile] = []
    errors: list[CompileError] = []
    size = 0
    while size <= MAX_CLASS_BYTES:
        match line.receive().split(b" "):
            case [b"class", name, path, code]:
                content = bytes.fromhex(code.decode())
                classes.append(ProgramFile(from_hex(name), from_hex(path), content))
                size += len(content)
            case [b"error", path, number, column, text]:
                location = Location(from_hex(path), max(int(number), 0))
                errors.append(CompileError(location, int(column), from_hex(text)))
            case [b"end", b"done"]:
                return Compilation(tuple(classes), tuple(errors))
            case [b"end", b"overwhelmed"]:
                break
            case _:
                raise RunEnded(Ending.BROKE_PROTOCOL)
    return None
