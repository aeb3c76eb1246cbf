import io

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from grader.errors import InputError
from grader.exercises.maze.staff.picture.read import Picture, read_picture

BLACK = bytes([1, 0, 0, 0, 1, 1, 0, 0, 0, 1, 0, 1])
PICTURE = Picture(4, 3, BLACK)
P1 = "P1\n# für später\n4 3\n1 0 0 0\n1 1 0 0\n0 1 0 1\n"


def raster(dark, light):
    return b"".join(dark if pixel else light for pixel in BLACK)


def png(mode, dark, light, palette=None, **options):
    image = Image.new(mode, (4, 3))
    image.putdata([dark if pixel else light for pixel in BLACK])
    if palette:
        image.putpalette(palette)
    file = io.BytesIO()
    image.save(file, "PNG", **options)
    return file.getvalue()


def without_palette(content):
    at = content.index(b"PLTE") - 4
    return content[:at] + content[at + 12 + content[at + 3] :]


FILES = {
    "P1": P1.encode(),
    "P1 without spaces": b"P1 4 3 100011000101",
    "P1 from Notepad": P1.replace("\n", "\r\n").encode("utf-8-sig"),
    "P1 in UTF-16": ("\n" + P1).encode("utf-16"),
    "P2": b"P2 4 3 15\n" + raster(b"2 ", b"15 "),
    "P2 with 16 bits": b"P2 4 3 1000\n" + raster(b"300 ", b"900 "),
    "P3": b"P3 4 3 255\n" + raster(b"0 0 200\n", b"255 255 0\n"),
    "P4": b"P4 4 3\n\x80\xc0\x50",
    "P5": b"P5 4 3 255\n" + raster(b"\n", b"\xff"),
    "P5 with 16 bits": b"P5 4 3 65535\n" + raster(b"\x20\x00", b"\xf0\x00"),
    "P6": b"P6 4 3 255\n" + raster(b"\x80\0\0", b"\xff\xff\xff"),
    "PNG with 1 bit": png("1", 0, 1),
    "PNG with 16 bits": png("I;16", 9000, 60000),
    "PNG with 16 bits and a clear level": png("I;16", 9000, 0, transparency=0),
    "pale on white": png("RGB", (255, 230, 80), (255, 255, 255)),
    "black on clear black": png("RGBA", (0, 0, 0, 255), (0, 0, 0, 0)),
    "white on clear": png("LA", (255, 255), (0, 0)),
    "clear palette entry": png("P", 0, 1, palette=[0] * 6, transparency=1),
}


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    path = tmp_path_factory.mktemp("picture") / "picture"

    def read(content, *args, **options):
        path.write_bytes(content)
        return read_picture(path, *args, **options)

    return read


@pytest.mark.parametrize("name", FILES)
def test_every_format_gives_the_same_pixels(read, name):
    assert read(FILES[name]) == PICTURE


@pytest.mark.parametrize(
    ("content", "black"),
    [(png("L", 255, 250), 0), (png("L", 0, 5), 12), (png("LA", (0, 0), (0, 0)), 0)],
    ids=["white", "black", "clear"],
)
def test_a_plain_picture_is_all_one_colour(read, content, black):
    assert sum(read(content).black) == black


def test_inverting_swaps_the_colours(read):
    assert read(FILES["P1"], invert=True).black == raster(b"\0", b"\1")


def test_scaling_keeps_the_proportions_and_centres(read):
    picture = read(FILES["P1"], (10, 6))
    rows = ["0110000000", "0111100000", "0001100110"]
    assert picture == Picture(10, 6, bytes(int(digit) for row in rows for digit in row * 2))


def test_a_large_picture_can_be_scaled_down(read):
    content = b"P4 1600 1200\n" + (b"\xff" * 100 + b"\0" * 100) * 1200
    assert read(content, (4, 3)).black == bytes([1, 1, 0, 0] * 3)


@pytest.mark.parametrize(
    ("content", "size", "cause"),
    [
        (b"", None, "picture: is not a PNG or PNM"),
        (b"\xff\xd8\xff\xe0", None, "picture: is not a PNG or PNM"),
        (b"P1 4 3 1 0", None, "picture: the picture is damaged"),
        (b"P2 4 3 5 " + b"9 " * 12, None, "picture: the picture is damaged"),
        (FILES["pale on white"][:50], None, "picture: the picture is damaged"),
        (b"P2 4 x", None, "damaged: not a number: 'x'"),
        (without_palette(FILES["clear palette entry"]), None, "picture: the picture is damaged"),
        (b"P1 2 2 0 0 0 0", None, "picture: has 2x2 pixels.*--size"),
        # Headers alone: the refusal must come before any pixel is read.
        (b"P4 1002 5\n", None, "picture: has 1002x5 pixels.*1001x1001.*--size"),
        (b"P4 10000 10000\n", (20, 20), "picture: has more than 25,000,000 pixels"),
        (b"P4 999999 999999\n", (20, 20), "picture: has more than 25,000,000 pixels"),
        (FILES["P1"], (1002, 20), "size asked for is 1002x20"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_picture_is_refused(read, content, size, cause):
    with pytest.raises(InputError, match=cause):
        read(content, size)


@given(st.sampled_from(list(FILES.values())), st.integers(0, 99), st.binary(max_size=3))
def test_a_damaged_file_gives_a_picture_or_a_message(read, content, at, noise):
    at %= len(content)
    try:
        picture = read(content[:at] + noise + content[at + 1 :])
    except InputError as error:
        assert "picture: " in str(error)
    else:
        assert len(picture.black) == picture.width * picture.height
        assert set(picture.black) <= {0, 1}
