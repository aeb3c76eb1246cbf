"""Says why a task's tests fail: one finding for each cause, however many tests it costs."""

import re
from collections.abc import Callable, Hashable, Iterable
from dataclasses import replace

from grader.exercises.tests.picking import Picked
from grader.exercises.tests.records import TestResult, TestsEvidence, Verdict
from grader.messages import message
from grader.model.finding import Finding, Severity
from grader.model.program import Build

Wording = Callable[[TestResult], Finding]
MAX_CAUSES = 3
_CODES = {
    Verdict.NOT_COMPILED: "compile_error",
    Verdict.MISSING: "missing_name",
    Verdict.EQUALS_EVERYTHING: "equals_everything",
    Verdict.CRASHED: "crash",
    Verdict.EXITED: "exit",
    Verdict.TIME_LIMIT: "too_slow",
    Verdict.MEMORY_LIMIT: "memory",
    Verdict.FAILED: "test_failed",
}
"""In the order in which causes lead."""
_OF_A_CALL = (Verdict.CRASHED, Verdict.EXITED, Verdict.TIME_LIMIT, Verdict.MEMORY_LIMIT)
_NOT_AT_HOME = ("ImportError", "ModuleNotFoundError", "PermissionError", "NoClassDefFoundError")
"""What a hand-in may have at home and not in grading, however many tests it passes."""
_TEXT = re.compile(r""""(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'""")
_ASSERTION = re.compile(r"^(?:\w+\.)*assert\w*\s*\(")
_MEMBER = re.compile(r"[^\W\d]\w*(?=\()|(?<=\.)[^\W\d]\w*")


def findings_of(
    evidence: TestsEvidence, picked: Picked, build: Build, word: Wording, *, earned_nothing: bool
) -> tuple[Finding, ...]:
    everything = (*evidence.failures, *evidence.hidden_failures)
    on_files = picked.findings(passed_all=not (everything or earned_nothing))
    if picked.is_untouched and earned_nothing:
        return (*on_files, Finding("not_started", message("tests.not_started")))
    is_explained = any(finding.severity is Severity.MISTAKE for finding in build.findings)
    failures = (
        each
        for each in evidence.failures
        if not (is_explained and each.verdict is Verdict.NOT_COMPILED)
    )
    public = _by_cause(failures, word)
    found = [*on_files, *build.findings, *public[:MAX_CAUSES]]
    hidden = _by_cause(evidence.hidden_failures, word)
    # Beside a public failure, hidden ones are most likely its symptoms.
    if hidden and not (evidence.failures or is_explained):
        text, hint = message("tests.hidden_test_failed"), message("tests.hint_hidden_test_failed")
        found.append(Finding("hidden_test_failed", text, hint, revealed=hidden[0]))
    mistakes = [each for each in found if each.severity is Severity.MISTAKE]
    if mistakes and _is_doubtful(everything, earned_nothing):
        found[found.index(mistakes[0])] = replace(mistakes[0], needs_a_look=True)
    return tuple(found)


def cause_of(result: TestResult) -> Hashable:
    """The same for tests that fail alike."""
    if result.verdict is Verdict.MISSING:
        return result.verdict, result.message
    if result.failure and result.verdict is not Verdict.FAILED:
        return result.verdict, result.failure.kind, result.trace[:1]
    return result.verdict, function_of(result)


def function_of(result: TestResult) -> str:
    """The name of what the failing call has asked for last. Empty for a whole program."""
    if result.verdict is Verdict.MISSING:
        return re.split(r"[ .]", result.message.partition("(")[0])[-1]
    return "" if result.streams else function_in(result.call)


def function_in(call: str) -> str:
    """Such as `pop` in `Stack([len(x)]).pop()`, also within an assertion."""
    outside, depth = "", 0
    for sign in _ASSERTION.sub("", _TEXT.sub("", call)):
        outside += sign * (depth == 0)
        if (depth := depth + (sign == "(") - (sign == ")")) < 0:
            break
    return "".join(_MEMBER.findall(outside)[-1:])


def _by_cause(failures: Iterable[TestResult], word: Wording) -> list[Finding]:
    alike: dict[Hashable, list[TestResult]] = {}
    for result in failures:
        alike.setdefault(cause_of(result), []).append(result)
    groups = sorted(alike.values(), key=lambda group: [*_CODES].index(group[0].verdict))
    functions = [function_of(group[0]) for group in groups]
    # Each function gets a finding before any gets its second.
    order = sorted(range(len(groups)), key=lambda at: functions[at] in ("", *functions[:at]))
    return [word(groups[at][0]) for at in dict.fromkeys([*range(len(groups))[:1], *order])]


def finding_of(result: TestResult) -> Finding:
    code, failure = _CODES[result.verdict], result.failure
    is_comparison = result.verdict is Verdict.FAILED and result.call and result.relation == "=="
    has_nearest = result.verdict is Verdict.MISSING and result.got
    key = f"tests.{code}{'_value' * bool(is_comparison)}{'_nearest' * bool(has_nearest)}"
    is_later = (is_comparison or result.verdict in _OF_A_CALL) and result.has_earlier_steps
    text = message(
        f"{key}_derived" if is_comparison and result.is_derived else key + "_later" * is_later,
        test=result.name,
        call=result.call or result.name,
        name=result.message,
        got=result.got,
        expected=result.expected,
    )
    is_raised = failure and result.verdict in (Verdict.CRASHED, Verdict.NOT_COMPILED)
    return Finding(
        code,
        text,
        message(f"tests.hint_{code}"),
        case=result.name,
        location=next(iter(result.trace), None),
        detail=f"{failure.kind}: {failure.text}" if failure and is_raised else "",
    )


def _is_doubtful(failures: Iterable[TestResult], earned_nothing: bool) -> bool:
    """Whether the program may work at home, or has tried to pass without being right."""
    return any(
        each.verdict is Verdict.EQUALS_EVERYTHING
        or (earned_nothing and each.verdict in (Verdict.NOT_COMPILED, Verdict.MISSING))
        or (each.failure and (each.failure.limit or each.failure.kind.endswith(_NOT_AT_HOME)))
        for each in failures
    )
