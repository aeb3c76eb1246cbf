"""What every language offers."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Protocol

from grader.config.limits import RunLimits
from grader.config.settings import Settings
from grader.model.command import Command, Toolchain
from grader.model.hand_in import SourceFile
from grader.model.program import Build, Program, ProgramFile
from grader.model.run import Location

_BACKUP = re.compile(
    r"(?<![a-z])(old|alt|backups?|bak|copy|kopie|sicherung|archive?)(?![a-z])", re.IGNORECASE
)


def looks_like_backup(file: SourceFile) -> bool:
    return _BACKUP.search(file.path) is not None


@dataclass(frozen=True)
class CompileError:
    location: Location
    column: int
    text: str


@dataclass(frozen=True)
class Compilation:
    """With neither classes nor errors, the source was too much for the compiler."""

    classes: tuple[ProgramFile, ...] = ()
    errors: tuple[CompileError, ...] = ()


Compile = Callable[[Command, Sequence[tuple[str, SourceFile]], str], Compilation]
"""Takes the compiler's command, the sources by type name with the Explorer first, and options."""


@dataclass(frozen=True)
class Tools:
    settings: Settings
    toolchain: Toolchain
    compile: Compile


class Language(Protocol):
    name: str
    suffix: str

    def explorers(self, files: Sequence[SourceFile]) -> list[SourceFile]:
        """The files that hold an Explorer, the one to grade first."""

    def walks(self, file: SourceFile) -> bool:
        """Whether its code calls walk(), which an untouched starter does not."""

    def build(
        self, entry: SourceFile, files: Sequence[SourceFile], tools: Tools
    ) -> tuple[Build, Program | None]: ...

    def is_unseeded(self, file: SourceFile) -> bool:
        """Whether it draws on randomness that the guest cannot make repeatable."""

    def command(self, toolchain: Toolchain, form: str, limits: RunLimits) -> Command: ...
