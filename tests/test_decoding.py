from pathlib import Path

import pytest

from grader.decoding import decode

CORPUS = Path(__file__).parent / "data/explorers/corpus"
FILES = sorted(CORPUS.glob("*/*.*[ay]"))[::4]
TEXTS = [f"{path.read_text('utf-8')}// „Rückweg“, Größe\n" for path in FILES]
SHORT = ["#\n", "N = 1\n", "WALL = '█'\n", "// ┌─┬─┐ ←↑→↓ 😀\n", "(ä|ae)|dépôt|tardía\n", ""]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le"])
def test_a_source_reads_the_same_after_any_byte_order_mark(encoding):
    assert TEXTS
    saved = (f"\ufeff{text}".replace("\n", "\r\n").encode(encoding) for text in TEXTS)
    assert [decode(data).text for data in saved] == TEXTS


@pytest.mark.parametrize("encoding", ["cp1252", "mac-roman"])
@pytest.mark.parametrize("padding", ["", " "])
def test_any_other_bytes_are_read_as_cp1252(encoding, padding):
    for text in TEXTS:
        data = (text + padding).encode(encoding, "replace")
        assert decode(data).text == data.decode("cp1252")


def test_bytes_that_cp1252_lacks_are_not_left_to_a_guess():
    assert decode("Rückweg, Größe".encode("cp850")).text == "R\x81ckweg, Gr\x94áe"


@pytest.mark.parametrize("text", SHORT)
def test_sound_utf8_is_never_taken_for_something_else(text):
    assert decode(text.encode()).text == text
