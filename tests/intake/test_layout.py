"""Telling the hand-ins of a class apart, in plain folders and in each LMS's download."""

import pytest

from grader.errors import InputError
from grader.model.hand_in import Lms, Origin
from tests.intake.packing import JAVA, PYTHON, texts, write_tree, zipped
from tests.support.intake import collect_hand_ins

MOODLE = {
    "Jörg Müller_4711_assignsubmission_file/Explorer.java": JAVA,
    "Jörg Müller_4711_assignsubmission_onlinetext/onlinetext.html": "<p>Hallo</p>",
    "Jörg Müller_4712_assignsubmission_file/work.zip": zipped({"explorer.py": PYTHON}),
}


@pytest.fixture(params=["zip", "unpacked", "zip in a folder"])
def collect(request, tmp_path):
    def collect(files):
        if request.param == "unpacked":
            hand_ins = collect_hand_ins(write_tree(tmp_path, files))
        else:
            write_tree(tmp_path, {"download.zip": zipped(files)})
            path = tmp_path / "download.zip" if request.param == "zip" else tmp_path
            hand_ins = collect_hand_ins(path)
        return {each.id: each for each in hand_ins}

    return collect


def ids(path, **options):
    return [each.id for each in collect_hand_ins(path, **options)]


def test_moodle_namesakes_stay_two(collect):
    found = collect(MOODLE)
    assert list(found) == ["Jörg Müller_4711", "Jörg Müller_4712"]
    assert texts(found["Jörg Müller_4711"]) == {"Explorer.java": JAVA}
    assert texts(found["Jörg Müller_4712"]) == {"explorer.py": PYTHON}


@pytest.mark.parametrize("joint", ["/", "_/", "_"])
def test_every_moodle_version_gives_the_same_hand_in(collect, joint):
    (hand_in,) = collect({f"Ada Byron_7_assignsubmission_file{joint}Explorer.java": JAVA}).values()
    assert (hand_in.id, hand_in.name) == ("Ada Byron_7", "Ada Byron")
    assert texts(hand_in) == {"Explorer.java": JAVA}
    assert hand_in.origin == Origin(Lms.MOODLE, "7", ("Ada Byron_7_assignsubmission_file_",))


def test_a_dot_in_place_of_a_first_name_is_no_hidden_file(collect):
    assert list(collect({". Sari_3_assignsubmission_file/explorer.py": PYTHON})) == [". Sari_3"]


def test_moodle_groups_and_blind_marking(collect):
    names = ("Gruppe 7_93", "Participant_12", "Standardgruppe")
    found = collect({f"{name}_assignsubmission_file/explorer.py": PYTHON for name in names})
    assert [found[name].origin.is_group for name in names] == [True, False, True]


def test_canvas(collect):
    found = collect(
        {
            "müllerjörg_LATE_1234_98765_Explorer-1.java": JAVA,
            "müllerjörg_LATE_1234_98766_Compass-1.java": "",
            "byronada_77_98000_my_work_2.zip": zipped({"explorer.py": PYTHON}),
            "LATE_anon_5_98001_explorer.py": PYTHON,
        }
    )
    assert {name: (each.origin, list(texts(each))) for name, each in found.items()} == {
        "anon_5": (Origin(Lms.CANVAS, "5", marked_late=True), ["explorer.py"]),
        "byronada_77": (Origin(Lms.CANVAS, "77"), ["explorer.py"]),
        "müllerjörg_1234": (
            Origin(Lms.CANVAS, "1234", marked_late=True),
            ["Compass.java", "Explorer.java"],
        ),
    }


@pytest.mark.parametrize("listing", ["Abgaben", "Submissions"])
def test_ilias(collect, listing):
    found = collect(
        {
            "Blatt 7/Blatt 7.xlsx": b"PK",
            f"Blatt 7/{listing}/Müller_Jörg_s_123_41/Verspätete Abgabe - Explorer.java": JAVA,
            f"Blatt 7/{listing}/Byron_Ada_ada_42/explorer.py": PYTHON,
            f"Blatt 7/{listing}/Byron_Ada_ada_42/Late Submission - notes.pdf": b"%PDF",
        }
    )
    assert [
        (each.name, each.origin.number, each.origin.marked_late) for each in found.values()
    ] == [
        ("Ada Byron", "42", False),
        ("Jörg Müller", "41", True),
    ]


