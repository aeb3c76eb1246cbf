"""Reads a TOML file that a person wrote into a typed record, or says what is wrong with it."""

import difflib
import re
import tomllib
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from grader.decoding import read_text
from grader.errors import InputError

MAX_BYTES = 1_000_000
Record = TypeVar("Record")


def read_toml(path: Path, record: type[Record], newest_format: int) -> Record:
    try:
        table = tomllib.loads(read_text(path, MAX_BYTES))
    except tomllib.TOMLDecodeError as error:
        raise InputError(f"{path}: not valid TOML: {error}") from error
    except RecursionError as error:
        raise InputError(f"{path}: not valid TOML: nested too deeply") from error
    version = table.get("format", newest_format)
    if isinstance(version, int) and not 1 <= version <= newest_format:
        raise InputError(
            f"{path}: has format {version}, but this maze-grader reads formats up to "
            f"{newest_format}. Correct the number, or upgrade maze-grader."
        )
    try:
        return msgspec.convert(table, record)
    except msgspec.ValidationError as error:
        raise InputError(f"{path}: {_explain(str(error), record)}") from error


def _explain(problem: str, record: type) -> str:
    problem, _, where = problem.partition(" - at `$.")
    if unknown := re.fullmatch(r"Object contains unknown field `(.*)`", problem, re.DOTALL):
        problem = f"unknown key `{unknown[1]}`"
        keys = _keys(msgspec.inspect.type_info(record)) - {unknown[1]}
        if alike := difflib.get_close_matches(unknown[1].lower(), keys, n=1):
            problem += f" (did you mean `{alike[0]}`?)"
    problem = problem.replace("Object missing required field", "missing key")
    problem = problem.replace("Invalid enum value", "unknown value").replace("`object`", "`table`")
    # People count the tables of an array from 1.
    where = re.sub(r"\[(\d+)\]", lambda index: f"[no. {int(index[1]) + 1}]", where.rstrip("`"))
    return f"{where}: {problem}" if where else problem


def _keys(info: Any) -> set[str]:
    fields = getattr(info, "fields", ())
    inner = [field.type for field in fields] + list(getattr(info, "types", ()))
    inner += [getattr(info, name) for name in ("item_type", "value_type") if hasattr(info, name)]
    return {field.encode_name for field in fields}.union(*map(_keys, inner))
