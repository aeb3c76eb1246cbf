"""From each LMS's download, through the real `grade`, to the file that the LMS would import."""

import json
from pathlib import Path

from tests.course.courses import GERMAN, as_csv, participant
from tests.course.in_process import call
from tests.intake.packing import tarred, write_tree, zipped
from tests.lms.exports.outputs import entries_of, rows_of

CORRECT = (Path(__file__).parents[3] / "submissions/deniz.py").read_text("utf-8")
WRONG = "class Explorer:\n    def explore_maze(self, maze):\n        return ''\n"
MAZE = "#######\n#     #\n# # # #\n#     #\n#######\n"
EXPORTS = Path("reports/export")


def grade(*arguments, status=0):
    run = call(Path(), *arguments, status=status)
    return run.stdout + run.stderr


def set_up(course, files, groups=""):
    config = f'title = "Maze"\n[course]\n{course}\n[[groups]]\nname = "a"\nmazes = ["loop.txt"]\n'
    write_tree(Path(), {"grade.toml": config + groups, "loop.txt": MAZE, **files})


def test_moodle():
    late = {"status": "Zur Bewertung abgegeben - 1 Tag 2 Stunden zu spät"}
    late["submitted"] = "Donnerstag, 4. Dezember 2025, 02:00"
    worksheet = as_csv(
        GERMAN,
        participant(11, "Jörg Müller"),
        participant(12, "Jörg Müller", **late),
        participant(13, "Ada Byron"),
        participant(14, "Cem Kaya", feedback="Bitte melden."),
        participant(15, "Dora Lenz", status="Keine Abgabe", submitted="-"),
        separator=";",
    )
    download = {
        "Jörg Müller_11_assignsubmission_file/Explorer.py": CORRECT.encode("utf-16"),
        "Jörg Müller_12_assignsubmission_file/b7.tar.gz": tarred({"b7/explorer.py": CORRECT}),
        "Ada Byron_13_assignsubmission_file/explorer.py": WRONG,
        "Cem Kaya_14_assignsubmission_file/work.rar": b"Rar!\x1a\x07\x00",
    }
    set_up(
        'roster = "sheet.csv"\ndeadline = "2025-12-02 23:59"\nlate_penalty_per_day = 10',
        {"download.zip": zipped(download), "sheet.csv": worksheet.encode("cp1252")},
    )
    grade("download.zip", status=1)
    Path("overrides.toml").write_text(
        '[[override]]\nid = "Ada Byron"\nscore = 45\nreason = "pity"\ncomment = "Nearly."\n'
    )
    grade("download.zip", status=1)
    assert "Left out: Cem Kaya_14" in grade("export", "moodle", "sheet.csv", status=1)

    rows = rows_of(EXPORTS / "moodle-worksheet.csv")[1:]
    assert [row[5] for row in rows] == ["10", "8", "4.5"]
    assert "Nearly." in rows[2][-1]
    pages = entries_of(EXPORTS / "moodle-feedback.zip")
    assert [name.removesuffix("_assignsubmission_file_/report.html") for name in pages] == [
        *("Ada Byron_13", "Jörg Müller_11", "Jörg Müller_12")
    ]
    adas = next(iter(pages.values()))
    assert ("Nearly." in adas, "pity" in adas, "Müller" in adas) == (True, False, False)

    download["Ada Byron_13_assignsubmission_file/explorer.py"] = CORRECT
    Path("download.zip").write_bytes(zipped(download))
    assert "Ada Byron_13" in grade("export", "moodle", "sheet.csv", status=2)
    assert "out of date" in grade("export", "moodle", "sheet.csv", "--anyway", status=1)
    grade("download.zip", status=1)
    said = grade("export", "moodle", "sheet.csv", status=1)
    assert "Held back: Ada Byron_13 [changed]" in said
    assert "Held back: Ada Byron_13 [same_time]" in said
    assert [row[5] for row in rows_of(EXPORTS / "moodle-worksheet.csv")[1:]] == ["10", "8"]


def test_ilias():
    download = {
        "Blatt 7/Abgaben/Team 1/Byron_Ada_ada_42/Verspaetete Abgabe - explorerpy.sec": CORRECT,
        "Blatt 7/Abgaben/Team 1/Müller_Jörg_jm_43/": "",
        "Blatt 7/Abgaben/Team 2/Kaya_Cem_cem_44/explorer.py": WRONG,
        "Blatt 7/Abgaben/Team 3/Lenz_Dora_dora_45/work.zip": b"PK cut off",
    }
    set_up("late_penalty = 25", {"download.zip": zipped(download)})
    grade("download.zip", status=1)
    grade("export", "ilias", "--accept", "never_walks", status=1)
    results = json.loads(Path("reports/results.json").read_bytes())["submissions"]
    assert [each["score"] for each in results] == [75, 0, None]
    first, second, _ = (Path("reports", each["report"]).read_bytes().decode() for each in results)
    assert entries_of(EXPORTS / "ilias-feedback.zip") == {
        "multi_feedback/Team_t1/report.html": first,
        "multi_feedback/Team_t2/report.html": second,
    }


def test_canvas():
    download = {
        "müllerjörg_LATE_1234_98765_explorer-1.py": CORRECT,
        "byronada_77_98000_explorer.py": WRONG,
    }
    gradebook = (
        "Student,ID,SIS User ID,SIS Login ID,Section,Maze (5),Final Score\n"
        "    Points Possible,,,,,20.00,(read only)\n"
        '"Byron, Ada",77,1,ada,A,,\n"Lenz, Dora",78,2,dora,A,,\n"Müller, Jörg",1234,3,jm,B,,\n'
    )
    set_up("late_penalty = 10", {"submissions.zip": zipped(download), "book.csv": gradebook})
    grade("submissions.zip")
    assert "Held back: byronada_77" in grade("export", "canvas", "book.csv", status=1)
    Path("overrides.toml").write_text('[[override]]\nid = "byronada_77"\nreviewed = true\n')
    grade("submissions.zip")
    grade("export", "canvas", "book.csv")
    assert rows_of(EXPORTS / "canvas-gradebook.csv")[2:] == [
        ["Byron, Ada", "77", "1", "ada", "A", "0"],
        ["Müller, Jörg", "1234", "3", "jm", "B", "18"],
    ]


def test_gradescope():
    hidden = '[[groups]]\nname = "b"\nhidden = true\nmazes = ["unseen.txt"]\n'
    unseen = "#####\n#   #\n# # #\n#   #\n# ###\n#####\n"
    set_up("", {"class/submission/explorer.py": CORRECT, "unseen.txt": unseen}, hidden)
    grade("class")
    grade("export", "gradescope", "--out", "results")
    text = Path("results/results.json").read_text("utf-8")
    document = json.loads(text)
    assert document["score"] == sum(test["score"] for test in document["tests"]) == 100
    assert [test["name"] for test in document["tests"]] == ["loop", "Hidden mazes"]
    assert "unseen" not in text
