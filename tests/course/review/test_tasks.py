"""The app on a sheet of tasks with the course's own tests, and on one that people alone mark."""

import re

import pytest

from tests.course.review.tabs import Tab
from tests.intake.packing import write_tree
from tests.reports.markup import Page
from tests.support.course import Course

TASK = '[[tasks]]\nname = "{0}"\npoints = 2\ntests = "tests/{0}"\nsolution = "solution/{0}"\n'
DOUBLE, HALF = "def double(n):\n    return 2 * n\n", "def half(n):\n    return n // 2\n"
SQUARE, NO_HALF = DOUBLE.replace("2 * n", "n * n"), HALF.replace("// 2", "// 0")
FILES = {
    "grade.toml": TASK.format("double") + 'hidden_tests = "hidden"\n' + TASK.format("half"),
    "solution/double/double.py": DOUBLE,
    "solution/half/half.py": HALF,
    "tests/double/test_double.py": "from double import *\ndef test_3(): assert double(3) == 6\n",
    "hidden/test_more.py": "from double import *\ndef test_secret(): assert double(777) == 1554\n",
    "tests/half/test_half.py": "from half import *\ndef test_4(): assert half(4) == 2\n",
    **{
        f"submissions/{name}/{file}": f"{text}# {name}\n"
        for name, texts in (
            ("ada", (DOUBLE, HALF)),
            ("bob", (SQUARE, HALF)),
            ("cem", (SQUARE, NO_HALF)),
        )
        for file, text in zip(("double.py", "half.py"), texts, strict=True)
    },
}


@pytest.fixture(scope="module")
def of_tasks(tmp_path_factory):
    course = Course(write_tree(tmp_path_factory.mktemp("tasks"), FILES))
    course.grade_here()
    return course


def listed(tab, query):
    return re.findall(r'name="stem" value="(\w+)"', tab.client.get(f"/token/?{query}").text)


def test_there_is_a_queue_for_each_task_and_for_those_that_fail_alike(of_tasks):
    tab = Tab(of_tasks, "cem")
    assert (listed(tab, "task=double"), listed(tab, "task=half")) == (["bob", "cem"], ["cem"])
    assert listed(tab, re.search(r"alike=\w+", tab.text)[0]) == ["bob", "cem"]
    assert "double: A test fails" in Page(tab.html).text
    in_queue = tab.client.get(f"{tab.path}?task=half").text
    assert re.search(r"<h2>half: The program crashed", in_queue)


def test_the_findings_tab_shows_hidden_tests_and_the_students_page_does_not(of_tasks):
    client = Tab(of_tasks, "bob").client
    staff, student = (
        Page(client.get(f"/token/pages/bob/{r}").text).text for r in ("ta", "student")
    )
    assert "Call double(3) Expected 6 Your result 9" in student
    assert "double(777)" in staff
    assert not re.search("777|secret|test_more", student)


def test_where_people_alone_mark_the_student_reads_comments_beside_the_code(tmp_path):
    files = {"grade.toml": 'tasks = []\n[[criteria]]\nname = "proof"\npoints = 6\n'}
    course = Course(write_tree(tmp_path, files | {"submissions/ada/half.py": HALF}))
    course.grade_here()
    tab = Tab(course, "ada")
    assert tab.save("comment_on_line", path="half.py", line="2", text="Why?") == 200
    screens = [Page(tab.client.get(path).text).text for path in ("/token/", tab.path)]
    student = Page(tab.client.get("/token/pages/ada/student").text).text
    assert "return n // 2 Kim Why?" in student
    assert not re.search(r"(?i)maze(?!-grader)|explorer|tests|\b0%", " ".join([*screens, student]))
