import pytest

from grader.exercises.maze.model.evidence import MazeEvidence
from grader.languages.python.at_home import pitfalls as python_pitfalls
from grader.model.hand_in import SourceFile
from grader.model.result import ReportContext, Result, Status
from grader.student.check.checker import Outcome
from grader.student.check.summary import pitfalls
from tests.student.kit.kits import Student, unwrapped
from tests.support.sheet import python_text


def warned(text):
    found = python_pitfalls(SourceFile("explorer.py", text), ["tools/helper.py", "labyrinth"])
    return [(code, warning.params["line"]) for code, warning in found]


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("def draw():\n    import numpy.linalg", "missing_module"),
        ("def draw():\n    from PIL import Image", "missing_module"),
        ("def log(text):\n    open('/home/ada/log.txt', 'a').write(text)", "file_access"),
        ("import os\nimport subprocess", "file_access"),
        ("def step():\n    breakpoint()", "breakpoint"),
    ],
)
def test_what_would_fail_in_grading(text, code):
    assert warned(text) == [(code, 2)]


@pytest.mark.parametrize(
    "text",
    [
        "import labyrinth, helper, collections\nfrom tools.helper import x\nfrom . import y",
        'if __name__ == "__main__":\n    import matplotlib\n    open("map.txt", "w")',
        "try:\n    import tqdm\nexcept ImportError:\n    tqdm = None",
        "class Grid:\n    def open(self, x): ...\nGrid().open(1)",
        "# open('log.txt')\nnote = 'import numpy'",
        "import shutil, tempfile\nopen('log.txt', 'a').write('/x')",
        "this is no Python (",
    ],
)
def test_harmless_code_gets_no_warning(text):
    assert warned(text) == []


@pytest.mark.parametrize(
    ("language", "line"),
    [
        ("python", "open('/home/ada/log.txt', 'w')"),
        ("java", 'new java.io.FileWriter("/home/ada/log.txt");'),
        ("java", 'new PrintWriter("C:/log.txt");'),
        ("java", 'Files.writeString(Path.of("/tmp/map"), map);'),
    ],
)
def test_outside_files_are_warned_of_only_where_no_sandbox_has_tried_them(language, line, tmp_path):
    student = Student(tmp_path)
    student.solve(language, before=line)
    project = student.project()

    def keys(sandbox):
        evidence = {"maze": MazeEvidence(sources=(project.choices["maze"].entry,))}
        outcome = Outcome(
            project, Result("me", Status.GRADED), evidence, ReportContext("", "en", 80, sandbox)
        )
        return [parts[0].key for parts in pitfalls(outcome)]

    assert (keys("none"), keys("landlock")) == (["check.access"], [])


def test_a_passing_check_still_warns(tmp_path, few_edits):
    student = Student(tmp_path)
    student.write("python/explorer.py", f"import helper\n{python_text(before='helper.plot()')}")
    student.write("python/helper.py", "def plot():\n    import numpy\n")
    student.write("python/labyrinth.py", "# mine")
    said = unwrapped(student.check_here(cwd="python"))
    assert "Before you hand in - helper.py, line 2, imports numpy." in said
    assert "You have changed labyrinth.py" in said
    assert "Hand in all of them: explorer.py, helper.py" in said
    assert "Only explorer.py was checked" in student.check_here("python/explorer.py", status=1)
