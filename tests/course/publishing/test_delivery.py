"""An export is whole and recorded, or writes nothing."""

import errno
import signal
import sqlite3
from contextlib import closing, contextmanager
from pathlib import Path

import pytest

from grader.course.publishing import exporting
from grader.errors import InputError
from tests.course.courses import GERMAN, as_csv, participant
from tests.lms.exports.outputs import export, result, write_reports

resource = pytest.importorskip("resource")
FOLDER = Path("reports/export")


@pytest.fixture(autouse=True)
def exported_once(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("sheet.csv").write_text(as_csv(GERMAN, participant(1, "Ada")), "utf-8")
    write_reports(Path(), [result("Ada", 1, 50)])
    export("moodle", "sheet.csv")
    write_reports(Path(), [result("Ada", 1, 60)])


def state():
    with closing(sqlite3.connect("reports/store.sqlite")) as store:
        rows = store.execute("SELECT * FROM exported").fetchall()
    paths = (p for p in Path().rglob("*") if p.name not in ("store.sqlite", ".lock"))
    return rows, {path: path.is_file() and path.read_bytes() for path in paths}


@contextmanager
def files_of_at_most(size):
    """The kernel then refuses to write, as on a full disk."""
    before, handler = resource.getrlimit(resource.RLIMIT_FSIZE), signal.getsignal(signal.SIGXFSZ)
    signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)
        signal.signal(signal.SIGXFSZ, handler)


@pytest.mark.parametrize("folder", ["reports/export", "new/folder"])
@pytest.mark.parametrize(("size", "error"), [(100, OSError), (4000, InputError)])
def test_without_room_for_a_file_or_for_the_record_nothing_changes(size, error, folder):
    before = state()
    with pytest.raises(error), files_of_at_most(size):
        export("moodle", "sheet.csv", "--out", folder)
    assert state() == before


def test_a_file_that_cannot_be_put_in_place_takes_the_others_and_the_record_back(monkeypatch):
    before, replace, failed = state(), Path.replace, []

    def replace_or_fail(source, target):
        if target.name == "moodle-feedback.zip" and not failed:
            failed.append(target)
            raise OSError(errno.ENOSPC, "No space left on device")
        return replace(source, target)

    monkeypatch.setattr(Path, "replace", replace_or_fail)
    with pytest.raises(OSError, match="No space"):
        export("moodle", "sheet.csv")
    assert state() == before


def test_reports_that_cannot_take_the_record_are_not_exported(monkeypatch):
    monkeypatch.setattr(exporting.os, "access", lambda *_: False)
    with pytest.raises(InputError, match="could not be recorded"):
        export("moodle", "sheet.csv", "--out", "elsewhere")
    assert not Path("elsewhere").exists()


@pytest.mark.parametrize("folder", [FOLDER, Path("own")])
def test_no_older_file_stays_beside_an_export(folder):
    export("moodle", "sheet.csv", "--out", str(folder))
    (folder / "notes.txt").write_text("mine")
    export("moodle", "--out", str(folder))
    assert {path.name for path in folder.iterdir()} == {"moodle-feedback.zip", "notes.txt"}
    for other in ("Bob", "Cem"):
        write_reports(Path(), [result("Ada", 1, 60), result(other, 2, 60)])
        export("gradescope", "--out", str(folder))
    assert {path.name for path in folder.iterdir()} == {"Ada_1", "Cem_2", "notes.txt"}


def test_a_persons_file_with_an_exports_name_stays():
    export("moodle", "sheet.csv", "--out", ".")
    Path("moodle-worksheet.csv").write_text("downloaded since")
    export("moodle", "--out", ".")
    assert Path("moodle-worksheet.csv").read_text() == "downloaded since"
