"""Splits a file into its methods and the code between them, and drops what says nothing.

Members are compared one by one, so their order does not matter.
"""

from collections.abc import Iterator
from itertools import takewhile

from grader.course.similarity.lexing import NEWLINE, Word, words

_JAVA_TYPES = frozenset({"class", "interface", "enum", "record"})
_JAVA_HEADERS = frozenset({"import", "package"})
_JAVA_STREAMS = frozenset({"out", "err"})
_PYTHON_DEFINITIONS = frozenset({"def", "class"})
_PYTHON_FILLERS = frozenset({"import", "from", "pass", "@"})
_NESTING = {"(": 1, "[": 1, "{": 1, ")": -1, "]": -1, "}": -1}


def members(text: str, language: str) -> Iterator[list[Word]]:
    """Imports, annotations, docstrings and prints are left out."""
    return _java_members(text) if language == "java" else _python_members(text)


def _java_members(text: str) -> Iterator[list[Word]]:
    member: list[Word] = []
    block_is_type = [True]
    declares_type = False
    for word in _without_java_fillers(words(text, "java")):
        if member and member[-1].text in _JAVA_TYPES and word.text.isidentifier():
            declares_type = block_is_type[-1]
        member.append(word)
        if word.text in ("{", "}", ";"):
            if word.text == "{":
                block_is_type.append(declares_type)
            elif word.text == "}" and len(block_is_type) > 1:
                block_is_type.pop()
            declares_type = False
            if block_is_type[-1]:
                yield member
                member = []
    yield member


def _without_java_fillers(stream: Iterator[Word]) -> list[Word]:
    kept: list[Word] = []
    for word in stream:
        prints = word.text in _JAVA_STREAMS and [w.text for w in kept[-2:]] == ["System", "."]
        if prints:
            del kept[-2:]
        if prints or word.text in _JAVA_HEADERS:
            # `System.out::println` ends with the call that it is an argument of.
            _skip_expression(stream)
        elif not word.text.startswith("@"):
            kept.append(word)
    return kept


def _skip_expression(stream: Iterator[Word]) -> None:
    depth = 0
    for word in stream:
        depth += _NESTING.get(word.text, 0)
        if depth < 0 or word.text == ";":
            return


def _python_members(text: str) -> Iterator[list[Word]]:
    member: list[Word] = []
    open_definitions: list[int] = []
    for line in _logical_lines(words(text, "python")):
        first = line[0]
        indent = first.start - text.rfind("\n", 0, first.start)
        defines = first.text in _PYTHON_DEFINITIONS
        if defines or (open_definitions and indent <= open_definitions[-1]):
            yield member
            member = []
            while open_definitions and indent <= open_definitions[-1]:
                open_definitions.pop()
        if defines:
            open_definitions.append(indent)
        if first.text == "def":
            member += _without_type_hints(line)
        elif first.text not in _PYTHON_FILLERS and not all(word.is_string for word in line):
            member += takewhile(lambda word: word.text != "print", line)
    yield member


def _logical_lines(stream: Iterator[Word]) -> Iterator[list[Word]]:
    line: list[Word] = []
    depth = 0
    for word in stream:
        # A definition ends a line too, so that one unclosed bracket does not swallow the file.
        if word.text in _PYTHON_DEFINITIONS or (depth <= 0 and word.text in (NEWLINE, ";")):
            if line:
                yield line
            line, depth = [], 0
        if word.text not in (NEWLINE, ";"):
            line.append(word)
            depth += _NESTING.get(word.text, 0)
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
        depth += _NESTING.get(word.text, 0)
        if not in_hint:
            yield word
