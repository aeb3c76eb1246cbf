"""Quotes a test's source: the statement that has failed, the call in it, and what came before."""

import re
from dataclasses import replace
from itertools import pairwise
from textwrap import dedent

from grader.exercises.tests.records import TestResult, Verdict
from grader.languages.java.outline import outline
from grader.languages.outline import NESTING

_LONGEST = 1000
_EARLIER = 5
_COMMENTS = re.compile(r"\A(\s|//.*|/\*(?s:.*?)\*/)*+")
_ASSERTION = re.compile(r"\s*(?:\w+\.)*assert(That|\w*Equals|Same|True|False|Null)\s*\(")
_BEFORE_A_STATEMENT = re.compile(r"^(?:.*\bvoid\s+\w+\s*\([^{]*\{)?[\s})]*")
"""The head of a test, and braces that belong to what came before."""
_COMPARES_IT = re.compile(r"\s*(;|\.(isEqualTo|containsExactly\w*|isTrue|isFalse)\()")


def with_call(result: TestResult, text: str, line: int, *, in_helper: bool = False) -> TestResult:
    """Where the statement itself has compared a call's value, that call stands for it."""
    if (target := _start_on(outline(text).code, line, result.verdict)) is None:
        return result
    *earlier, (start, end) = _statements_up_to(text, target)
    call = _quoted(text, start, end)
    if result.relation and not in_helper and (found := _compared_expression(text, start, end)):
        call, is_reversed = found
        if is_reversed:
            result = replace(result, expected=result.got, got=result.expected)
    before = [_quoted(text, *span) for span in earlier if not _ASSERTION.match(text, span[0])]
    return replace(result, call=call, calls=(*before[-_EARLIER:], call))


def _start_on(code: str, line: int, verdict: Verdict) -> int | None:
    """Where that line's code begins. None if it has several statements that may be the one."""
    lines = code.split("\n")[: max(line, 1)]
    rest = _BEFORE_A_STATEMENT.sub("", lines[-1])
    if re.sub(r"\([^()]*\)", "", rest).count(";") > 1 and "->" not in rest:
        assertions = [*re.finditer(r"(?:\w+\.)*\bassert\w+\s*\(", rest)]
        if len(assertions) != 1 or verdict is not Verdict.FAILED:
            return None
        rest = rest[assertions[0].start() :]
    return len("\n".join(lines)) - len(rest)


def _statements_up_to(text: str, target: int) -> list[tuple[int, int]]:
    """Those of the innermost block around that offset. The last is the one that holds it."""
    code = outline(text).code
    blocks: list[list[int]] = [[0]]
    """For each open bracket, where its statements begin."""
    kinds = ["{"]
    for found in re.finditer(r"[(){};]", code):
        sign, is_past = found[0], found.end() > target
        if is_past and kinds[-1] == "{" and sign in ";{}" and not _is_array(code, found.start()):
            break
        if sign in "({":
            kinds.append("[" if _is_array(code, found.start()) or kinds[-1] == "[" else sign)
            blocks.append([found.end()])
        elif sign in ")}" and len(blocks) > 1:
            blocks.pop()
            sign = ";" if kinds.pop() == "{" else ""
        if sign == ";" and not is_past:
            blocks[-1].append(found.end())
    else:
        return [(target, f"{code}\n".index("\n", target))]
    starts = blocks[-1]
    spans = zip(starts, [*starts[1:], found.end() if sign == ";" else found.start()], strict=True)
    trimmed = [(end - len(code[start:end].lstrip()), end) for start, end in spans]
    return [*(span for span in trimmed[:-1] if span[1] - span[0] > 1), trimmed[-1]]


def _is_array(code: str, at: int) -> bool:
    return code[at] == "{" and code[max(at - 40, 0) : at].rstrip().endswith(("]", "=", "("))


def _compared_expression(text: str, start: int, end: int) -> tuple[str, bool] | None:
    """With whether the test has put it in the place of the expected value."""
    source = outline(text)
    if not (found := _ASSERTION.match(source.code, start, end)):
        return None
    cuts, depth = [found.end() - 1], 0
    for at in range(found.end() - 1, end):
        depth += NESTING.get(source.code[at], 0)
        if depth == 0 or (depth == 1 and source.code[at] == ","):
            cuts.append(at)
        if depth == 0:
            break
    spans = [(before + 1, after) for before, after in pairwise(cuts)]
    # JUnit 4 and Hamcrest take a message first, and JUnit 5 last.
    needed = 1 if found[1] in ("True", "False", "Null") or len(spans) == 1 else 2
    if len(spans) > needed and not source.has("jupiter"):
        has_delta = len(spans) == 3 and not _quoted(text, *spans[0]).startswith('"')
        spans = spans if has_delta else spans[1:]
    if len(spans) < needed or not _COMPARES_IT.match(source.code, cuts[-1] + 1):
        return None
    actual, other = (spans[0], None) if needed == 1 or found[1] == "That" else (spans[1], spans[0])
    if other and _is_literal(source.code, actual) and not _is_literal(source.code, other):
        return _quoted(text, *other), True
    return (_quoted(text, *actual), False) if len(spans) <= needed + 1 else None


def _is_literal(code: str, span: tuple[int, int]) -> bool:
    return bool(re.fullmatch(r"\s*(-?\d[\w.]*|true|false|null)?\s*", code[span[0] : span[1]]))


def _quoted(text: str, start: int, end: int) -> str:
    first, _, rest = _COMMENTS.sub("", text[start:end]).strip().partition("\n")
    return "\n    ".join([first.rstrip(), *dedent(rest).splitlines()])[:_LONGEST]
