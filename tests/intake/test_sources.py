"""One hand-in: its layout, its clutter and the repairs."""

import pytest

from tests.intake.packing import JAVA, PYTHON, note_keys, tarred, texts, write_tree, zipped
from tests.support.intake import read_hand_in

PACKAGE = "src/de/uniwue/gdp/labyrinth"


@pytest.fixture
def read(tmp_path):
    return lambda files: read_hand_in(write_tree(tmp_path / "ada", files))


def test_a_clean_project_is_read_without_a_note(read):
    hand_in = read({f"{PACKAGE}/Explorer.java": JAVA, "pom.xml": "<project/>"})
    assert (hand_in.id, hand_in.notes) == ("ada", ())
    assert texts(hand_in) == {f"{PACKAGE}/Explorer.java": JAVA}


@pytest.mark.parametrize(
    "name",
    [
        *("Explorer-1.java", "Explorer (2).java", "Explorer(2).java", "Explorer.java.txt"),
        *("explorer.JAVA", "Explorer.java.java", "Explorer.txt", "Explorer", "Aufgabe7.java"),
        "Verspätete Abgabe - Explorer.java",
    ],
)
def test_a_changed_java_name_is_repaired_and_noted(read, name):
    hand_in = read({name: JAVA})
    assert texts(hand_in) == {"Explorer.java": JAVA}
    assert [note.text("en") for note in hand_in.notes] == [f"{name} was read as Explorer.java."]


@pytest.mark.parametrize("name", ["Explorer.py", "explorer-3.py", "explorer.py.txt", "blatt7.py"])
def test_a_changed_python_name_is_repaired(read, name):
    assert texts(read({name: PYTHON})) == {"explorer.py": PYTHON}


def test_helpers_get_back_the_names_they_are_imported_by(read):
    hand_in = read({"explorer-1.py": PYTHON, "compass-1.py": "N = 0\n"})
    assert list(texts(hand_in)) == ["compass.py", "explorer.py"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_any_usual_encoding_reads_like_the_clean_file(read, encoding):
    hand_in = read({"Explorer.java": JAVA.replace("\n", "\r\n").encode(encoding)})
    assert texts(hand_in) == {"Explorer.java": JAVA}
    assert note_keys(hand_in) == ["decoded"]


@pytest.mark.parametrize(
    ("older", "latest"),
    [
        ("Explorer.java", "Explorer (2).java"),
        ("Explorer-9.java", "Explorer-10.java"),
        ("Explorer (2).java", "Late Submission - Explorer.java"),
        ("Alte Version - Explorer.java", "Explorer.java"),
    ],
)
def test_the_latest_upload_is_used(read, older, latest):
    hand_in = read({older: JAVA + "// older", latest: JAVA})
    assert texts(hand_in) == {"Explorer.java": JAVA}
    assert "latest_version" in note_keys(hand_in)


@pytest.mark.parametrize(
    "clutter",
    [
        *(".git/Explorer.java", ".svn/pristine/Explorer.java", ".idea/Explorer.java"),
        *("out/production/Explorer.java", "target/classes/Explorer.java", "src/._Explorer.java"),
        *("__MACOSX/src/._Explorer.java", "venv/lib/site-packages/explorer.py"),
        ".history/Explorer.java",
    ],
)
def test_clutter_is_skipped(read, clutter):
    assert list(texts(read({"src/Explorer.java": JAVA, clutter: JAVA}))) == ["src/Explorer.java"]


def test_a_folder_that_only_looks_like_clutter_is_read(read):
    hand_in = read({"build/explorer.py": PYTHON})
    assert (list(texts(hand_in)), note_keys(hand_in)) == (["build/explorer.py"], ["not_clutter"])


def test_an_imported_package_is_no_clutter(read):
    hand_in = read({"explorer.py": "from env import grid\n" + PYTHON, "env/grid.py": ""})
    assert list(texts(hand_in)) == ["env/grid.py", "explorer.py"]


@pytest.mark.parametrize(
    ("name", "pack"),
    [
        ("work.zip", zipped),
        ("work.jar", zipped),
        ("work.tar.gz", tarred),
        ("work.tar.xz", lambda files: tarred(files, "xz")),
        ("work.tar", lambda files: tarred(files, "")),
        ("really-a-tar.zip", tarred),
        ("windows.zip", lambda files: zipped({k.replace("/", "\\"): v for k, v in files.items()})),
        ("nested.zip", lambda files: zipped({"inner.tar.gz": tarred(files)})),
    ],
)
def test_an_archive_reads_like_its_folder(read, name, pack):
    hand_in = read({name: pack({"src/Explorer.java": JAVA})})
    assert texts(hand_in) == {"src/Explorer.java": JAVA}
    assert "unpacked" in note_keys(hand_in)


def test_a_jar_beside_an_explorer_is_a_library(read):
    hand_in = read({"Explorer.java": JAVA, "lib/examples.jar": zipped({"Explorer.java": ""})})
    assert texts(hand_in) == {"Explorer.java": JAVA}


def test_an_unreadable_archive_beside_the_program_is_not_passed_over(read):
    """It may be the newer version, so a person has to look."""
    assert read({"Explorer.java": JAVA, "final.rar": b"Rar!\x1a\x07"}).refusal


@pytest.mark.parametrize("encoding", ["utf-8", "cp437", "cp1252"])
def test_names_in_a_zip_without_the_utf8_flag(read, encoding):
    raw = "Übung Größe".encode(encoding)
    archive = zipped({"x" * len(raw) + "/explorer.py": PYTHON}).replace(b"x" * len(raw), raw)
    assert list(texts(read({"work.zip": archive}))) == ["Übung Größe/explorer.py"]


def test_a_hand_in_without_sources_says_what_it_holds(read):
    hand_in = read({"Explorer.class": b"\xca\xfe", "notes.pdf": b"%PDF"})
    assert (hand_in.files, hand_in.refusal) == ((), None)
    assert hand_in.notes[0].text("en").endswith("only: Explorer.class, notes.pdf")


def test_the_digest_follows_the_sources_and_not_their_packing(tmp_path):
    write_tree(
        tmp_path,
        {
            "a/explorer.py": PYTHON,
            "b.zip": zipped({"explorer.py": PYTHON.replace("\n", "\r\n"), ".idea/x.xml": ""}),
            "c/explorer.py": PYTHON + "\n",
        },
    )
    a, b, c = (read_hand_in(tmp_path / name).digest for name in ("a", "b.zip", "c"))
    assert a == b != c


@pytest.mark.parametrize(
    "preamble", [b"\n", b"PK\7\10", b"#!/bin/sh\n" * 100, b"MZ" + bytes(99_000)], ids=len
)
@pytest.mark.parametrize("name", ["abgabe.zip", "abgabe", "abgabe.exe", "explorer.py"])
def test_a_zip_with_a_preamble_is_a_zip(read, name, preamble):
    hand_in = read({name: preamble + zipped({"explorer.py": PYTHON})})
    assert list(texts(hand_in).values()) == [PYTHON]


def test_a_file_that_only_quotes_a_zips_signature_is_none(read):
    assert texts(read({"explorer.py": PYTHON, "notes": b"so PK\3\4 begins"})) == {
        "explorer.py": PYTHON
    }
