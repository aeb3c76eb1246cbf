"""What a TA can choose among."""

import pytest

from grader.exercises.maze.request import choose_explorer
from grader.intake.alternatives import alternatives, with_choices
from tests.intake.packing import JAVA, PYTHON, note_keys, write_tree, zipped
from tests.support.intake import MAZE_ALONE, read_hand_in

OLD, NEW = PYTHON + "# old", PYTHON + "# new"


@pytest.fixture
def offered(tmp_path):
    def offered(files):
        hand_in = read_hand_in(write_tree(tmp_path, files))
        paths = alternatives(hand_in, MAZE_ALONE).get("maze", ())
        found = {path: with_choices(hand_in, MAZE_ALONE, {"maze": path}) for path in paths}
        for each in found.values():
            assert not choose_explorer(each).rivals and "latest_version" not in note_keys(each)
        return [(path, choose_explorer(each).entry.text) for path, each in found.items()]

    return offered


def test_each_of_several_explorers_can_be_chosen(offered):
    assert offered({"explorer.py": NEW, "old/explorer.py": OLD}) == [
        ("explorer.py", NEW),
        ("old/explorer.py", OLD),
    ]


def test_the_other_language_can_be_chosen(offered):
    files = {"Explorer.java": JAVA, "explorer.py": NEW}
    assert offered(files) == list(files.items())


def test_an_earlier_upload_can_be_chosen(offered):
    files = {"explorer (2).py": NEW, "explorer.py": OLD}
    assert offered(files) == list(files.items())


def test_an_earlier_archive_can_be_chosen(offered):
    files = {"work-2.zip": zipped({"explorer.py": NEW}), "work.zip": zipped({"explorer.py": OLD})}
    assert offered(files) == [("work-2.zip", NEW), ("work.zip", OLD)]


def test_an_explorer_that_is_imported_is_no_alternative(offered):
    assert offered({"explorer.py": "from core import Explorer", "core.py": NEW}) == []


def test_an_earlier_archive_runs_with_its_own_data_files(tmp_path):
    program = f"{PYTHON}open('plan.txt')"
    files = {
        "work (2).zip": zipped({"explorer.py": program, "plan.txt": "new"}),
        "work.zip": zipped({"explorer.py": program, "plan.txt": "old"}),
    }
    older = with_choices(
        read_hand_in(write_tree(tmp_path, files)), MAZE_ALONE, {"maze": "work.zip"}
    )
    assert [(file.path, file.content) for file in older.data] == [("work.zip/plan.txt", b"old")]
