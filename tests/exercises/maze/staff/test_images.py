import io
import re
from xml.etree import ElementTree

import pytest
from PIL import Image, ImageDraw

from grader.exercises.maze.staff.images import png, svg

PLAN = ["#*#####", "#***#.#", "###*#.#", "#  ***#", "#####*#"]


def open_png(thin):
    return Image.open(io.BytesIO(png(PLAN, thin=thin))).convert("RGB")


@pytest.mark.parametrize("thin", [False, True])
def test_each_symbol_has_one_colour_of_its_own(thin):
    image = open_png(thin)
    offset, pitch = (4, 32) if thin else (16, 32)
    pairs = {
        (symbol, image.getpixel((offset + pitch * x, offset + pitch * y)))
        for y, row in enumerate(PLAN)
        for x, symbol in enumerate(row)
    }
    assert len(pairs) == len({colour for _, colour in pairs}) == 4
    assert image.size == ((200, 136) if thin else (224, 160))


@pytest.mark.parametrize("thin", [False, True])
def test_the_svg_shows_the_same_as_the_png(thin):
    root = ElementTree.fromstring(svg(PLAN, thin=thin))
    image = Image.new("RGB", (int(root.get("width")), int(root.get("height"))), "white")
    for path in root.iter("{http://www.w3.org/2000/svg}path"):
        for box in re.findall(r"M(\d+) (\d+)H(\d+)V(\d+)H\1z", path.get("d")):
            left, top, right, bottom = map(int, box)
            ImageDraw.Draw(image).rectangle((left, top, right - 1, bottom - 1), path.get("fill"))
    assert image.tobytes() == open_png(thin).tobytes()
