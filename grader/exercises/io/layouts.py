"""Reads a program's inputs as values, in the layout that all of its public tests have."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from grader.diagnosis.inputs.calls import Call

_NUMBERS = re.compile(r"(?:0|-?[1-9][0-9]{0,17})(?: (?:0|-?[1-9][0-9]{0,17}))*")
_MAX_LINES, _MAX_HEAD = 200, 2
_ROW, _COUNTED, _ENDED, _LINES, _FIXED = "row", "counted", "ended", "lines", "fixed "
Line = str | tuple[int, ...]


def calls_of(inputs: Mapping[str, str], public: Sequence[str]) -> dict[str, Call]:
    """An input that does not have the layout can be run, but not varied."""
    lines = {name: _lines(text) for name, text in inputs.items()}
    samples = [lines[name] for name in public or lines]
    layouts = [(form, head) for head in range(_MAX_HEAD + 1) for form in (_ROW, _COUNTED)]
    layouts += [(_ENDED, 0)] * (
        len({len(s) for s in samples}) > 1 == len({s[-1:] for s in samples})
    )
    layouts += [(_LINES, 0)] * (not all(map(_begins_with_sizes, samples)))
    fitting = (each for each in layouts if all(_read(sample, *each) for sample in samples))
    layout = next(fitting, None)
    return {
        name: (layout and _read(lines[name], *layout)) or Call(_FIXED + text)
        for name, text in inputs.items()
    }


def text_of(call: Call) -> str:
    form, values = call
    if form.startswith(_FIXED):
        return form.removeprefix(_FIXED)
    if form == _LINES:
        lines = values[0]
    elif form == _ENDED:
        lines = [*values[0], values[1]]
    else:
        head = int(form[-1])
        body = [tuple(values[head])] if form.startswith(_ROW) else values[head]
        lines = [*values[:head], (len(values[head]),), *body, *values[head + 1 :]]
    return "".join(f"{_text(line)}\n" for line in lines)


def _lines(text: str) -> tuple[Line, ...]:
    lines = text.removesuffix("\n").split("\n") if text else []
    return tuple(tuple(map(int, e.split())) if _NUMBERS.fullmatch(e) else e for e in lines)


def _text(line: Any) -> str:
    return line if isinstance(line, str) else " ".join(map(str, line))


def _read(lines: tuple[Line, ...], form: str, head: int) -> Call | None:
    if not 0 < len(lines) <= _MAX_LINES:
        return None
    if form in (_LINES, _ENDED):
        return Call(form, (lines,) if form == _LINES else (list(lines[:-1]), lines[-1]))
    match lines[head:]:
        case [(int(count),), tuple(row), *tail] if form == _ROW and len(row) == count:
            return Call(f"{form} {head}", (*lines[:head], list(row), *tail))
        case [(0,), "", *tail] if form == _ROW:
            return Call(f"{form} {head}", (*lines[:head], [], *tail))
        case [(int(count),), *rest] if form == _COUNTED and 0 <= len(rest) - count <= 1:
            return Call(f"{form} {head}", (*lines[:head], rest[:count], *rest[count:]))
    return None


def _begins_with_sizes(lines: tuple[Line, ...]) -> bool:
    """Such as a grid's. They would no longer hold if a line were left out."""
    return len(lines) > 1 and isinstance(lines[0], tuple) and len(lines) - 1 in lines[0]
