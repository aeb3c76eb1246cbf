"""The debugger of a task with the course's own tests, as a student would use it."""

from tests.intake.packing import write_tree
from tests.support.course import Course
from tests.support.feedback import FILES


def test_it_steps_through_the_smallest_input_in_the_courses_language(open_page, tmp_path):
    files = {p: t for p, t in FILES.items() if "submissions" not in p or "ben/lists" in p}
    course = Course(write_tree(tmp_path / "course", files))
    course.configure('lang = "de"')
    course.grade_here()
    stepper = open_page((course.out / "students/ben.html").read_text("utf-8")).locator(".stepper")

    def after(button):
        stepper.get_by_role("button", name=button, exact=True).click()
        line = stepper.locator(".ran").get_attribute("value")
        return int(line), stepper.locator(".values code").all_inner_texts()

    assert after("Anfang") == (1, ["items = [2, 2]", "banned = [2]"])
    assert after("Zur markierten Zeile")[0] == 2
    assert after("Nächste Zeile") == (3, ["items = [2, 2]", "banned = [2]", "x = 2"])
    assert stepper.locator(".changed").all_inner_texts() == ["x = 2"]
    assert after("Ende") == (5, ["items = [2]", "banned = [2]", "x = 2"])
    assert after("Zurück")[0] == 5
