"""Says why a test has failed: the verdict, the call, and what was expected of it."""

from __future__ import annotations

from difflib import get_close_matches
from os.path import commonprefix
from traceback import walk_tb
from types import ModuleType
from typing import Any

from ..wire.proxies import is_mirror, is_remote
from ..wire.unpatched import *  # noqa: F403
from ..wire.values import is_standard
from .hand_in import RemoteHandIn
from .notation import Call
from .transcript import MAX_TEXT

_MAX_VALUE = 2000
_ALIKE = 0.75
_BEFORE_DIFFERENCE = 200
_UNITTEST = {
    **{"Equal": "==", "AlmostEqual": "==", "NotEqual": "!=", "Is": "is", "IsNot": "is not"},
    **{"Less": "<", "LessEqual": "<=", "Greater": ">", "GreaterEqual": ">="},
    **{"In": "in", "NotIn": "not in", "CountEqual": "has the items of"},
    **{f"{name}Equal": "==" for name in ("List", "Tuple", "Set", "Dict", "Sequence", "MultiLine")},
}
_AGAINST_CONSTANT = {"True": ("is", True), "False": ("is", False), "IsNone": ("is", None)}
_TURNED = {"<": ">", "<=": ">=", ">": "<", ">=": "<=", "in": "contains", "not in": "lacks"}
Comparison = tuple[str, object, object]


def explain(
    error: BaseException, comparison: Comparison | None, hand_in: RemoteHandIn, root: str
) -> dict[str, Any]:
    """`comparison` is the last that a plain `assert` has found false."""
    calls = list(hand_in.notation.calls)
    actions = [call.text for call in calls if call.is_action]
    record: dict[str, Any] = {"calls": actions, "place": _place(error, root)}
    if account := _account(error, hand_in):
        return record | _raised(account)
    record |= {"verdict": "failed", "call": (actions or [call.text for call in calls] or [""])[-1]}
    if isinstance(error, AssertionError):
        comparison = _unittests_comparison(error) or comparison
        record |= _compared(comparison, calls, hand_in) if comparison else {}
    elif isinstance(error, MemoryError):
        record["verdict"] = "memory_limit"
    is_assertion = isinstance(error, AssertionError) or type(error).__name__ == "Failed"
    text = _safely(str, error)
    if record.get("relation") and record["call"]:  # These say more plainly where it came from.
        text = text.partition("\n +  where ")[0]
    return record | {
        "message": (text if is_assertion else f"{type(error).__name__}: {text}")[:MAX_TEXT]
    }


def missing(owner: Any, name: str) -> dict[str, Any] | None:
    """With the most alike name that it has. None unless it is the hand-in's own module or class."""
    cls = owner if is_mirror(owner) else type(owner)
    is_module = isinstance(owner, ModuleType)
    if is_standard(cls) and not is_module:
        return None
    try:
        names = {_plain(each): each[:100] for each in dir(owner) if not each.startswith("__")}
    except BaseException:  # It is the hand-in's code.
        names = {}
    prefix = "" if is_module else f"{cls.__name__[:100]}."
    nearest = [prefix + names[each] for each in get_close_matches(_plain(name), names, 1, _ALIKE)]
    return {"verdict": "missing", "message": prefix + name, "got": "".join(nearest)}


def _plain(name: str) -> str:
    return name[:100].lower().replace("_", "")


def _account(error: BaseException | None, hand_in: RemoteHandIn) -> dict[str, Any] | None:
    """pytest wraps what is raised during collection, and a test may reword an ImportError."""
    for _ in range(10):
        if error is None or (account := hand_in.transcript.account_of(error)):
            return None if error is None else account
        if isinstance(error, AssertionError):
            return None
        error = error.__cause__ or error.__context__
    return None


def _raised(account: dict[str, Any]) -> dict[str, Any]:
    call, kind = account.get("call", ""), account["kind"]
    verdict = {"MemoryError": "memory_limit", "SystemExit": "exited"}.get(kind, "crashed")
    if "missing" in account and (record := missing(*account["missing"])):
        return record
    if call.startswith("import ") and kind == "ModuleNotFoundError" and not account["trace"]:
        return {"verdict": "missing", "message": call.removeprefix("import ")}
    if call.startswith("import ") and kind in ("SyntaxError", "IndentationError", "TabError"):
        verdict = "not_compiled"
    failure = {"kind": kind, "text": account["text"]}
    return {"verdict": verdict, "call": call, "failure": failure, "trace": account["trace"]}


def _compared(comparison: Comparison, calls: list[Call], hand_in: RemoteHandIn) -> dict[str, Any]:
    sign, got, expected = comparison

    def source(value: object) -> str:
        if is_remote(value):
            return hand_in.notation.show(value)
        return next((call.text for call in reversed(calls) if call.result is value), "")

    if source(expected) and not source(got):
        sign, got, expected = _TURNED.get(sign, sign), expected, got
    texts = _safely(repr, got), _safely(repr, expected)
    start = 0
    if max(map(len, texts)) > _MAX_VALUE:
        start = max(len(commonprefix(texts)) - _BEFORE_DIFFERENCE, 0)  # noqa: RUF071
    shown = [
        "…" * bool(start)
        + text[start : start + _MAX_VALUE]
        + "…" * (len(text) > start + _MAX_VALUE)
        for text in texts
    ]
    record = {"relation": sign, "got": shown[0], "expected": shown[1]}
    return record | ({"call": source(got)} if source(got) else {"is_derived": True})


def _unittests_comparison(error: BaseException) -> Comparison | None:
    """From the arguments of the outermost `assert...` method."""
    for frame, _ in walk_tb(error.__traceback__):
        code = frame.f_code
        if frame.f_globals.get("__name__") == "unittest.case" and code.co_name.startswith("assert"):
            name = code.co_name.removeprefix("assert")
            values = [frame.f_locals.get(each) for each in code.co_varnames[1:3]]
            if name in _AGAINST_CONSTANT:
                return _AGAINST_CONSTANT[name][0], values[0], _AGAINST_CONSTANT[name][1]
            return (_UNITTEST[name], *values) if name in _UNITTEST else None  # type: ignore[return-value]
    return None


def _place(error: BaseException, root: str) -> dict[str, object] | None:
    """The innermost line of the tests."""
    places = [
        {
            "path": code.co_filename[len(root) + 1 :].replace("\\", "/"),
            "line": line,
            "function": code.co_name,
        }
        for frame, line in walk_tb(error.__traceback__)
        if (code := frame.f_code).co_filename.startswith(root)
    ]
    return places[-1] if places else None


def _safely(show: Any, value: object) -> str:
    try:
        return "".join(show(value))
    except BaseException:  # It is the hand-in's code.
        return f"<{type(value).__name__}>"
