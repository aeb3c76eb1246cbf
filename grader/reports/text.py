"""Makes a hand-in's text fit to show: nothing invisible in it, and no more than there is room."""

import re
from typing import NamedTuple

from markupsafe import escape

# Control characters, what reorders or breaks a line unseen, and what UTF-8 cannot hold.
_INVISIBLE = re.compile(
    "[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"
)
_CONTROL_PICTURES = 0x2400


class Excerpt(NamedTuple):
    text: str
    cut: bool


def visible(text: str) -> str:
    """Keeps tabs and line breaks, and gives every other control character one symbol."""
    if text.isprintable():
        return text
    return _INVISIBLE.sub(lambda match: symbol(match[0]), text.replace("\r\n", "\n"))


def symbol(character: str) -> str:
    """The character itself, or a symbol in its place if it cannot be seen."""
    if character < " ":
        return chr(_CONTROL_PICTURES + ord(character))
    return character if character.isprintable() else "\ufffd"


def excerpt(text: str, room: int) -> Excerpt:
    """The start of `text`, made visible, that takes up at most `room` bytes in a page."""
    shown, cut = visible(text[:room]), len(text) > room
    while (size := len(escape(shown).encode())) > room:
        shown, cut = shown[: len(shown) * room // size], True
    return Excerpt(shown, cut)


def clip(text: str, room: int) -> str:
    """An excerpt that ends in an ellipsis if it was cut."""
    if len(text) * len("&quot;") <= room:
        return visible(text)
    shown, cut = excerpt(text, room)
    return f"{shown}…" if cut else shown
