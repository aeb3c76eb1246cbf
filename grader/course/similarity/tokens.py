"""Reduces a source file to what stays the same when it is renamed, reformatted or reordered."""

import re
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import NamedTuple

from grader.course.similarity.lexing import Word
from grader.course.similarity.members import members

OWN_NAME, OWN_CALL, OWN_TEXT = "<name>", "<call>", "<text>"

# Formatters add and remove brackets and commas.
_PUNCTUATION = frozenset("(){}],;:")
_QUALIFIERS = {
    "java": frozenset({"this", "Maze", "Direction"}),
    "python": frozenset({"labyrinth", "Maze", "Direction"}),
}
_SYMBOLS = re.compile(r"""[A-Za-z]{0,2}["']+((?:\\[nrt]|[^\w"']){0,4})["']+""")
_NO_WORD = Word("", 0, 0)


class Token(NamedTuple):
    symbol: str
    start: int
    end: int


@dataclass(frozen=True)
class _Vocabulary:
    words: frozenset[str]
    calls: frozenset[str]
    methods: frozenset[str]
    ignored: frozenset[str]


def tokenise(text: str, language: str) -> list[list[Token]]:
    """One list for each method, and for each stretch of code between methods."""
    reduced = (list(_reduce(member, language)) for member in members(text, language))
    return [tokens for tokens in reduced if tokens]


def _reduce(member: list[Word], language: str) -> Iterator[Token]:
    vocabulary, qualifiers = _vocabulary(language), _QUALIFIERS[language]
    ignored = _PUNCTUATION | vocabulary.ignored
    before = ""
    for word, after in zip(member, [*member[1:], _NO_WORD], strict=False):
        text = symbol = word.text
        if word.is_string:
            # "#" and " " matter to the map. Any other text can be reworded at will.
            symbols = _SYMBOLS.fullmatch(text)
            symbol = f'"{symbols[1]}"' if symbols else OWN_TEXT
        elif text in ignored or (text in qualifiers and after.text == "."):
            symbol = ""
        elif text == "." and before in qualifiers:
            symbol = text = ""
        elif text not in vocabulary.words and text.replace("$", "_").isidentifier():
            if after.text != "(":
                symbol = OWN_NAME
            elif text not in (vocabulary.methods if before == "." else vocabulary.calls):
                symbol = OWN_CALL
        if symbol:
            yield Token(symbol, word.start, word.end)
        before = text


@cache
def _vocabulary(language: str) -> _Vocabulary:
    tables = tomllib.loads(Path(__file__).with_name("vocabulary.toml").read_text("utf-8"))
    return _Vocabulary(**{key: frozenset(text.split()) for key, text in tables[language].items()})
