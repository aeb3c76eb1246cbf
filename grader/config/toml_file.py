"""Reads a TOML file that a person wrote into a typed record, or says what is wrong with it."""

import difflib
import json
import re
import tomllib
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import msgspec
from msgspec import inspect

from grader.decoding import read_text
from grader.errors import InputError

MAX_BYTES = 1_000_000
Record = TypeVar("Record")
_CONFLICT_MARKER = re.compile(r"^(<{7}|>{7})( |$)", re.MULTILINE)
_TYPE_ERRORS = ("Expected `", "Invalid enum value", "Number out of range")


def read_toml(
    path: Path,
    record: type[Record],
    newest_format: int,
    max_bytes: int = MAX_BYTES,
    complete: Callable[[dict[str, Any]], dict[str, Any]] = dict,
) -> Record:
    text = read_text(path, max_bytes)
    # Looked for first, since inside a text of several lines they would be valid TOML.
    if marker := _CONFLICT_MARKER.search(text):
        line = text.count("\n", 0, marker.start()) + 1
        raise InputError(
            f"{path}: line {line} has a conflict marker that git has left. Keep what is right "
            "of both sides, and delete the lines that start with <<<<<<<, ======= and >>>>>>>."
        )
    try:
        table = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise InputError(f"{path}: not valid TOML: {error}") from error
    except ValueError as error:
        raise InputError(f"{path}: has a number that is far too large") from error
    except RecursionError as error:
        raise InputError(f"{path}: not valid TOML: nested too deeply") from error
    version = table.get("format", newest_format)
    if isinstance(version, int) and version.bit_length() < 64 and not 1 <= version <= newest_format:
        raise InputError(
            f"{path}: has format {version}, but this maze-grader reads formats up to "
            f"{newest_format}. Correct the number, or upgrade maze-grader."
        )
    try:
        return convert(complete(table), record)
    except ValueError as error:
        raise InputError(f"{path}: {error}") from error


def convert(table: dict[str, Any], record: type[Record]) -> Record:
    """Raises a ValueError that names the key, and says in English what it has to be."""
    _refuse_huge_numbers(table, "")
    try:
        return msgspec.convert(table, record)
    except msgspec.ValidationError as error:
        problem, _, where = str(error).partition(" - at `")
        steps = re.findall(r"\.\w+|\[\d+\]|\[\.\.\.\]", where)
        expected, value, place = _follow(steps, inspect.type_info(record), table)
        if unknown := re.fullmatch(r"Object contains unknown field `(.*)`", problem, re.DOTALL):
            problem = f"unknown key `{unknown[1]}`"
            keys = _keys(inspect.type_info(record)) - {unknown[1]}
            if alike := difflib.get_close_matches(unknown[1].lower(), keys, n=1):
                problem += f" (did you mean `{alike[0]}`?)"
        elif where.startswith("key"):
            problem = "has a name that is empty or too long"
        elif problem.startswith(_TYPE_ERRORS):
            problem = f"must be {_described(expected)}, but is {_shown(value)}"
        problem = problem.replace("Object missing required field", "missing key")
        raise ValueError(f"{place}: {problem}" if place else problem) from error


def _refuse_huge_numbers(value: object, key: str) -> None:
    """TOML's whole numbers have 64 bits, but tomllib reads any."""
    if isinstance(value, int) and value.bit_length() > 64:
        raise ValueError(f"{key}: is a number that is far too large")
    if isinstance(value, dict):
        for name, each in value.items():
            _refuse_huge_numbers(each, f"{key}.{name}" if key else name)
    elif isinstance(value, list):
        for each in value:
            _refuse_huge_numbers(each, key)


def _follow(steps: list[str], info: Any, value: Any) -> tuple[Any, Any, str]:
    """The type and the value at the end of a path, and the path as people read it."""
    place = ""
    for step in steps:
        options = getattr(info, "types", (info,))
        if step == "[...]":  # msgspec does not say which key of a table it was.
            info = next(each.value_type for each in options if hasattr(each, "value_type"))
            key = next(key for key in value if not _fits(value[key], info))
            value, place = value[key], f"{place}.{key}"
        elif step.startswith("["):
            info = next(each.item_type for each in options if hasattr(each, "item_type"))
            value, place = value[int(step[1:-1])], f"{place}[no. {int(step[1:-1]) + 1}]"
        else:
            fields = (field for each in options for field in getattr(each, "fields", ()))
            info = next(field.type for field in fields if field.encode_name == step[1:])
            value, place = value[step[1:]], place + step
    return info, value, place.removeprefix(".")


def _fits(value: Any, info: Any) -> bool:
    """For the values that the tables with free keys have: numbers, and lists of text."""
    if hasattr(info, "item_type"):
        return isinstance(value, list) and all(isinstance(each, str) for each in value)
    return type(value) in (int, float) and info.ge <= value <= info.le


def _described(info: Any) -> str:
    match info:
        case inspect.UnionType(types):
            return " or ".join(_described(t) for t in types if not isinstance(t, inspect.NoneType))
        case inspect.LiteralType(values):
            return " or ".join(map(json.dumps, values))
        case inspect.IntType() | inspect.FloatType():
            kind = "a whole number" if isinstance(info, inspect.IntType) else "a number"
            last = "to" if info.ge is not None else "and at most"
            bounds = {"from": info.ge, "above": info.gt, last: info.le}
            return kind + "".join(
                f" {word} {n:.10g}" for word, n in bounds.items() if n is not None
            )
        case inspect.StrType(pattern=str(pattern)):
            return f"text in quotes, of the form {pattern.strip('^$')}"
        case inspect.StrType(min_length=least, max_length=most):
            size = f", of {least or 0} to {most} characters" if most else ", and not empty"
            return "text in quotes" + (size if least or most else "")
        case inspect.BoolType():
            return "true or false"
        case inspect.VarTupleType(item_type=inspect.StructType()):
            return "a list of tables, each with a heading in [[double brackets]]"
        case inspect.VarTupleType():
            return "a list in [brackets]"
    return "a table"


def _shown(value: object) -> str:
    if isinstance(value, dict | list):
        return "a table" if isinstance(value, dict) else "a list"
    if isinstance(value, str):
        return f"the text {json.dumps(value[:60], ensure_ascii=False)}"
    return str(value).lower()[:60]


def _keys(info: Any) -> set[str]:
    fields = getattr(info, "fields", ())
    inner = [field.type for field in fields] + list(getattr(info, "types", ()))
    inner += [getattr(info, name) for name in ("item_type", "value_type") if hasattr(info, name)]
    return {field.encode_name for field in fields}.union(*map(_keys, inner))
