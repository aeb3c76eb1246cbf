"""Seeded pictures whose strokes are at least three pixels thick."""

import random

from PIL import Image, ImageDraw

from grader.exercises.maze.staff.picture.read import Picture


def picture_of(image):
    return Picture(*image.size, bytes(level < 128 for level in image.convert("L").tobytes()))


def sketch(seed, width, height):
    """Lines, rings, frames and dots, which may overlap or run off the edge."""
    dice = random.Random(seed)
    image = Image.new("L", (width, height), 255)
    pen = ImageDraw.Draw(image)
    for _ in range(dice.randint(1, 3 + width * height // 400)):
        x, y = dice.randrange(width - 2), dice.randrange(height - 2)
        box = (x, y, x + dice.randint(7, 30), y + dice.randint(7, 30))
        thickness = dice.choice([3, 3, 4, 6])
        match dice.choice(["line", "ring", "frame", "dot"]):
            case "line":
                end = dice.randrange(width), dice.randrange(height)
                pen.line((x, y, *end), 0, thickness)
                pen.rectangle((x, y, x + 2, y + 2), 0)
            case "ring":
                pen.ellipse(box, outline=0, width=thickness)
                pen.rectangle((x, y, x + 2, y + 2), 0)
            case "frame":
                pen.rectangle(box, outline=0, width=thickness)
            case "dot":
                pen.rectangle((x, y, x + thickness - 1, y + thickness - 1), 0)
    return picture_of(image)
