from pathlib import Path

import pytest

from grader.decoding import decode

CORPUS = Path(__file__).parent / "data/explorers/corpus"
FILES = sorted(CORPUS.glob("*/*.*[ay]"))[::4]
TEXTS = [f"{path.read_text('utf-8')}// „Rückweg“, Größe\n" for path in FILES]
SHORT = ["#\n", "N = 1\n", "WALL = '█'\n", "// ┌─┬─┐ ←↑→↓ 😀\n", "(ä|ae)|dépôt|tardía\n", ""]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
def test_an_explorer_reads_the_same_in_a_utf_encoding(encoding):
    assert TEXTS
    assert [decode(text.replace("\n", "\r\n").encode(encoding)).text for text in TEXTS] == TEXTS


@pytest.mark.parametrize("encoding", ["cp1252", "cp850", "mac-roman"])
@pytest.mark.parametrize("padding", ["", " "])
def test_any_other_bytes_are_read_as_cp1252(encoding, padding):
    for text in TEXTS:
        data = (text + padding).encode(encoding, "replace")
        assert decode(data).text == data.decode("cp1252", "replace")


@pytest.mark.parametrize("text", SHORT)
def test_sound_utf8_is_never_taken_for_something_else(text):
    assert decode(text.encode()).text == text
