"""Says what an exception means, by the tables in the languages' folders."""

import re
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from grader.languages.registry import LANGUAGES
from grader.messages import message
from grader.model.command import (
    MAX_FILE_BYTES,
    MAX_OPEN_FILES,
    MAX_SCRATCH_BYTES,
    MAX_SCRATCH_ENTRIES,
    MAX_THREADS,
)
from grader.model.finding import Finding
from grader.model.run import Failure

MAX_DETAIL = 400


class Crash(NamedTuple):
    """What an exception means, as the parts of a finding."""

    code: str
    variant: str
    params: dict[str, str | int]
    detail: str


def describe_exception(failure: Failure | None) -> Crash:
    failure = failure or Failure("?")
    name, text = failure.kind.rpartition(".")[2][:60], failure.text[:MAX_DETAIL]
    if failure.limit:
        limits: dict[str, str | int] = {"threads": MAX_THREADS, "files": MAX_OPEN_FILES}
        if failure.limit in ("scratch", "file_size"):
            most = MAX_SCRATCH_BYTES if failure.limit == "scratch" else MAX_FILE_BYTES
            limits = {"megabytes": most // 10**6, "entries": MAX_SCRATCH_ENTRIES}
        return Crash("limit", failure.limit, limits, f"{name}: {text}")
    code, _, variant = _meaning(name, text.lower()).partition(" ")
    return Crash(code, variant, {"kind": name}, f"{name}: {text}" if text else name)


@lru_cache(maxsize=64)
def _meaning(name: str, text: str) -> str:
    tables = [language.crashes for language in LANGUAGES.values()]
    rules = [rule for table in tables for rule in table.BY_TEXT]
    rules += [(names, "", meaning) for t in tables for meaning, names in t.MEANINGS.items()]
    fitting = (m for names, part, m in rules if name in names.split() and re.search(part, text))
    return next(fitting, "crash")


def is_index_error(failure: Failure | None) -> bool:
    return describe_exception(failure).variant == "index"


def in_language(finding: Finding, language: str) -> Finding:
    """Lets its hint name the code that the student has written."""
    name = finding.hint.key.removeprefix("findings.hint_") if finding.hint else ""
    if word := LANGUAGES[language].crashes.WORDS.get(name):
        finding = replace(finding, hint=message(f"findings.spelled_{name}", word=word))
    return replace(finding, revealed=finding.revealed and in_language(finding.revealed, language))
