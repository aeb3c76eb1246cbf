import io
import pickle
import tarfile
import zipfile

import pytest

from grader.errors import InputError
from grader.intake import limits
from grader.intake.other_files import read_other_file
from tests.support.intake import read_hand_in

SOURCE = b"class Explorer:\n    names = 'big.json', '.env', 'out/map.txt', f'level{1}.dat'\n"
FILES = {
    "explorer.py": SOURCE,
    "big.json": b"1" * 300_000,
    "levels/level1.dat": b"2" * 300_000,
    "notes.md": b"small",
    "unnamed.csv": b"3" * 300_000,
    "report.pdf": b"%PDF",
    ".env": b"A=1",
    ".project": b"<x/>",
    "out/old.txt": b"built",
}


def zipped(files):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return packed.getvalue()


def tarred(files):
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w:gz") as archive:
        for name, content in files.items():
            member = tarfile.TarInfo(name)
            member.size = len(content)
            archive.addfile(member, io.BytesIO(content))
    return packed.getvalue()


def handed_in(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    return read_hand_in(folder)


@pytest.mark.parametrize(
    "upload",
    [
        FILES,
        {"a.zip": zipped(FILES)},
        {"a.tar.gz": tarred(FILES)},
        {"a.zip": zipped({"b.tgz": tarred(FILES)})},
    ],
    ids=["folder", "zip", "tar", "nested"],
)
def test_other_files_are_listed_and_those_that_a_program_may_read_are_kept(tmp_path, upload):
    hand_in = pickle.loads(pickle.dumps(handed_in(tmp_path, upload)))
    listed = ["big.json", "levels/level1.dat", "notes.md", "report.pdf", "unnamed.csv"]
    assert [(f.path, f.size, read_other_file(f)) for f in hand_in.others] == [
        (path, len(FILES[path]), FILES[path]) for path in listed
    ]
    kept = [".env", "big.json", "levels/level1.dat", "notes.md", "out/"]
    assert {f.path: f.content for f in hand_in.data} == {p: FILES.get(p, b"") for p in kept}


def test_the_digest_rests_on_the_sources_alone(tmp_path):
    alone = handed_in(tmp_path / "a", {"explorer.py": SOURCE})
    assert handed_in(tmp_path / "b", FILES).digest == alone.digest


def test_data_past_the_limits_is_left_out_and_refuses_nothing(tmp_path):
    files = {f"level{n}.dat": b"x" for n in range(limits.MAX_DATA_ENTRIES + 5)}
    files |= {"explorer.py": SOURCE, "big.json": bytes(limits.MAX_DATA_BYTES + 1)}
    hand_in = handed_in(tmp_path, {"a.zip": zipped(files)})
    assert (hand_in.refusal, len(hand_in.data)) == (None, limits.MAX_DATA_ENTRIES)
    assert "big.json" not in [file.path for file in hand_in.data]
    assert hand_in.notes[0].text("en").endswith("8 MB in 500 files: big.json")


def test_paths_that_no_file_system_takes_are_left_out(tmp_path):
    files = {"explorer.py": SOURCE, "explorer.py/x": b"1", "a": b"", "a/b": b"2", "n" * 300: b"3"}
    assert [file.path for file in handed_in(tmp_path, {"a.zip": zipped(files)}).data] == ["a"]


def test_a_file_that_has_gone_or_become_a_link_is_not_read(tmp_path):
    (file,) = handed_in(tmp_path / "a", {"explorer.py": SOURCE, "notes.md": b"x"}).others
    (tmp_path / "a/notes.md").rename(tmp_path / "secret")
    with pytest.raises(InputError, match=r"notes\.md"):
        read_other_file(file)
    (tmp_path / "a/notes.md").symlink_to(tmp_path / "secret")
    with pytest.raises(InputError, match="link"):
        read_other_file(file)
