"""Splits Java into its methods and the code between them, for `grade similarity`.

Imports, annotations and prints are left out.
"""

from collections.abc import Iterator

from grader.languages.java.outline import outline
from grader.languages.outline import NESTING, Word

_TYPES = frozenset({"class", "interface", "enum", "record"})
_HEADERS = frozenset({"import", "package"})
_STREAMS = frozenset({"out", "err"})


def members(text: str) -> Iterator[list[Word]]:
    member: list[Word] = []
    block_is_type = [True]
    declares_type = False
    for word in _without_fillers(outline(text).words()):
        if member and member[-1].text in _TYPES and word.text.isidentifier():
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


def _without_fillers(stream: Iterator[Word]) -> list[Word]:
    kept: list[Word] = []
    for word in stream:
        prints = word.text in _STREAMS and [w.text for w in kept[-2:]] == ["System", "."]
        if prints:
            del kept[-2:]
        if prints or word.text in _HEADERS:
            # `System.out::println` ends with the call that it is an argument of.
            _skip_expression(stream)
        elif not word.text.startswith("@"):
            kept.append(word)
    return kept


def _skip_expression(stream: Iterator[Word]) -> None:
    depth = 0
    for word in stream:
        depth += NESTING.get(word.text, 0)
        if depth < 0 or word.text == ";":
            return
