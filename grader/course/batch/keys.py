"""Names for what is stored. Each covers everything that could change what it names."""

import hashlib
import os
from collections.abc import Iterable
from dataclasses import dataclass, fields, replace
from functools import cache
from pathlib import Path

from msgspec.structs import asdict

from grader.config.settings import Settings
from grader.exercises.base import Sheet
from grader.files import digest
from grader.model.hand_in import HandIn
from grader.resources import PACKAGE

ALL_CODE = (".", "../reference")
_CODE_BEHIND_RUNS = ("languages", "runner", "diagnosis", "exercises", "model", "../reference")
# These reach a result through the suite or the shares, or only when it is published.
_NOT_BEHIND_RUNS = (
    "title",
    "lang",
    "scoring",
    "criteria",
    "reports",
    "course",
    "groups",
    "kit",
    "tasks",
)
# Any other field of a hand-in counts like its sources, so that a new one cannot be forgotten.
_DESCRIPTIVE = (
    "id",
    "name",
    "origin",
    "notes",
    "refusal",
    "flags",
    "team",
    "files",
    "versions",
    "others",
)


@dataclass(frozen=True)
class Machine:
    """What hand-ins are run on."""

    sandbox: str
    toolchains: dict[str, str]
    """Versions by language."""


class Keys:
    def __init__(self, settings: Settings, sheet: Sheet, machine: Machine) -> None:
        self._settings, self._toolchains = settings, machine.toolchains
        tasks = [task.fingerprint() for task in sheet]
        self._of_records = digest(
            code_digest(_CODE_BEHIND_RUNS),
            (machine.sandbox, [task.records for task in tasks], settings.limits.compile_seconds),
        )
        self._of_runs = digest(
            code_digest(ALL_CODE),
            [table for name, table in asdict(settings).items() if name not in _NOT_BEHIND_RUNS],
            [task.runs for task in tasks],
        )
        self.of_preparation = digest(code_digest(ALL_CODE), machine, settings.limits, settings.java)
        shares = [(task.name, task.weight) for task in sheet]
        self._of_result = digest([task.result for task in tasks], shares)

    def of(self, hand_in: HandIn, languages: Iterable[str]) -> tuple[str, str, str]:
        """Three keys, each of which covers the one before.

        Under the same records key, recorded runs can be reused. Under the same runs key, no
        further run is needed. Under the same result key, result and evidence are the same.
        """
        # A language's table in grade.toml, if it has one, bears its name.
        tools = [
            (self._toolchains.get(n), getattr(self._settings, n, 0)) for n in sorted(languages)
        ]
        rest = [getattr(hand_in, f.name) for f in fields(hand_in) if f.name not in _DESCRIPTIVE]
        records = digest(self._of_records, tools, hand_in.digest, rest)
        runs = digest(self._of_runs, records)
        return records, runs, digest(self._of_result, runs, replace(hand_in, files=(), data=()))


@cache
def code_digest(folders: tuple[str, ...]) -> str:
    """Of the grader's own files, so that no version ever reuses what another has got wrong."""
    hashed = hashlib.sha256()
    for folder in folders:
        # A folder that has moved must not drop out unnoticed: stale runs would be reused.
        for parent, names, files in os.walk((PACKAGE / folder).resolve(strict=True)):
            names[:] = sorted(set(names) - {"__pycache__", "_data"})
            for name in sorted(files):
                hashed.update(name.encode() + Path(parent, name).read_bytes())
    return hashed.hexdigest()