def test_an_ilias_team_is_one_hand_in(collect):
    (team,) = collect(
        {
            "Blatt 7/Abgaben/Team 3/Byron_Ada_ada_42/explorer.py": PYTHON,
            "Blatt 7/Abgaben/Team 3/Kaya_Cem_cem_43/compass.py": "",
        }
    ).values()
    assert list(texts(team)) == ["compass.py", "explorer.py"]
    assert team.origin == Origin(Lms.ILIAS, "3", ("Byron_Ada_ada_42", "Kaya_Cem_cem_43"), True)


def test_a_path_that_leaves_its_folder_refuses_only_its_owner(tmp_path):
    escaping = "Eve_9_assignsubmission_file/../Jörg Müller_4711_assignsubmission_file/Explorer.java"
    write_tree(tmp_path, {"download.zip": zipped({**MOODLE, escaping: ""})})
    eve, joerg, _ = collect_hand_ins(tmp_path / "download.zip")
    assert (eve.refusal.key, texts(joerg)) == ("intake.escaping", {"Explorer.java": JAVA})


def test_a_hand_in_by_mail_may_lie_among_the_download(collect):
    assert collect({**MOODLE, "mailed/explorer.py": PYTHON})["mailed"].origin is None


def test_a_download_among_hand_ins_is_not_graded_as_one_student(tmp_path):
    write_tree(tmp_path, {"ada.py": PYTHON, "download.zip": zipped(MOODLE)})
    ada, download = collect_hand_ins(tmp_path)
    assert (ada.refusal, download.refusal.key) == (None, "intake.is_download")


def test_a_class_folder_without_its_housekeeping(tmp_path):
    files = {"ada/explorer.py": PYTHON, "Bin/Explorer.java": JAVA, "cem.py": PYTHON, "dora.pdf": ""}
    extras = {"README.md": "", "roster.csv": "", ".DS_Store": "", "cem.pdf": "", "out/a.html": ""}
    write_tree(tmp_path, files | extras)
    assert ids(tmp_path, ignore=[tmp_path / "out"]) == ["ada", "Bin", "cem", "dora"]


@pytest.mark.parametrize(
    "names",
    [
        ("blatt_7_123456_explorer", "blatt_7_654321_explorer"),
        ("2025_12_31_ada", "2026_01_02_bob", "2026_01_03_cem"),
        ("tut_1_123_ada", "tut_1_124_bob", "tut_2_125_cem"),
    ],
)
def test_names_that_only_look_like_canvas_are_not_merged(tmp_path, names):
    assert ids(write_tree(tmp_path, {f"{name}.py": PYTHON for name in names})) == list(names)


def test_colliding_ids_get_stable_suffixes(tmp_path):
    write_tree(tmp_path, {"ada/explorer.py": PYTHON, "ada.zip": zipped({}), "ada.py": PYTHON})
    assert ids(tmp_path) == ["ada", "ada-py", "ada-zip"]


@pytest.mark.parametrize(
    "files",
    [
        {"Explorer.java": JAVA, "Compass.java": ""},
        {"src/Explorer.java": JAVA, "lib/examples.jar": zipped({}), "pom.xml": ""},
        {"explorer.py": PYTHON, "tests/test_it.py": ""},
    ],
)
def test_one_project_is_one_hand_in(tmp_path, files):
    write_tree(tmp_path, {"work.zip": zipped({f"work/{name}": v for name, v in files.items()})})
    assert ids(write_tree(tmp_path / "work", files)) == ids(tmp_path / "work.zip") == ["work"]


def test_a_zipped_class_folder(tmp_path):
    files = {"class/ada/explorer.py": PYTHON, "class/bob/Explorer.java": JAVA}
    assert ids(write_tree(tmp_path, {"all.zip": zipped(files)}) / "all.zip") == ["ada", "bob"]


def test_the_originals_are_left_as_they_were(tmp_path):
    def state():
        return {path: path.stat().st_mtime_ns for path in (tmp_path, *tmp_path.rglob("*"))}

    write_tree(tmp_path, {**MOODLE, "ada/Explorer (2).java": JAVA.encode("utf-16")})
    before = state()
    assert len(ids(tmp_path)) == 3
    assert state() == before


@pytest.mark.parametrize(
    ("name", "cause"),
    [("missing", "no such file"), ("empty", "holds no hand-ins"), ("cut.zip", "is damaged")],
)
def test_a_bad_path_is_an_error_that_names_it(tmp_path, name, cause):
    write_tree(tmp_path, {"empty/README.md": "", "cut.zip": zipped(MOODLE)[:-30]})
    with pytest.raises(InputError, match=f"{name}.*{cause}"):
        collect_hand_ins(tmp_path / name)
