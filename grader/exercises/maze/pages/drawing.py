"""Draws cells as SVG path data, with string methods in place of a loop over the cells."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache

from reference.direction import Cell
from reference.grid import OPEN, WALL

MAX_COLUMNS, MAX_ROWS = 81, 61
"""A picture shows no more than this of a larger maze or map."""

# What a cell of a map can be.
ABSENT, IS_WALL, IS_OPEN, FOREIGN = range(4)
_KINDS = bytes({WALL: IS_WALL, OPEN: IS_OPEN}.get(chr(byte), FOREIGN) for byte in range(256))
_RUNS = [(b"X" * n, b"h%d" % n, b"_" * n, b"m%d 0" % n) for n in (24, 9, 5, 3, 2, 1)]


@dataclass(frozen=True)
class Window:
    """The part of a maze or map that a picture shows."""

    left: int
    top: int
    width: int
    height: int

    @classmethod
    def around(
        cls, cell: Cell, width: int, height: int, columns: int = MAX_COLUMNS, rows: int = MAX_ROWS
    ) -> "Window":
        columns, rows = min(width, columns), min(height, rows)
        left = max(0, min(cell[0] - columns // 2, width - columns))
        top = max(0, min(cell[1] - rows // 2, height - rows))
        return cls(left, top, columns, rows)

    def holds(self, cell: Cell) -> bool:
        return 0 <= cell[0] - self.left < self.width and 0 <= cell[1] - self.top < self.height

    def crop(self, rows: Sequence[str]) -> list[str]:
        right = self.left + self.width
        return [row[self.left : right] for row in rows[self.top : self.top + self.height]]

    def cells(self, rows: Sequence[str]) -> bytes:
        """The kind of each cell in the window, row after row."""
        padded = (kinds(row).ljust(self.width, b"\0") for row in self.crop(rows))
        return b"".join(padded).ljust(self.width * self.height, b"\0")

    def path(self, cells: bytes, wanted: Iterable[int]) -> str:
        """SVG path data that covers the cells of the `wanted` kinds, stroked one cell wide."""
        flags = cells.translate(_selector(tuple(wanted)))
        if b"X" not in flags:
            return ""
        if b"_" not in flags:
            rows_shown = range(self.top, self.top + self.height)
            return "".join([f"M{self.left} {y}.5h{self.width}" for y in rows_shown])
        rows = (flags[at : at + self.width].rstrip(b"_") for at in range(0, len(flags), self.width))
        data = b"".join(
            b"M%d %d.5%b" % (self.left, y, row) for y, row in enumerate(rows, self.top) if row
        )
        for covered, line, skipped, move in _RUNS:
            data = data.replace(covered, line).replace(skipped, move)
        return data.decode()

    @property
    def ruler_size(self) -> float:
        """The height of the coordinates at the picture's edge, in cells."""
        return round(max(0.3, self.width / 34, self.height / 26), 2)

    @property
    def view_box(self) -> str:
        margin = 2.2 * self.ruler_size
        box = (self.left - margin, self.top - margin, self.width + margin, self.height + margin)
        return " ".join(f"{edge:.2f}" for edge in box)

    def ticks(self, start: int, length: int) -> range:
        longest = max(self.width, self.height)
        every = 1 if longest <= 17 else 5 if longest <= 45 else 10
        return range(start + -start % every, start + length, every)


def kinds(row: str) -> bytes:
    return row.encode("ascii", "replace").translate(_KINDS)


def differences(one: bytes, other: bytes) -> bytes:
    """A byte per cell, zero where two rows of cell kinds agree. Missing cells count as ABSENT."""
    both = int.from_bytes(one, "little") ^ int.from_bytes(other, "little")
    return both.to_bytes(max(len(one), len(other)), "little")


@cache
def _selector(wanted: tuple[int, ...]) -> bytes:
    return b"".join(b"X" if byte in wanted else b"_" for byte in range(256))
