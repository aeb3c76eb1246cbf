"""Names for what is stored. Each covers everything that could change what it names."""

import hashlib
import os
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from grader.config.settings import Settings
from grader.model.hand_in import HandIn
from grader.model.result import ReportContext
from grader.model.suite import Suite
from grader.model.terms import Terms
from grader.resources import PACKAGE

_REFERENCE = "../reference"
_CODE_BEHIND_RUNS = ("languages", "runner", "model", _REFERENCE)


class Keys:
    """Within a hand-in's records, `run_key` adds the maze and the limits."""

    def __init__(self, settings: Settings, suite: Suite, context: ReportContext) -> None:
        self._toolchains = context.toolchains
        self._options = {"java": (settings.java.release, settings.limits.compile_seconds)}
        self._of_runs = _digest(
            code_digest(_CODE_BEHIND_RUNS),
            context.sandbox,
            [example.text for example in suite.examples],
        )
        self._of_pages = _digest(
            code_digest((".", _REFERENCE)),
            settings.scoring,
            settings.limits,
            context,
            [(m.name, m.grid.text, m.group, m.hidden, m.points) for m in suite.mazes],
        )

    def records(self, hand_in: HandIn, languages: Iterable[str]) -> str:
        tools = [(self._toolchains.get(n), self._options.get(n)) for n in sorted(languages)]
        return _digest(self._of_runs, tools, hand_in.digest)

    def pages(self, hand_in: HandIn, records_key: str, terms: Terms) -> str:
        about = hand_in.id, hand_in.name, hand_in.origin, hand_in.notes, hand_in.refusal
        return _digest(self._of_pages, records_key, about, terms)


@cache
def code_digest(folders: tuple[str, ...]) -> str:
    """Of the grader's own files, so that no version ever reuses what another has got wrong."""
    digest = hashlib.sha256()
    for folder in folders:
        # A folder that has moved must not drop out unnoticed: stale runs would be reused.
        for parent, names, files in os.walk((PACKAGE / folder).resolve(strict=True)):
            names[:] = sorted(set(names) - {"__pycache__", "_data"})
            for name in sorted(files):
                digest.update(name.encode() + Path(parent, name).read_bytes())
    return digest.hexdigest()


def _digest(*parts: object) -> str:
    return hashlib.sha256(ascii(parts).encode()).hexdigest()
