"""What each LMS does to names on the way into its download, and what is made of it."""

import pytest

from grader.intake.layout import layout_notices
from tests.course.courses import decide, flag_keys
from tests.intake.packing import JAVA, PYTHON, texts, zipped
from tests.lms.cases import download, download_of, sheet


def flags(hand_in):
    return [flag.key.removeprefix("lms.") for flag in hand_in.flags]


def test_ilias_python_files_get_their_names_back():
    found = download("ilias-sec.zip").values()
    assert [list(texts(each)) for each in found] == [["explorer.py"]] * 3
    assert {each.name: (flags(each), each.origin.marked_late) for each in found} == {
        "Ada Lovelace": ([], False),
        "Charles Babbage": (["unclear_suffix"], False),
        "Grace Hopper": ([], True),
    }


@pytest.mark.parametrize("team", ["", "Team 3/"])
@pytest.mark.parametrize(
    ("uploads", "files", "is_late", "is_flagged"),
    [
        ({"explorerpy.sec": PYTHON, "compasspy.sec": ""}, ["compass.py", "explorer.py"], 0, 0),
        ({"Verspaetete Abgabe - explorerpy.sec": PYTHON}, ["explorer.py"], 1, 0),
        ({"explorerpy.sec": "", "explorerpy (2).sec": PYTHON}, ["explorer.py"], 0, 0),
        ({"workjar.sec": zipped({"explorer.py": PYTHON})}, ["explorer.py"], 0, 0),
        ({"Explorer.java": JAVA, "Explorerclass.sec": b"\xca\xfe"}, ["Explorer.java"], 0, 0),
        ({"solution.sec": PYTHON}, [], 0, 1),
    ],
)
def test_other_files_that_ilias_renames(tmp_path, team, uploads, files, is_late, is_flagged):
    folder = f"Maze/Abgaben/{team}Byron_Ada_ada_42"
    (found,) = download_of(tmp_path, {f"{folder}/{n}": v for n, v in uploads.items()}).values()
    assert list(texts(found)) == files
    assert texts(found).get("explorer.py", PYTHON) == PYTHON
    assert (found.origin.marked_late, len(found.flags)) == (is_late, is_flagged)


@pytest.mark.parametrize("names", [("Team 5", "Team 6"), ("Foxes", "Owls")])
def test_ilias_teammates_who_uploaded_nothing_share_the_hand_in(tmp_path, names):
    roster = sheet("ilias-roster.csv").replace("Team 5", names[0]).replace("Team 6", names[1])
    decisions = decide(tmp_path, list(download("ilias-team.zip").values()), roster=roster)
    assert [each.student_ids for each in decisions.terms.values()] == [("ada", "cb"), ("gh", "at")]
    assert decisions.absentees == ()


def test_a_tutorial_group_is_no_team(tmp_path):
    roster = sheet("ilias-roster.csv").replace("Team 5", "Monday").replace("Team 6", "Monday")
    decisions = decide(tmp_path, list(download("ilias-team.zip").values()), roster=roster)
    assert [each.student_ids for each in decisions.terms.values()] == [("ada",), ("gh",)]


def test_canvas_anonymous():
    found = download("canvas-anon.zip")
    assert {name: (list(texts(h)), h.origin.marked_late) for name, h in found.items()} == {
        "anon_aB3xZ": (["explorer.py"], False),
        "anon_k9PwE": (["explorer.py", "helper.py"], False),
        "anon_Qr7Tm": (["explorer.py"], True),
    }


def test_an_anonymous_id_of_digits_is_nobodys_user_number(tmp_path):
    found = download_of(tmp_path, {"anon_101_9001_explorer.py": PYTHON})
    terms = decide(tmp_path, list(found.values()), roster=sheet("canvas-book.csv")).terms
    assert (terms["anon_101"].student_ids, flag_keys(terms["anon_101"])) == ((), ["anonymous"])


def test_openolat(tmp_path):
    found = list(download("openolat.zip").values())
    roster = "login,name\nada,Ada Lovelace\ncb,Charles Babbage\n"
    terms = decide(tmp_path, found, "late_penalty = 10", roster=roster).terms
    assert {name: (each.student_ids, each.late_penalty) for name, each in terms.items()} == {
        "Babbage_Charles_cb": (("cb",), 10),
        "Lovelace_Ada_ada": (("ada",), 0),
    }


def test_of_openolats_steps_only_the_submission_is_graded(tmp_path):
    steps = ("1_task", "2_submissions", "3_corrections", "4_revisions_1")
    files = {f"Task/Foxes_77/{step}/explorer.py": f"{PYTHON}# {step}" for step in steps}
    files["Task/Foxes_77/2_submissions/Extended_submission.txt"] = ""
    files["Task/Owls_78/1_task/explorer.py"] = PYTHON
    (found,) = download_of(tmp_path, files).values()
    assert texts(found) == {"2_submissions/explorer.py": f"{PYTHON}# 2_submissions"}
    assert (flags(found), found.origin.marked_late) == (["revised"], False)
    terms = decide(tmp_path, [found], roster="id,group\n1,Foxes\n2,Foxes\n77,Owls").terms
    assert terms["Foxes_77"].student_ids == ("1", "2")


def test_a_flat_download_of_unknown_layout_is_not_split():
    first, second = found = list(download("unknown-flat.zip").values())
    assert (len(first.files), "helper.py" in texts(first), len(second.files)) == (2, True, 1)
    assert (flags(first), flags(second)) == (["unknown_layout"], [])
    assert "layout of this download is unknown" in layout_notices(found)[0].text("en")


@pytest.mark.parametrize(
    ("names", "counts"),
    [
        ("ada_1_explorer.py ada_2_helper.py ada_3_notes.pdf bob_4_explorer.py", [2, 1]),
        ("s-1-explorer.py s-2-explorer.py s-2-helper.py", [1, 2]),
        ("ann_explorer.py ann_lee_explorer.py ann_lee_helper.py", [1, 2]),
        ("s_1_explorer.py s_2_explorer.py s_3_helper.py", [1, 1, 1]),
    ],
)
def test_loose_files_go_to_the_one_explorer_whose_name_starts_alike(tmp_path, names, counts):
    files = {name: PYTHON if "explorer" in name else "x = 1" for name in names.split()}
    assert [len(each.files) for each in download_of(tmp_path, files).values()] == counts


def test_moodles_copies_for_each_member_are_one_team():
    teams = [each.team for each in download("moodle-team-per-member.zip").values()]
    assert teams == ["Group A"] * 2 + ["Tutorium Montag 14 Uhr Team Rot"] * 2


@pytest.mark.parametrize(
    ("names", "teams"),
    [
        (("Team-A-Anna-Lena Roth", "Team-A-Bo Li", "Team-B-Cem Kaya"), ["Team-A"] * 2 + ["Team-B"]),
        (("Anna-Lena Roth", "Anna-Maria Lenz", "Bo Li"), [""] * 3),
    ],
)
def test_a_hyphen_in_a_name_makes_no_team(tmp_path, names, teams):
    files = {f"{name}_{n}_assignsubmission_file_/explorer.py": "" for n, name in enumerate(names)}
    assert [each.team for each in download_of(tmp_path, files).values()] == teams
