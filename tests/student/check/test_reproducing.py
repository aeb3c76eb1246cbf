"""What a page says to type or paste shows at home the run that the page shows."""

import html
import re
import shlex
import shutil

import pytest

from grader.config.settings import Settings
from grader.exercises.maze.kit.one_maze import bare_fact
from grader.exercises.maze.kit.public import PublicMazes
from grader.exercises.maze.kit.sketches import sketch
from grader.exercises.maze.pages.exhibit import Exhibit, exhibit_of
from grader.messages import translate
from grader.model.result import ReportContext
from grader.reports.audience import for_student
from grader.reports.pages import render_pages
from grader.student.check.console import MAX_WIDTH, lay_out
from grader.student.check.explanation import tell_findings
from tests.student.kit.kits import SAMPLES, Student, kit_with, manifest_of, unwrapped
from tests.support.grading import maze_grader, sandbox_named
from tests.support.intake import read_hand_in
from tests.support.sheet import HOOK, JAVA_PATH, java_text, needs_jdk, python_text

pytestmark = [needs_jdk, pytest.mark.usefixtures("few_edits")]

MAZES = "closet tee knot wide"
FAULTY_SAMPLES = [
    "greta",
    "hugo",
    "ines",
    "jonas",
    "leon",
    "mila",
    "noah",
    "olga",
    "paul",
    "quentin",
]
"""All but kira, whose program does not compile and so meets no maze."""
WANDERS = {
    "java": "if (maze.width() > 30 && Math.random() < 0.2) maze.walk(way(3));",
    "python": "import random\nif maze.width() > 30 and random.random() < 0.2: maze.walk(3)",
}
OTHERS = {
    "int form, by chance, on a wide maze": {JAVA_PATH: java_text(step=WANDERS["java"], form="int")},
    "another file and method name, by chance": {
        "blatt7.py": python_text(step=WANDERS["python"]).replace("explore_maze", "exploreMaze")
    },
}


def kit(form="enum"):
    return kit_with(f'[java]\nkit_form = "{form}"', MAZES)


@pytest.fixture(scope="module")
def official():
    suite = manifest_of(kit()).tasks[0].suite
    with maze_grader(Settings(), suite, sandbox_named("auto")) as grader:
        yield grader


@pytest.mark.parametrize("name", [*FAULTY_SAMPLES, *OTHERS])
@pytest.mark.sampled
def test_the_first_finding(name, official, driver, tmp_path):
    student = Student(tmp_path, kit())
    if name in OTHERS:
        for path, text in OTHERS[name].items():
            student.write(f"mine/{path}", text)
    else:
        shutil.copytree(SAMPLES / name, student.kit / "mine")
    graded = official.grade(read_hand_in(student.kit / "mine"))
    context = ReportContext("", "en", 80, "")
    page = next(
        iter(
            render_pages(manifest_of(kit()).sheet, graded.result, graded.evidence, context).values()
        )
    ).decode()
    card = re.search(r'(?s)id="own-test".*?</details>', page)[0]
    lines = [html.unescape(each) for each in re.findall(r"(?s)<pre[^>]*>(.*?)</pre>", card)]
    exhibit = exhibit_of(graded.result, graded.evidence["maze"])
    attempt, verdict = exhibit.attempt, translate(f"report.verdict_{exhibit.attempt.verdict}", "en")

    (line,) = (each for each in lines if each.startswith("python check.py"))
    said = student.check_here(*shlex.split(line)[2:], cwd="mine", status=1)
    assert f'": {verdict}.' in said
    assert lay_out(sketch(exhibit, "en"), MAX_WIDTH, "utf-8") in said
    for sentence in (exhibit.finding.message, *exhibit.finding.why):
        assert sentence.text("en") in unwrapped(said)
    assert all(f"{place.path}:{place.line}:" in said for place in exhibit.finding.places)
    # The check on all mazes gives the page's diagnosis too. For the samples, test_agreement has it.
    if name in OTHERS:
        shown = for_student(graded.result, graded.evidence, context)
        told = tell_findings(*shown, {"maze": PublicMazes.sketch}, "en")
        assert lay_out(told, MAX_WIDTH, "utf-8").strip() in student.check_here(cwd="mine", status=1)

    (other,) = set(lines) - {line}
    if graded.result.language == "java":
        sources = {file.path: file.text for file in graded.evidence["maze"].sources}
        project = driver.build(kit(), sources) or driver.build(kit("int"), sources)
        status, said = driver.check(project, re.fullmatch(r'Check\.main\("(.*)"\);', other)[1])
        assert (status, f'": {verdict}.' in said) == (1, True)
        if attempt.verdict not in ("step_limit", "time_limit", "unexplored"):
            assert lay_out(sketch(Exhibit(bare_fact(attempt), attempt), "en"), 79, "utf-8") in said
    elif name in OTHERS:
        said = student.pytest(*shlex.split(other)[3:], cwd="mine", typed="c\n", status=1)
        assert f"The walk up to step {attempt.walks}." in said
        assert re.search(r"blatt7.py\(\d+\)\w+\(\)\n-> ", said)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_maze_file_of_ones_own_even_under_a_public_name(encoding, tmp_path):
    student = Student(tmp_path)
    student.solve(before="print('width', maze.width())\nassert maze.width() != 9")
    (student.kit / "python/tee.txt").write_text(HOOK.text, encoding, newline="\r\n")
    said = student.check_here("--maze", "tee.txt", cwd="python", status=1)
    assert 'NOT YET: maze "tee": Crashed' in said
    assert ("width 9" in said, "width 5" in said, "AssertionError" in said) == (True, False, True)


def test_one_maze_is_told_alone_and_points_to_the_cause(tmp_path):
    student = Student(tmp_path)
    student.solve(before="print('width', maze.width())\n[][maze.width()]")
    said = student.check_here("--maze", "ring", cwd="python", status=1)
    assert set(re.findall(r'"(tee|ring|closet)"|(counter-example)', said)) == {("ring", "")}
    assert ("width 7" in said, "On all public mazes, the check finds" in said) == (True, True)
