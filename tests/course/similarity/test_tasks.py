"""Each task is compared by itself, without what the course has given."""

from click.testing import CliRunner

from grader.cli.similarity import command
from grader.course.similarity.compare import compare
from tests.course.similarity.samples import source
from tests.exercises.tests.sheets import Sheet
from tests.intake.packing import write_tree


def body(name):
    """An invented student's code, as the inside of one function."""
    lines = source(name).replace("def ", "if ").replace("class ", "if ").splitlines()
    return "".join(f"    {line}\n" for line in lines)


GIVEN = f"def given():\n{body('p09')}"
COURSE = {
    "tests/one/test_one.py": "from sheet import first\nfirst()",
    "tests/two/test_two.py": "from sheet import second\nsecond()",
    "solution/one/sheet.py": "def first(): ...",
    "solution/two/sheet.py": "def second(): ...",
    "starter/one/sheet.py": GIVEN,
    "starter/two/sheet.py": GIVEN,
}
CLASS = {
    f"{name}/sheet.py": f"{GIVEN}def first():\n{body(one)}def second():\n{body(two)}"
    for name, one, two in (("ada", "p01", "p02"), ("bo", "p01", "p03"), ("cy", "p04", "p03"))
} | {f"d{n}/sheet.py": f"{GIVEN}def first():\n{body(f'p1{n}')}" for n in range(3)}


def test_a_copied_task_is_found_in_a_file_for_all_tasks(tmp_path):
    sheet = Sheet(tmp_path, COURSE)
    hand_ins = sheet.collect(CLASS)
    found = {
        task: [(p.first.id, p.second.id) for p in compare(hand_ins, request).pairs if p.score > 30]
        for task, request in sheet.wanted.requests.items()
    }
    assert found == {"one": [("ada", "bo")], "two": [("bo", "cy")]}


def test_the_command_reports_each_task(tmp_path):
    Sheet(tmp_path, COURSE)
    arguments = [write_tree(tmp_path / "class", CLASS), "--config", tmp_path / "grade.toml"]
    said = CliRunner().invoke(command, [*map(str, arguments), "--out", str(tmp_path)]).output
    one, _, two = said.partition("Task two")
    assert "100  ada and bo" in one and "100  bo and cy" in two
    assert "Similar hand-ins: two" in (tmp_path / "similarity.html").read_text()
