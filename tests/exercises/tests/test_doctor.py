"""`grade doctor --suite` on a course's own tests."""

import pytest

from tests.support.course import Course
from tests.support.sheet import needs_jdk

TASK = """[[tasks]]
name = "exam"
kind = "{kind}"
points = 4
tests = ["tests"]
solution = "solution"
"""
MODEL = """def passes(points):
    return points >= 50


if __name__ == "__main__":
    print(passes(int(input())))
"""
TESTS = """from exam import passes

def test_good():
    assert passes(80)

def test_bad():
    assert passes(20) is False
"""
JAVA_MODEL = """public class Exam {
    static boolean passes(int points) {
        return points >= 50;
    }

    public static void main(String[] arguments) {
        System.out.println(passes(new java.util.Scanner(System.in).nextInt()));
    }
}
"""
JAVA_TESTS = """import static org.junit.jupiter.api.Assertions.*;
import org.junit.jupiter.api.Test;

class ExamTest {
    @Test void good() { assertTrue(Exam.passes(80)); }
    @Test void bad() { assertFalse(Exam.passes(20)); }
}
"""


def report(folder, files, kind="tests", more="", status=0):
    course = Course(folder)
    for name, text in {"grade.toml": TASK.format(kind=kind) + more, **files}.items():
        course.write(name, text)
    return " ".join(course.call("doctor", "--suite", status=status).stdout.split())


def test_it_names_free_points_and_the_mutants_that_survive(tmp_path):
    files = {
        "solution/exam.py": MODEL,
        "starter/exam.py": "def passes(points):\n    return False\n",
        "given/bonus.py": "def bonus(points):\n    return points + 5\n",
        "tests/test_exam.py": TESTS,
        "hidden/test_edge.py": "import exam\ndef test_49():\n    assert not exam.passes(49)\n",
    }
    more = 'starter = "starter"\nhidden_tests = ["hidden"]\ngiven = "given"'
    text = report(tmp_path, files, more=more)
    assert "2 public, 1 hidden" in text
    assert "The starter passes 2 of them, worth 67% of the task: test_exam.py::test_bad" in text
    assert (
        "equal everything, passes 1 of them, worth 33% of the task: test_exam.py::test_good" in text
    )
    assert "exam.py:2 - return points >= 50 + return points > 50" in text
    assert "+ return points >= 51" in text
    assert "by hidden tests alone" in text and ">= 49" not in text
    assert "exam.py:6" not in text and "bonus.py" not in text


def test_tests_that_check_nothing_fail_the_doctor(tmp_path):
    tests = "from exam import passes\ndef test_runs():\n    passes(1)\n"
    text = report(tmp_path, {"solution/exam.py": MODEL, "tests/test_exam.py": tests}, status=1)
    assert "full marks take no work" in text


@needs_jdk
def test_junit(tmp_path):
    text = report(tmp_path, {"solution/Exam.java": JAVA_MODEL, "tests/ExamTest.java": JAVA_TESTS})
    assert "worth 50% of the task: ExamTest.bad" in text
    assert "Exam.java:3 - return points >= 50; + return points > 50;" in text
    assert "<= 50" not in text


@pytest.mark.parametrize(
    ("name", "model", "spelled"),
    [("exam.py", MODEL, str), pytest.param("Exam.java", JAVA_MODEL, str.lower, marks=needs_jdk)],
    ids=["python", "java"],
)
def test_input_and_output(tmp_path, name, model, spelled):
    files = {f"solution/{name}": model}
    for points, answer in (80, "True"), (20, "False"):
        files |= {
            f"tests/{points}.in": f"{points}\n",
            f"tests/{points}.ans": spelled(f"{answer}\n"),
        }
    text = report(tmp_path, files, "io")
    assert "equal everything, passes none of them." in text
    assert "+ return points > 50" in text
    assert "<= 50" not in text
