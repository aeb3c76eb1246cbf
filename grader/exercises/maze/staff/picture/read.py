"""Reads a PNM or PNG file as black and white pixels."""

import io
import warnings
from dataclasses import dataclass
from pathlib import Path

from PIL import Image, ImageOps, UnidentifiedImageError

from grader.decoding import decode, read_bytes
from grader.errors import InputError
from grader.exercises.maze.mazes.size import MAX_SIDE, Size

MAX_BYTES = 50_000_000
MAX_SOURCE_PIXELS = 25_000_000
MIN_PIXELS, MAX_PIXELS = 3, MAX_SIDE // 2
"""A side of the picture that becomes a maze."""

_WHITE = 255
_LEAST_CONTRAST = 24
_PLAIN_PNM = ("P1", "P2", "P3")


@dataclass(frozen=True)
class Picture:
    width: int
    height: int
    black: bytes
    """Row after row: 1 for a black pixel, 0 for a white one."""


def read_picture(path: Path, size: Size | None = None, *, invert: bool = False) -> Picture:
    """With `size`, the picture keeps its proportions and is centred on white of that size."""
    if size is not None:
        _check_size(size, "the size asked for is", "")
    data = _without_editor_marks(read_bytes(path, MAX_BYTES))
    try:
        with _open(data) as image:
            if image.width * image.height > MAX_SOURCE_PIXELS:
                raise Image.DecompressionBombError
            if image.mode == "P" and image.palette is None:
                raise ValueError("its palette is missing")
            if size is None:
                _check_size(image.size, f"{path}: has", "; scale it with --size")
            grey = _grey(image)
    except Image.DecompressionBombError as error:
        raise InputError(f"{path}: has more than {MAX_SOURCE_PIXELS:,} pixels") from error
    except UnidentifiedImageError as error:
        raise InputError(f"{path}: is not a PNG or PNM (P1 to P6) picture") from error
    except (OSError, ValueError, SyntaxError, AssertionError) as error:
        raise InputError(f"{path}: the picture is damaged: {_cause(error)}") from error
    return _black_and_white(ImageOps.invert(grey) if invert else grey, size or grey.size)


def _check_size(size: Size, subject: str, advice: str) -> None:
    if min(size) < MIN_PIXELS or max(size) > MAX_PIXELS:
        raise InputError(
            f"{subject} {size[0]}x{size[1]} pixels, but a picture maze takes "
            f"{MIN_PIXELS}x{MIN_PIXELS} to {MAX_PIXELS}x{MAX_PIXELS}{advice}"
        )


def _without_editor_marks(data: bytes) -> bytes:
    """Plain PNM is typed in text editors, which add byte order marks and blank lines."""
    if decode(data[:200]).text.lstrip().startswith(_PLAIN_PNM):
        return decode(data).text.lstrip().encode("ascii", "replace")
    return data


def _open(data: bytes) -> Image.Image:
    with warnings.catch_warnings():
        # Our own limit is the lower one.
        warnings.simplefilter("ignore", Image.DecompressionBombWarning)
        return Image.open(io.BytesIO(data), formats=("PNG", "PPM"))


def _cause(error: Exception) -> str:
    """Pillow words some of its errors as bytes, and some not at all."""
    first = error.args[0] if error.args else b"a part of it is missing"
    if isinstance(first, bytes):
        return ascii(first)[2:-1]
    return str(error).replace("invalid literal for int() with base 10: b", "not a number: ")


def _grey(image: Image.Image) -> Image.Image:
    """What the picture looks like on white paper."""
    if image.mode.startswith("I"):
        # Pillow's own conversion would clip 16 bits to 8 instead of scaling them.
        levels = [level >> 8 for level in range(1 << 16)]
        if isinstance(clear := image.info.get("transparency"), int):
            levels[clear] = _WHITE
        return image.convert("I").point(levels, "L")
    if not image.has_transparency_data:
        return image.convert("L")
    coloured = image.convert("RGBA")
    opacity = coloured.getchannel("A")
    paper = Image.new("L", image.size, _WHITE)
    paper.paste(coloured.convert("L"), mask=opacity)
    # A white logo on a clear ground would vanish on paper.
    if _threshold(paper) is None and _threshold(opacity) is not None:
        return ImageOps.invert(opacity)
    return paper


def _threshold(grey: Image.Image) -> float | None:
    """Halfway between darkest and lightest, so that a pale drawing counts. None if all is alike."""
    levels = [level for level, count in enumerate(grey.histogram()) if count]
    return (levels[0] + levels[-1]) / 2 if levels[-1] - levels[0] >= _LEAST_CONTRAST else None


def _black_and_white(grey: Image.Image, size: Size) -> Picture:
    scale = min(size[0] / grey.width, size[1] / grey.height)
    fitted = max(1, round(grey.width * scale)), max(1, round(grey.height * scale))
    grey = grey.resize(fitted, Image.Resampling.BOX)
    threshold = _threshold(grey) or _WHITE / 2
    canvas = Image.new("L", size, 0)
    corner = (size[0] - grey.width) // 2, (size[1] - grey.height) // 2
    canvas.paste(grey.point([level < threshold for level in range(256)]), corner)
    return Picture(*size, canvas.tobytes())
