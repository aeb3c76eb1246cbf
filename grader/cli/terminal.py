"""Plain text for a terminal or a log."""

from collections.abc import Collection, Sequence


def printable(text: str) -> str:
    """Names come from students: none of them gets to move the cursor or begin a line."""
    if text.isprintable():
        return text
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


def score_text(score: float | None) -> str:
    return "not graded" if score is None else f"{score:.2f}"


def points_text(points: float | None) -> str:
    return "-" if points is None else f"{points:g}"


def table(rows: Sequence[Sequence[str]], *, right: Collection[int] = ()) -> str:
    """The first row is the heading. `right` numbers the columns that are aligned to the right."""
    cells = [[printable(cell) for cell in row] for row in rows]
    widths = [min(max(map(len, column)), 40) for column in zip(*cells, strict=True)]
    cells.insert(1, ["-" * width for width in widths])
    lines = (
        "  ".join(
            cell.rjust(width) if number in right else cell.ljust(width)
            for number, (cell, width) in enumerate(zip(row, widths, strict=True))
        )
        for row in cells
    )
    return "\n".join(line.rstrip() for line in lines)
