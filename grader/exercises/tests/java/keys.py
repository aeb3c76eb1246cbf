"""Reads a test's key, such as `[engine:junit-jupiter]/[class:p.StackTest]/[method:pops()]`."""

import re
from urllib.parse import unquote

from grader.exercises.tests.java.patching import UNNAMED

_SEGMENT = re.compile(r"\[([a-z-]+):([^\]]*)\]")


def readable_name(key: str) -> str:
    """Such as `StackTest.WhenEmpty.pops[2]`."""
    name = ""
    for kind, value in _segments(key):
        if value.startswith("#"):
            name += f"[{value[1:]}]"
        elif kind != "engine":
            name += "." + value.partition("(")[0].rpartition(".")[2].replace("$", ".")
    return name[1:]


def class_and_method(key: str) -> tuple[str, str]:
    """The binary name of its innermost class, as in the source, and its method's name."""
    owner = method = ""
    for kind, value in _segments(key):
        if kind.endswith("class"):
            owner = f"{owner}${value}" if owner else value.removeprefix(UNNAMED)
        elif "(" in value:
            method = value.partition("(")[0]
    return owner, method


def lies_in(key: str, group: str) -> bool:
    return not group or f"{key}/".startswith(f"{group}/")


def _segments(key: str) -> list[tuple[str, str]]:
    return [(kind, unquote(value)) for kind, value in _SEGMENT.findall(key)]
