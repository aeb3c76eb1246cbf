"""Reduces a source file to what stays the same when it is renamed, reformatted or reordered.

A fingerprint stands for a few such tokens in a row. Hand-ins are compared by the ones they share.
"""

import re
import tomllib
import zlib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import NamedTuple

from grader.intake.wanted import Request
from grader.languages.outline import Word
from grader.languages.registry import LANGUAGES, language_of
from grader.model.hand_in import SourceFile
from grader.resources import PACKAGE

OWN_NAME, OWN_CALL, OWN_TEXT = "<name>", "<call>", "<text>"

# Formatters add and remove brackets and commas.
_PUNCTUATION = frozenset("(){}],;:")
_SYMBOLS = re.compile(r"""[A-Za-z]{0,2}["']{1,3}((?:\\[nrt]|[^\w"']){0,4})["']{1,3}""")
_OPENING = re.compile(r"\s*+\(")
_NO_WORD = Word("", 0, 0)
LENGTH = 8
"""Tokens to a fingerprint: about one statement."""


class Token(NamedTuple):
    symbol: str
    start: int
    end: int


@dataclass(frozen=True)
class _Vocabulary:
    """A language's vocabulary.toml: the names that count as written. All others count as one."""

    words: frozenset[str]  # Wherever they stand.
    calls: frozenset[str]  # Where they are called without a dot.
    methods: frozenset[str]  # Where they are called after a dot.
    ignored: frozenset[str]  # Can be added or left out without changing what the code does.
    qualifiers: frozenset[str]  # The same, before a dot.


def tokenise(text: str, language: str, request: Request) -> list[list[Token]]:
    """One list for each method, and for each stretch of code between methods."""
    members = LANGUAGES[language].members(text)
    reduced = (list(_reduce(member, _vocabulary(language, request))) for member in members)
    return [tokens for tokens in reduced if tokens]


def _reduce(member: list[Word], vocabulary: _Vocabulary) -> Iterator[Token]:
    ignored, qualifiers = _PUNCTUATION | vocabulary.ignored, vocabulary.qualifiers
    before = ""
    for word, after in zip(member, [*member[1:], _NO_WORD], strict=False):
        text = symbol = word.text
        if word.is_string:
            # Symbols, and a task's own, matter to the output. Other text can be reworded at will.
            symbols = _SYMBOLS.fullmatch(text)
            symbol = f'"{symbols[1] if symbols else text[1:-1]}"'
            symbol = symbol if symbols or symbol in vocabulary.words else OWN_TEXT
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
def _vocabulary(language: str, request: Request) -> _Vocabulary:
    table = tomllib.loads((PACKAGE / "languages" / language / "vocabulary.toml").read_text("utf-8"))
    texts = {key: f"{text} {request.vocabulary.get(key, '')}" for key, text in table.items()}
    return _Vocabulary(**{key: frozenset(text.split()) for key, text in texts.items()})


def fingerprints(tokens: Sequence[Token]) -> list[int]:
    """One for each token that has enough others after it."""
    numbers = [_number(token.symbol) for token in tokens]
    return list(map(hash, zip(*(numbers[shift:] for shift in range(LENGTH)), strict=False)))


def fingerprints_of_files(files: Iterable[SourceFile], request: Request) -> set[int]:
    """In a file that serves several tasks, the functions of the others do not count."""
    found: set[int] = set()
    for file in files:
        sharing = (other for other in request.others if other.accepts(file))
        foreign = {name for other in sharing for name in other.calls} - request.calls
        for member in tokenise(file.text, language_of(file.path) or "", request):
            calls = (file.text[t.start : t.end] for t in member if _OPENING.match(file.text, t.end))
            if not foreign or next(calls, "") not in foreign:
                found.update(fingerprints(member))
    return found


@lru_cache(maxsize=4096)
def _number(symbol: str) -> int:
    # The hash of a string differs from run to run, and that of a number does not.
    return zlib.crc32(symbol.encode(errors="replace"))
