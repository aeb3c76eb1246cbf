"""What cannot be read is refused with its cause, and costs nobody else anything."""

import stat
import tarfile
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader.intake import limits
from grader.messages import LANGS
from tests.intake.packing import PYTHON, tarred, texts, write_tree, zipped
from tests.support.intake import collect_hand_ins, read_hand_in

WORK = {"explorer.py": PYTHON}


def encrypted_zip():
    data = bytearray(zipped(WORK))
    data[6] |= 1
    data[data.rindex(b"PK\1\2") + 8] |= 1
    return bytes(data)


def zip_with_link():
    link = zipfile.ZipInfo("explorer.py")
    link.create_system, link.external_attr = 3, (stat.S_IFLNK | 0o777) << 16
    return zipped({link: "../ada/explorer.py"})


def tar_with(kind):
    entry = tarfile.TarInfo("explorer.py")
    entry.type, entry.linkname = kind, "../ada/explorer.py"
    return tarred({entry: ""})


def nested(depth):
    return zipped({"inner.zip": nested(depth - 1)} if depth > 1 else WORK)


CASES = {
    "cut.zip": ("corrupt", lambda: zipped(WORK)[:-30]),
    "empty.zip": ("corrupt", bytes),
    "flipped.zip": ("corrupt", lambda: zipped(WORK, zipfile.ZIP_STORED).replace(b"pass", b"past")),
    "misnamed.zip": ("corrupt", lambda: b"r/py".join(zipped(WORK).rsplit(b"r.py", 1))),
    "cut.tar.gz": ("corrupt", lambda: tarred(WORK)[:-20]),
    "secret.zip": ("encrypted", encrypted_zip),
    "work.rar": ("unsupported", lambda: b"Rar!\x1a\x07\x00"),
    "work.7z": ("unsupported", lambda: b"7z\xbc\xaf\x27\x1c"),
    "renamed-rar.zip": ("unsupported", lambda: b"Rar!\x1a\x07\x00"),
    "link.zip": ("link", zip_with_link),
    "symlink.tgz": ("link", lambda: tar_with(tarfile.SYMTYPE)),
    "hardlink.tgz": ("link", lambda: tar_with(tarfile.LNKTYPE)),
    "fifo.tgz": ("special", lambda: tar_with(tarfile.FIFOTYPE)),
    "up.zip": ("escaping", lambda: zipped({**WORK, "../ada/explorer.py": ""})),
    "rooted.tgz": ("escaping", lambda: tarred({"/ada/explorer.py": ""})),
    "large.zip": ("file_too_large", lambda: zipped({"a.py": " " * (limits.MAX_SOURCE_BYTES + 1)})),
    "much.zip": ("too_much_source", lambda: zipped({f"a{n}.py": " " * 10**6 for n in range(9)})),
    "many.zip": ("too_many_sources", lambda: zipped({f"a{n}.py": "" for n in range(1001)})),
    "files.zip": ("too_many_files", lambda: zipped({f"{n}.png": "" for n in range(20_001)}, 0)),
    "zips.zip": ("too_many_archives", lambda: zipped({f"a{n}.zip": nested(1) for n in range(51)})),
    "nested.zip": ("nested_too_deeply", lambda: nested(limits.MAX_NESTING + 1)),
    "deep.zip": ("too_deep", lambda: zipped({"a/" * 50 + "explorer.py": PYTHON})),
    "clash.zip": ("name_clash", lambda: zipped({"a.py": "", "a.py/explorer.py": PYTHON})),
}


@pytest.mark.parametrize("name", CASES)
def test_a_bad_archive_is_refused_and_the_classmate_is_read(tmp_path, name):
    cause, make = CASES[name]
    ada, other = collect_hand_ins(write_tree(tmp_path, {"ada/explorer.py": PYTHON, name: make()}))
    assert (texts(ada), ada.refusal) == (WORK, None)
    assert (other.files, other.refusal.key) == ((), f"intake.{cause}")
    assert len({other.refusal.text(lang) for lang in LANGS}) == len(LANGS)


def test_archives_may_be_nested_up_to_the_limit(tmp_path):
    write_tree(tmp_path, {"ada.zip": nested(limits.MAX_NESTING)})
    assert texts(read_hand_in(tmp_path / "ada.zip")) == WORK


def test_a_tar_is_refused_by_the_size_it_declares(tmp_path):
    entry = tarfile.TarInfo("film.mp4")
    entry.size = limits.MAX_TAR_BYTES + 1
    write_tree(tmp_path, {"ada.tar": entry.tobuf()})
    assert read_hand_in(tmp_path / "ada.tar").refusal.key == "intake.unpacks_too_large"


@pytest.mark.parametrize(
    ("limit", "most", "cause"),
    [("MAX_TAR_BYTES", 15_000, "unpacks_too_large"), ("MAX_LISTED_ENTRIES", 3, "long_listing")],
)
def test_archives_share_the_limits_of_their_hand_in(tmp_path, monkeypatch, limit, most, cause):
    monkeypatch.setattr(limits, limit, most)
    archive = tarred({**WORK, "film.mp4": "x" * 10_000})
    assert read_hand_in(write_tree(tmp_path, {"a.tgz": archive})).refusal is None
    assert read_hand_in(write_tree(tmp_path, {"b.tgz": archive})).refusal.key == f"intake.{cause}"


def test_a_link_on_disk_does_not_lead_to_a_classmates_work(tmp_path):
    write_tree(tmp_path, {"ada/explorer.py": PYTHON, "bob/notes.txt": ""})
    (tmp_path / "bob/explorer.py").symlink_to(tmp_path / "ada/explorer.py")
    (tmp_path / "eve").symlink_to(tmp_path / "ada")
    refusals = {each.id: each.refusal and each.refusal.key for each in collect_hand_ins(tmp_path)}
    assert refusals == {"ada": None, "bob": "intake.link", "eve": "intake.link"}


def test_a_class_past_its_limit_loses_only_its_largest_hand_in(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "MAX_CLASS_SOURCE_BYTES", 5000)
    files = {"ada.py": PYTHON, "bob.py": PYTHON + "#" * 4800, "cem.py": PYTHON + "#" * 500}
    hand_ins = collect_hand_ins(write_tree(tmp_path, files))
    assert [each.id for each in hand_ins if each.refusal] == ["bob"]


@pytest.mark.parametrize("pack", [zipped, tarred])
@given(place=st.floats(0, 1, exclude_max=True), flip=st.integers(1, 255))
def test_damage_never_yields_other_source_text(tmp_path_factory, pack, place, flip):
    data = bytearray(pack(WORK))
    data[int(place * len(data))] ^= flip
    folder = write_tree(tmp_path_factory.mktemp("damaged"), {"ada.zip": bytes(data)})
    hand_in = read_hand_in(folder / "ada.zip")
    assert hand_in.refusal or texts(hand_in) == WORK
