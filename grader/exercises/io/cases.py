"""Pairs a task's inputs with their answers."""

import re
from dataclasses import dataclass
from pathlib import PurePosixPath

from grader.decoding import decode
from grader.errors import InputError
from grader.exercises.tests.material import CourseFiles, Material, data_in
from grader.model.hand_in import DataFile

MAX_BYTES = 5_000_000
"""Of one input, and of one answer."""
_INPUT, _ANSWERS = ".in", (".ans", ".out")


@dataclass(frozen=True)
class Case:
    name: str
    hidden: bool
    input_file: str
    given: str
    answer: str


def cases_of(material: Material) -> dict[str, Case]:
    """By name: the public ones first, and `2` before `10`."""
    cases: dict[str, Case] = {}
    for hidden, files in (False, material.public), (True, material.hidden):
        for stem, (given, answer) in _pairs(files).items():
            name = f"hidden/{stem}" if stem in cases else stem
            if name in cases:
                raise InputError(f"two tests would be named {name}; rename one")
            cases[name] = Case(name, hidden, given.path, _text(given), _text(answer))
    return cases


def other_files(files: CourseFiles) -> CourseFiles:
    """What lies among the tests for the program to open."""
    return tuple(file for file in data_in(files) if _suffix(file) not in (_INPUT, *_ANSWERS))


def _pairs(files: CourseFiles) -> dict[str, tuple[DataFile, DataFile]]:
    found: dict[str, dict[str, DataFile]] = {}
    for file in files:
        if (suffix := _suffix(file)) in (_INPUT, *_ANSWERS):
            found.setdefault(file.path[: -len(suffix)], {})[suffix] = file
    pairs = {}
    for stem in sorted(found, key=_natural):
        given, answers = found[stem].pop(_INPUT, None), [*found[stem].values()]
        if given is None:
            raise InputError(f"{answers[0].path} has no {stem}.in. An empty file will do.")
        if not answers:
            raise InputError(f"{given.path} has no answer: add {stem}.ans or {stem}.out.")
        # Beside an .ans, an .out is what somebody's trial run has left.
        pairs[stem] = given, min(answers, key=_suffix)
    return pairs


def _suffix(file: DataFile) -> str:
    return PurePosixPath(file.path).suffix.lower()


def _natural(name: str) -> tuple[str, str]:
    return re.sub(r"[0-9]+", lambda digits: digits[0].zfill(20), name), name


def _text(file: DataFile) -> str:
    if len(file.content) > MAX_BYTES:
        raise InputError(f"{file.path} is larger than the limit of {MAX_BYTES:,} bytes")
    return decode(file.content).text
