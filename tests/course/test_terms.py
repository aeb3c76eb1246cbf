"""What is flagged without any course settings."""

from tests.course.courses import decide
from tests.intake.packing import PYTHON, write_tree
from tests.support.intake import collect_hand_ins


def test_a_choice_between_differing_versions_needs_a_look(tmp_path):
    files = {"ada/explorer.py": PYTHON, "ada/explorer (2).py": PYTHON + "# newer"}
    files |= {"bob/explorer.py": PYTHON, "bob/explorer (2).py": PYTHON}
    ada, bob = decide(tmp_path, collect_hand_ins(write_tree(tmp_path / "in", files))).terms.values()
    assert [flag.params for flag in ada.flags] == [
        {"path": "explorer (2).py", "other": "explorer.py"}
    ]
    assert bob.flags == ()
