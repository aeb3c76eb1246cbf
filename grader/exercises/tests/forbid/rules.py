"""Judges a hand-in by a task's `forbid`. Only code that the task's tests can reach counts."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from graphlib import CycleError, TopologicalSorter
from itertools import pairwise
from typing import Self

from grader.errors import InputError
from grader.exercises.tests.forbid.inspectors import Fact, Inspector
from grader.exercises.tests.material import Material
from grader.messages import message
from grader.model.finding import Finding, Place, Severity
from grader.model.hand_in import SourceFile
from grader.model.run import Location
from grader.runner.workbench import Workbench

RECURSION = "recursion"
RULE_CODES = FORBIDDEN, UNCHECKED = "forbidden", "unchecked_rule"
Judge = Callable[[Sequence[SourceFile], Iterable[str | None]], list[Finding]]
"""`Rule.judge` on a bench."""
_LINKS = ("needs", "calls", "may_call")
_MAX_FINDINGS = 3


@dataclass(frozen=True)
class Rule:
    """A task's `forbid`, in one language."""

    inspector: Inspector
    forbid: tuple[str, ...]
    asked: tuple[str, ...]
    """See `entry_points`."""

    @classmethod
    def of(cls, material: Material) -> Self:
        inspector = Inspector(material.language, material.lib)
        return cls(inspector, material.table.forbid, material.asking.entry_points)

    @property
    def names(self) -> list[str]:
        return [entry for entry in self.forbid if entry.casefold() != RECURSION]

    def judge(
        self, bench: Workbench, files: Sequence[SourceFile], used: Iterable[str | None]
    ) -> list[Finding]:
        """Mistakes, which cost the task, or else remarks on what a person has to decide.

        `used` has the paths of the files that are run, the main one first."""
        by_path = {file.path: file for file in files}
        first = [by_path.pop(path) for path in used if path in by_path]
        if not (self.forbid and first):
            return []
        ordered = [*first, *by_path.values()]
        facts = self._facts(bench, ordered, len(first), is_model=False)
        if facts is None:
            text = message("forbid.unread")
            return [Finding(UNCHECKED, text, None, Severity.REMARK, needs_a_look=True)]
        return self._findings(facts, ordered)

    def try_model(self, bench: Workbench, files: Sequence[SourceFile]) -> set[str]:
        """The entries that mean something in this language. Raises InputError at a breach."""
        facts = self._facts(bench, files, len(files), is_model=True)
        if facts is None:
            raise InputError("the model solution is too large to be checked against `forbid`")
        for finding in self._findings(facts, files):
            if finding.severity is Severity.MISTAKE:
                said = finding.message.text("en")
                raise InputError(f"the model solution breaks the task's own `forbid`. {said}")
        return {self.names[fact.target] for fact in facts if fact.kind == "knows"}

    def _facts(
        self, bench: Workbench, files: Sequence[SourceFile], used: int, *, is_model: bool
    ) -> list[Fact] | None:
        entries = [_spelled(name) for name in self.names]
        return self.inspector.facts(bench, files, used, self.asked, entries, is_model=is_model)

    def _findings(self, facts: list[Fact], files: Sequence[SourceFile]) -> list[Finding]:
        reached = _reached(facts)
        facts = sorted((f for f in facts if f.part in reached), key=lambda f: (f.file, f.line))
        for is_sure in (True, False):
            first: dict[int, Fact] = {}
            for fact in facts:
                if fact.kind == ("uses" if is_sure else "may_use") and self.names:
                    first.setdefault(fact.target, fact)
            found = [
                ("use", fact, self.names[at]) if at >= 0 else ("lookup", fact, "")
                for at, fact in first.items()
            ]
            calls = [
                f for f in facts if f.kind == "calls" or (f.kind == "may_call" and not is_sure)
            ]
            if len(self.names) < len(self.forbid) and (call := _recursive_call(calls)):
                found.append((RECURSION, call, ""))
            if found:
                return [_finding(*each, files, is_sure) for each in found[:_MAX_FINDINGS]]
        return []


def check_rules(bench: Workbench, models: Sequence[tuple[Rule, Sequence[SourceFile]]]) -> None:
    """Of one task in all of its languages. An InputError says what the course has to mend."""
    known = {name for rule, files in models for name in rule.try_model(bench, files)}
    has_java = any(rule.inspector.language == "java" for rule, _ in models)
    for name in models[0][0].names:
        # A course may use one list for its sheets in both languages.
        if name not in known and (has_java or not name.startswith(("java.", "javax."))):
            raise InputError(
                f"`{name}` in `forbid` names nothing that a hand-in could use. Write `recursion`, "
                "or a module, class or function of the standard library or of a jar in lib/, such "
                "as `sorted`, `list.sort`, `heapq`, `java.util.Arrays` or `Math.pow`."
            )


def _spelled(entry: str) -> str:
    """`Arrays#sort()` and `java.util.*` as dotted names."""
    dotted = re.sub(r"#|::", ".", "".join(entry.split()))
    return dotted.removesuffix("()").removesuffix(".*").strip(".") or "?"


def _reached(facts: Iterable[Fact]) -> set[int]:
    links = defaultdict(list)
    for fact in facts:
        if fact.kind in _LINKS:
            links[fact.part].append(fact.target)
    reached, pending = {0}, [0]
    while pending:
        new = set(links[pending.pop()]) - reached
        reached |= new
        pending += new
    return reached


def _recursive_call(calls: Sequence[Fact]) -> Fact | None:
    """Of the calls that make a cycle, the last in the source."""
    sorter = TopologicalSorter[int]()
    for call in calls:
        sorter.add(call.target, call.part)
    try:
        sorter.prepare()
    except CycleError as error:
        cycle = set(pairwise(error.args[1]))
        return next(call for call in reversed(calls) if (call.part, call.target) in cycle)
    return None


def _finding(
    key: str, fact: Fact, name: str, files: Sequence[SourceFile], is_sure: bool
) -> Finding:
    place = Location(files[fact.file].path, fact.line)
    prefix = "" if is_sure else "maybe_"
    return Finding(
        FORBIDDEN if is_sure else UNCHECKED,
        message(f"forbid.{prefix}{key}", path=place.path, line=place.line, name=name),
        message(f"forbid.hint_{key if is_sure else 'maybe'}"),
        Severity.MISTAKE if is_sure else Severity.REMARK,
        location=place,
        needs_a_look=True,
        places=(Place(place.path, place.line, place.line),) if is_sure else (),
    )
