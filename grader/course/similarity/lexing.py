"""Cuts Java and Python into words, whatever their layout and whether or not they compile."""

from collections.abc import Iterator
from functools import cache
from typing import Any, ClassVar, NamedTuple

from pygments.lexer import inherit
from pygments.lexers.jvm import JavaLexer
from pygments.lexers.python import PythonLexer
from pygments.token import Comment, Name, Operator, String, Text

NEWLINE = "\n"


class Word(NamedTuple):
    text: str
    start: int
    end: int
    is_string: bool = False


# Pygments guesses the role of a name from its surroundings. The guess depends on line breaks and
# takes most of its time, so rules for plain names and signs go in front of its own.
class _Java(JavaLexer):
    tokens: ClassVar = {
        "root": [
            (r"\s+", Text),
            (r"(?:[^\W\d]|\$)[\w$]*", Name),
            (r"[-+*%=<>!&|^~?:;,(){}\[\]]|\.(?!\d)", Operator),
            (r"//[^\n]*|/\*.*?(?:\*/|\Z)", Comment),
            inherit,
        ]
    }


class _Python(PythonLexer):
    tokens: ClassVar = {
        "root": [
            (r"[^\S\n]+|\\\n", Text),
            (r"(?!(?i:[rbuft]{1,2})['\"])[^\W\d]\w*", Name),
            (r"\n|->|[-+*/%=<>!&|^~@:;,(){}\[\]]|\.(?!\d)", Operator),
            inherit,
        ]
    }


def words(text: str, language: str) -> Iterator[Word]:
    """Without comments and spaces. A string is one word, and in Python so is a line break."""
    string_start, string_end = None, 0
    for start, kind, piece in _lexer(language).get_tokens_unprocessed(text):
        if kind is Text:
            continue
        is_plain = kind is Name or kind is Operator
        if not is_plain and kind in String:
            if string_start is None:
                string_start = start
            string_end = start + len(piece)
            continue
        if string_start is not None:
            yield Word(text[string_start:string_end], string_start, string_end, is_string=True)
            string_start = None
        if is_plain or (piece.strip() and kind not in Comment):
            yield Word(piece, start, start + len(piece))
    if string_start is not None:
        yield Word(text[string_start:], string_start, len(text), is_string=True)


@cache
def _lexer(language: str) -> Any:
    # The type stubs take a token's kind for a string.
    return _Java() if language == "java" else _Python()
