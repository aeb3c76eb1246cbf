"""A course's characters for wall and floor. Inside the grader, every map has `#` and space."""

from functools import cache
from typing import NamedTuple

from reference.grid import OPEN, WALL


class Symbols(NamedTuple):
    wall: str = WALL
    floor: str = OPEN

    def read(self, text: str) -> str:
        """In `#` and space. Where the course has no use for these, they become other characters."""
        return text if self == PLAIN else text.translate(_exchange(self, PLAIN))

    def write(self, text: str) -> str:
        """The inverse of `read`, for any text."""
        return text if self == PLAIN else text.translate(_exchange(PLAIN, self))

    @property
    def params(self) -> dict[str, str | int]:
        """For a message that has `{wall_key}{wall}` and `{floor_key}{floor}`."""
        return named("wall", self.wall) | named("floor", self.floor)


PLAIN = Symbols()


def named(param: str, symbol: str, space_key: str = "findings.space") -> dict[str, str | int]:
    """The parameters `{PARAM_key}{PARAM}`: a word for a space, and any other character itself."""
    if symbol == " ":
        return {param: "", f"{param}_key": space_key}
    # A letter or a full stop would be read as a part of the sentence.
    text = symbol if symbol == WALL else f'"{symbol}"'
    if not symbol.isascii():  # It may have look-alikes, and a console may lack it.
        text += f" (U+{ord(symbol):04X})"
    return {param: text, f"{param}_key": "findings.nothing"}


@cache
def _exchange(old: Symbols, new: Symbols) -> dict[int, int]:
    displaced = "".join(symbol for symbol in new if symbol not in old)
    freed = "".join(symbol for symbol in old if symbol not in new)
    return str.maketrans("".join(old) + displaced, "".join(new) + freed)
