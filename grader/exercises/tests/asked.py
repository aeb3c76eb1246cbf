"""Works out from a task's model solution, starter and tests which files a hand-in must have."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import PurePosixPath

from grader.languages.registry import outline
from grader.model.hand_in import Files, SourceFile

_METHOD = re.compile(
    r"(?:\bdef\s++|(?<=[\w>\]])(?<!new)(?<!else)\s++(?=\w++\s*+\([^()]*+\)[\w\s,.]*+\{))(\w++)"
)
_CALL = re.compile(r"(\w++)\s*+\(")


@dataclass(frozen=True)
class AskedFile:
    path: str
    """As the model solution has it."""
    names: tuple[str, ...] = ()
    """Its top-level names that the tests use."""


@dataclass(frozen=True)
class Asked:
    """A kit carries it, so it holds no name that only the model or a hidden test has."""

    files: tuple[AskedFile, ...]
    """The main one first."""
    calls: tuple[str, ...] = ()
    """The model's functions and methods that the tests call."""
    given: tuple[str, ...] = ()
    """The paths of the files that are the same in starter and model."""
    empty: tuple[str, ...] = ()
    """The paths of the model's sources that hold no code, such as a package's `__init__.py`."""
    entry_points: tuple[str, ...] = ()
    """Only under `forbid`, and also by hidden tests: see `entry_points`."""


def asked_by(solution: Files, tests: Files, starter: Files, given: Iterable[str]) -> Asked:
    """`tests` are the public ones, unless a task has only hidden ones."""
    given = tuple(given)
    empty = tuple(file.path for file in solution if not outline(file).code.strip())
    own = [file for file in solution if file.path not in (*given, *empty)] or list(solution)
    words = _words(tests)
    files = [file for file in own if _is_named_in(file, words)] or _programs(own)
    known = words or {name for file in starter for name in outline(file).defined}
    asked = [AskedFile(f.path, tuple(sorted(outline(f).defined & known))) for f in files]
    asked.sort(key=lambda each: -len(each.names))
    calls = {name for file in files for name in _CALL.findall(outline(file).code)} & words
    paths = {each.path for each in asked}
    return Asked(
        tuple(asked),
        tuple(sorted(calls)),
        tuple(path for path in given if path not in paths),
        tuple(path for path in empty if path not in paths),
    )


def entry_points(solution: Files, tests: Files) -> tuple[str, ...]:
    """What the model declares and the tests name. For a whole program, `main` and `__main__`."""
    words, sources = _words(tests), [outline(file) for file in solution]
    declared = {name for each in sources for name in (*each.defined, *_METHOD.findall(each.code))}
    is_program = words.isdisjoint(declared) or "runpy" in words
    return (*sorted(declared & words), *("main", "__main__") * is_program)


def module_name(path: str) -> str:
    """A file such as `__init__` stands for its folder."""
    parts = PurePosixPath(path)
    return parts.parent.name if parts.stem.startswith("__") else parts.stem


def _words(files: Files) -> set[str]:
    """Also those in literals, since a test may name a module in one."""
    texts = (word.text for file in files for word in outline(file).words())
    return {name for text in texts for name in re.findall(r"\w+", text)}


def _is_named_in(file: SourceFile, words: set[str]) -> bool:
    return set(re.findall(r"\w+", module_name(file.path))) <= words and bool(words)


def _programs(files: list[SourceFile]) -> list[SourceFile]:
    """Where no test names a file: those that can be started, and that no other file uses."""
    startable = [file for file in files if outline(file).can_start] or files

    def is_used(file: SourceFile) -> bool:
        return any(module_name(file.path) in outline(f).mentions for f in files if f is not file)

    return [file for file in startable if not is_used(file)] or startable
