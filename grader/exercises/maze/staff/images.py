"""Draws a maze as SVG or PNG."""

import io
import re
from itertools import accumulate
from xml.etree import ElementTree

from grader.exercises.maze.mazes.thin_form import VISITED, WAY, Plan
from reference.grid import OPEN, WALL

# They differ in lightness too, so that a grey print tells them apart.
_COLOURS = {OPEN: "#ffffff", VISITED: "#cfe3f5", WAY: "#f08a24", WALL: "#1f2933"}
_PREFERRED_SIDE = 800
_LARGEST_CELL = 32


def svg(plan: Plan, *, thin: bool) -> bytes:
    xs, ys = ([0, *accumulate(sizes)] for sizes in _sizes(plan, thin))
    size = {"width": str(xs[-1]), "height": str(ys[-1])}
    root = ElementTree.Element(
        "svg",
        {"shape-rendering": "crispEdges", **size},
        xmlns="http://www.w3.org/2000/svg",
        viewBox=f"0 0 {xs[-1]} {ys[-1]}",
    )
    ElementTree.SubElement(root, "title").text = f"Maze of {len(plan[0])}x{len(plan)} cells"
    ElementTree.SubElement(root, "rect", size, fill=_COLOURS[OPEN])
    for symbol in (VISITED, WAY, WALL):
        runs = re.compile(f"{re.escape(symbol)}+")
        if outline := "".join(
            f"M{xs[run.start()]} {ys[y]}H{xs[run.end()]}V{ys[y + 1]}H{xs[run.start()]}z"
            for y, row in enumerate(plan)
            for run in runs.finditer(row)
        ):
            ElementTree.SubElement(root, "path", fill=_COLOURS[symbol], d=outline)
    return ElementTree.tostring(root, encoding="unicode").encode() + b"\n"


def png(plan: Plan, *, thin: bool) -> bytes:
    from PIL import Image

    widths, heights = _sizes(plan, thin)
    indices = bytes.maketrans("".join(_COLOURS).encode(), bytes(range(len(_COLOURS))))
    pixels = b"".join(
        "".join(map(str.__mul__, row, widths)).encode().translate(indices) * height
        for row, height in zip(plan, heights, strict=True)
    )
    image = Image.frombytes("P", (sum(widths), sum(heights)), pixels)
    image.putpalette(b"".join(bytes.fromhex(colour[1:]) for colour in _COLOURS.values()))
    file = io.BytesIO()
    image.save(file, "PNG")
    return file.getvalue()


def _sizes(plan: Plan, thin: bool) -> tuple[list[int], list[int]]:
    """The width of each column and the height of each row, in pixels."""
    columns, rows = len(plan[0]), len(plan)
    cell = max(2, min(_LARGEST_CELL, _PREFERRED_SIDE // max(columns, rows)))
    wall = max(1, cell // 4) if thin else cell
    pair = (wall, 2 * cell - wall)
    return [pair[x % 2] for x in range(columns)], [pair[y % 2] for y in range(rows)]
