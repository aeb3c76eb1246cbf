"""Which hand-ins a tutor has before them."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from functools import cached_property
from typing import Any

from grader.lms.sheets.spelling import words
from grader.model.result import Result
from grader.reports import wording
from grader.reports.task_summary import Alike, failures_of, group_alike


@dataclass(frozen=True)
class Row:
    result: Result
    stem: str
    """Its name in addresses."""

    @property
    def label(self) -> str:
        return self.result.name or self.result.id

    @property
    def unmarked(self) -> list[str]:
        terms = self.result.terms
        open_ones = [each.name for each in terms.criteria if each.points is None]
        return open_ones if terms.override is None else []

    @cached_property
    def reasons(self) -> list[wording.Look]:
        return wording.looks(self.result, "en")

    @cached_property
    def mistake(self) -> str:
        return wording.leading_code(self.result)

    @cached_property
    def failures(self) -> list[Alike]:
        return list(failures_of(self.result))

    @cached_property
    def searched(self) -> str:
        people = (f"{each.name} {each.student_id}" for each in self.result.terms.members)
        text = " ".join((self.result.id, self.result.name, *people))
        return " ".join(words(f"{text} {''.join(map(_plain_letter, text))}"))


@dataclass(frozen=True)
class Queue:
    title: str
    key: str
    holds: Callable[[Row], object]


QUEUES = {
    "open": Queue("To review", "o", lambda row: not row.result.terms.reviewed),
    "look": Queue("Needs a look", "l", lambda row: row.reasons),
    "unmarked": Queue("Unmarked", "u", lambda row: row.unmarked),
    "below": Queue("Below published", "b", lambda row: row.result.is_below_published),
    "all": Queue("All", "a", lambda row: True),
}


@dataclass(frozen=True)
class View:
    """The filters, as the address has them."""

    queue: str = "all"
    tutor: str = ""
    mistake: str = ""
    task: str = ""
    """One in which points are lost."""
    alike: str = ""
    """The key of a way of failing."""
    deduction: str = ""
    cause: str = ""
    search: str = ""

    @classmethod
    def from_query(cls, query: Mapping[str, str]) -> "View":
        view = cls(**{key: query[key] for key in asdict(cls()) if key in query})
        return view if view.queue in QUEUES else replace(view, queue="all")

    def query(self, **changes: str) -> dict[str, Any]:
        return {key: value for key, value in (asdict(self) | changes).items() if value}

    def select(self, rows: Iterable[Row]) -> list[Row]:
        holds, wanted = QUEUES[self.queue].holds, words(self.search)
        return [
            row
            for row in rows
            if self.tutor.casefold() in ("", row.result.terms.tutor.casefold())
            and (not self.mistake or self.mistake == row.mistake)
            and (not self.task or any(self.task == each.task.name for each in row.failures))
            and (not self.alike or any(self.alike == each.key for each in row.failures))
            and (not self.deduction or self.deduction in deductions_of(row))
            and (not self.cause or any(self.cause == look.code for look in row.reasons))
            and all(word in row.searched for word in wanted)
            and holds(row)
        ]


def causes(rows: Sequence[Row]) -> dict[str, tuple[str, int]]:
    """Why hand-ins need a look: by code, the words for it and how many have it."""
    titles = {look.code: look.cause for row in rows for look in row.reasons}
    found = (code for row in rows for code in dict.fromkeys(look.code for look in row.reasons))
    return {code: (titles[code], count) for code, count in Counter(found).most_common()}


def mistakes(rows: Iterable[Row]) -> list[tuple[str, int]]:
    return Counter(row.mistake for row in rows if row.mistake).most_common()


def failing_tasks(rows: Iterable[Row]) -> Counter[str]:
    return Counter(each.task.name for row in rows for each in row.failures)


def failing_alike(rows: Iterable[Row]) -> dict[str, Alike]:
    return {group.key: group for group in group_alike(f for row in rows for f in row.failures)}


def deductions_of(row: Row) -> list[str]:
    return [each.name for each in row.result.terms.deductions]


def others_after(rows: Sequence[Row], stem: str, view: View) -> list[Row]:
    """Round the class from one hand-in on, which may itself have left the queue."""
    at = next(index for index, row in enumerate(rows) if row.stem == stem)
    return view.select([*rows[at + 1 :], *rows[:at]])


def _plain_letter(letter: str) -> str:
    """As a keyboard without it would type it. Unicode cannot take a stroke off, but names it."""
    named = re.match(r"LATIN \w+ LETTER (?:DOTLESS )?(\w)\b", unicodedata.name(letter, ""))
    return named[1] if named else letter
