"""A fall below published points waits at the export until somebody keeps them in the app."""

from tests.course.in_process import call
from tests.course.review.tabs import ADA, Tab
from tests.lms.exports.outputs import rows_of

ADAS = '[[override]]\nid = "Ada Byron"\ncriteria = { style = 2 }\npartners = ["Dora Lenz"]\n'
DORAS = '[[override]]\nid = "Ada Byron"\nperson = "Dora Lenz"\nadjust = -2\n'


def exported(course):
    course.grade_here("download.zip")
    said = call(course.folder, "export", "moodle", "worksheet.csv", status=1).stderr
    rows = rows_of(course.out / "export/moodle-worksheet.csv")[1:]
    return {row[1]: row[5] for row in rows}, said


def test_a_members_published_points_can_be_kept_after_an_export_has_held_them_back(course):
    course.write("overrides.toml", ADAS)
    published, _ = exported(course)
    assert published == {"Ada Byron": "12", "Dora Lenz": "12"}
    course.write("overrides.toml", ADAS + DORAS)
    grades, said = exported(course)
    assert grades == {}
    assert f"{ADA} [below_published]: Dora Lenz would get 10 points, but 12 were" in said
    tab = Tab(course)
    assert "Keep" in tab.text
    assert tab.save("keep_published") < 400
    assert exported(course)[0] == published
