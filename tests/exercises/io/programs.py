"""Grades programs that a test has written, through the task and the real sandbox."""

from contextlib import contextmanager
from functools import cache
from textwrap import dedent

from grader.config.settings import Settings
from grader.config.tasks import TaskTable
from grader.exercises.io.task import ProgramTask
from grader.exercises.tests.material import Material
from grader.grading.job import Grader
from grader.model.hand_in import DataFile
from grader.runner.sandbox_choice import choose_sandbox
from grader.runner.workbench import Workbench
from tests.support.grading import hand_in

SUMS = {"1.in": "2\n1 2\n", "1.ans": "3\n", "2.in": "3\n5 6 -7\n", "2.out": "4\n"}
SECRET = {"secret.in": "2\n700001 700002\n", "secret.ans": "1400003\n"}
MAIN = {"python": "main.py", "java": "Main.java"}
READ = {
    "python": "input()\ntotal = sum(map(int, input().split()))\n",
    "java": "var in = new Scanner(System.in); int total = 0;\n"
    "for (int n = in.nextInt(); n > 0; n--) total += in.nextInt();\n",
}
PRINT = {"python": "print(total)\n", "java": "System.out.println(total);\n"}


def program(language, body=None, members=""):
    """By default it is right. In `body`, READ and PRINT stand for its two halves."""
    body = dedent(body or "READ\nPRINT").replace("READ", READ[language])
    body = body.replace("PRINT", PRINT[language])
    if language == "java":
        body = (
            f"import java.io.*; import java.util.*; public class Main {{ {members}\n"
            f"public static void main(String[] a) throws Exception {{\n{body}\n}} }}\n"
        )
    return {MAIN[language]: body}


def files(texts):
    return tuple(DataFile(p, t if isinstance(t, bytes) else t.encode()) for p, t in texts.items())


@cache
def sandbox_for(name):
    return choose_sandbox(name, ["python"])


@contextmanager
def grading(language, model=None, public=SUMS, hidden=SECRET, *, on=None, settings=None, **keys):
    """Gives a function from files to what the grader makes of them."""
    table = TaskTable("sum", 1, "io", tests="tests", solution="solution", **keys)
    material = Material(table, language, *map(files, (public, hidden, model or program(language))))
    task, settings = ProgramTask(table, {language: material}), settings or Settings()
    bench = Workbench(settings, sandbox := on or sandbox_for("auto"))
    try:
        task.prepare(bench, {})
    finally:
        bench.close()
    with Grader(settings, (task,), sandbox) as grader:

        def grade(texts):
            graded = grader.grade(hand_in(texts), diagnose=False)
            assert graded.result.cause is None
            return graded

        grade.task = task
        yield grade


def verdicts(graded):
    return [case.verdict for case in graded.result.cases]
