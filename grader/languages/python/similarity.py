"""Splits Python into its methods and the code between them, for `grade similarity`.

Imports, decorators, type hints, docstrings and prints are left out.
"""

from collections.abc import Iterator
from itertools import takewhile

from grader.languages.outline import NESTING, Word
from grader.languages.python.outline import outline

_DEFINITIONS = frozenset({"def", "class"})
_FILLERS = frozenset({"import", "from", "pass", "@"})


def members(text: str) -> Iterator[list[Word]]:
    member: list[Word] = []
    open_definitions: list[int] = []
    for line in _logical_lines(outline(text).words()):
        first = line[0]
        indent = first.start - text.rfind("\n", 0, first.start)
        defines = first.text in _DEFINITIONS
        if defines or (open_definitions and indent <= open_definitions[-1]):
            yield member
            member = []
            while open_definitions and indent <= open_definitions[-1]:
                open_definitions.pop()
        if defines:
            open_definitions.append(indent)
        if first.text == "def":
            member += _without_type_hints(line)
        elif first.text not in _FILLERS and not all(word.is_string for word in line):
            member += takewhile(lambda word: word.text != "print", line)
    yield member


def _logical_lines(stream: Iterator[Word]) -> Iterator[list[Word]]:
    line: list[Word] = []
    depth = 0
    for word in stream:
        # A definition ends a line too, so that one unclosed bracket does not swallow the file.
        if word.text in _DEFINITIONS or (depth <= 0 and word.text in ("\n", ";")):
            if line:
                yield line
            line, depth = [], 0
        if word.text not in ("\n", ";"):
            line.append(word)
            depth += NESTING.get(word.text, 0)
    if line:
        yield line


def _without_type_hints(line: list[Word]) -> Iterator[Word]:
    depth, in_hint, after_parameters = 0, False, False
    for number, word in enumerate(line):
        if depth == 0 and word.text == ":":
            yield from line[number:]
            return
        if (depth, word.text) in ((1, ":"), (0, "->")):
            in_hint, after_parameters = True, depth == 0
        elif depth == 1 and word.text in (",", "=", ")") and not after_parameters:
            in_hint = False
        depth += NESTING.get(word.text, 0)
        if not in_hint:
            yield word
