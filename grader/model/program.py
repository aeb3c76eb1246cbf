"""A hand-in made ready to start."""

from dataclasses import dataclass

from grader.model.finding import Finding


@dataclass(frozen=True)
class ProgramFile:
    name: str
    """What the guest knows it by, such as a module's path or a class's name."""
    path: str
    """The `SourceFile.path` that it comes from."""
    content: bytes


@dataclass(frozen=True)
class Program:
    entry: str
    """The `name` of the file that grading starts from."""
    files: tuple[ProgramFile, ...]
    form: str = ""
    """Which form of the course's library it was compiled against."""


@dataclass(frozen=True)
class Build:
    """What finding, compiling and loading a hand-in has shown."""

    runnable: bool
    findings: tuple[Finding, ...] = ()
    used: tuple[str, ...] = ()
    """The paths of the sources that it consists of, the entry first."""
    version: str = ""
    """Of the language, as it was built for."""
