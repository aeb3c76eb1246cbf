"""What a save, a regrade or an export looks like to others while it is under way.

Each test stops one side at the worst moment, so none depends on luck.
"""

import os
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from click.testing import CliRunner
from filelock import FileLock, Timeout

from grader.cli.export import command
from grader.course.marking import saving
from grader.course.marking.addressees import file_stem
from grader.course.publishing import exporting, output
from grader.course.publishing.exporting import open_publication
from grader.course.review.classroom import Classroom
from tests.course.review.conftest import CORRECT
from tests.course.review.tabs import ADA, CEM, OWN, Tab, fill_disk

GIVE = {"action": "give", "stem": [file_stem(ADA), file_stem(CEM)], "comment": "Hello"}


def after_first_call(monkeypatch, module, name, then):
    function = getattr(module, name)

    def interrupted(*arguments, **options):
        monkeypatch.setattr(module, name, function)
        function(*arguments, **options)
        then()

    monkeypatch.setattr(module, name, interrupted)


def test_two_apps_may_be_the_first_to_write_at_the_same_moment(course, monkeypatch):
    both, replace = threading.Barrier(2, timeout=60), Path.replace

    def together(partial, target):
        if target.name == ".gitignore":
            both.wait()
        replace(partial, target)

    def save(number):
        return Tab(course).client.post("/token/", data=GIVE | {"comment": number}, headers=OWN)

    monkeypatch.setattr(Path, "replace", together)
    with ThreadPoolExecutor(2) as pool:
        assert [answer.status_code for answer in pool.map(save, "12")] == [200, 200]
    assert sorted(Tab(course).entry.comment.split()) == ["1", "2"]


def in_another_app(course, room):
    room.refresh()
    return [room.row(each).result.terms.comment for each in (ADA, CEM)] == ["Hello"] * 2


def in_a_run(course, room):
    results = course.grade_here("download.zip").results
    with open_publication(course.out):  # It refuses if the run has recorded half of the save.
        return [each.id for each in results if each.terms.comment] == [ADA, CEM]


def in_an_export(course, room):
    with open_publication(course.out, anyway=True) as publication:
        return len(publication.changes) == 1


@pytest.mark.parametrize("is_seen_whole", [in_another_app, in_a_run, in_an_export])
def test_a_save_of_several_files_is_never_seen_in_part(course, monkeypatch, is_seen_whole):
    tab, room = Tab(course), Classroom(course.out)
    is_done_or_waiting, acquire, readers = threading.Event(), FileLock.acquire, []

    def tell_of_waiting(lock, *arguments, **options):
        try:
            return acquire(lock, blocking=False)
        except Timeout:
            is_done_or_waiting.set()
            return acquire(lock, *arguments, **options)

    def read_meanwhile():
        readers.append(pool.submit(is_seen_whole, course, room))
        readers[0].add_done_callback(lambda _: is_done_or_waiting.set())
        assert is_done_or_waiting.wait(200)

    monkeypatch.setattr(FileLock, "acquire", tell_of_waiting)
    after_first_call(monkeypatch, saving, "write_together", read_meanwhile)
    with ThreadPoolExecutor(1) as pool:
        assert tab.client.post("/token/", data=GIVE, headers=OWN).status_code == 200
        assert readers[0].result()


def test_a_removal_that_fails_leaves_the_corrected_copy(course, monkeypatch):
    tab = Tab(course, CEM)
    assert tab.edit(CORRECT, points="1") == 200

    fill_disk(monkeypatch, after=1)
    assert tab.save("remove_correction") == 400
    assert [path.read_text() for path in course.folder.glob("corrections/*/*")] == [CORRECT]
    assert tab.entry.deductions == ("corrected-copy",)


def test_a_removal_deletes_nothing_behind_a_link(course):
    course.write("mailed/explorer.py", CORRECT)
    (course.folder / "corrections").mkdir()
    (course.folder / "corrections" / CEM).symlink_to(course.folder / "mailed")
    Tab(course, CEM).save("remove_correction")
    assert (course.folder / "mailed/explorer.py").read_text() == CORRECT


def look_in(room, watched):
    """Backdated, since file times tick coarsely and the end may come within the same tick."""
    os.utime(watched, (0, 0))
    room.refresh()


def test_an_app_that_looks_in_during_a_regrade_takes_in_its_end(course, monkeypatch):
    room = Classroom(course.out)
    course.override(ADA, "score = 10")
    after_first_call(
        monkeypatch, output, "release", lambda: look_in(room, course.out / "results.json")
    )
    course.grade_here("download.zip")
    room.refresh()
    assert room.row(ADA).result.history == Classroom(course.out).row(ADA).result.history
    assert room.row(ADA).result.history[-1].score == 10


def test_an_app_that_looks_in_during_an_export_takes_in_its_end(course, monkeypatch):
    course.override(ADA, "score = 50")
    course.grade_here("download.zip")
    room = Classroom(course.out)
    after_first_call(
        monkeypatch, exporting, "save_exported", lambda: look_in(room, course.out / "exported")
    )
    monkeypatch.chdir(course.folder)
    assert "Exported 1 of 6" in CliRunner().invoke(command, ["moodle", "worksheet.csv"]).output
    room.refresh()
    assert room.row(ADA).result.published.points == 6
