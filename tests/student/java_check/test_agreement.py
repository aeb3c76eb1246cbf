"""The class Check says what the grader says, about every Java program that we have."""

import re

import pytest

from grader.exercises.maze.kit.one_maze import bare_fact
from grader.exercises.maze.kit.sketches import sketch
from grader.exercises.maze.model.attempt import Verdict
from grader.exercises.maze.pages.exhibit import Exhibit
from grader.messages import translate
from grader.student.check.checker import Checker
from grader.student.check.console import MAX_WIDTH, lay_out
from grader.student.check.project import read_project
from tests.samples.at_home import JAVA_PAUSES
from tests.student.kit.kits import SAMPLES, kit_with, manifest_of, unwrapped
from tests.support.course import ROOT
from tests.support.intake import read_hand_in
from tests.support.sheet import JAVA_PATH, java_text, needs_jdk

pytestmark = needs_jdk

# Shares that bring the marks into the score, and mazes that tell the known mistakes apart.
SETTINGS = "[scoring]\nmap = 50\nrule = 25\nmarks = 25\n[limits]\nseconds = 1\n"
MAZES = "closet tee eight knot detour start-facing-wall start-on-loop even cave wide"
PROJECTS = [
    path
    for folder in (SAMPLES, ROOT / "tests/data/explorers/corpus")
    for path in sorted(folder.iterdir())
    if (path.is_dir() or path.suffix == ".zip")
    and any(file.path.endswith(".java") for file in read_hand_in(path).files)
]
DICE = "if ({}) maze.walk(Maze.Direction.BACK);"
ODDITIES = {
    "static state": {"members": "static int calls;", "before": "if (calls++ > 0) return null;"},
    "exit": {"before": "if (maze.width() > 6) System.exit(0);"},
    "no string": {"before": "if (maze.width() > 6) return null;"},
    "recursion": {"members": "int deep() { return deep() + 1; }", "before": "deep();"},
    "memory": {"before": "long[] all = new long[maze.width() == 5 ? 1 << 29 : 1];"},
    "caught halts": {
        "before": "for (int i = 0; i < 1e6; i++) try { maze.marks(way(0)); } catch (Throwable t) {}"
    },
    "Math.random": {"step": DICE.format("Math.random() < 0.02")},
    "new Random": {"step": DICE.format("new java.util.Random().nextInt(50) == 0")},
    "the clock as seed": {
        "members": "java.util.Random own = new java.util.Random(System.nanoTime());",
        "step": DICE.format("own.nextInt(50) == 0"),
    },
    "shuffle": {
        "members": "java.util.List<Integer> cards = java.util.Arrays.asList(0, 1, 2, 3, 4, 5);",
        "step": "java.util.Collections.shuffle(cards);"
        + DICE.format("cards.get(0) + cards.get(1) == 1"),
    },
}


def kit(form):
    return kit_with(f'{SETTINGS}[java]\nkit_form = "{form}"', MAZES)


@pytest.fixture(scope="module")
def checker():
    with Checker(manifest_of(kit("enum"))) as checker:
        yield checker


def assert_agreement(path, checker, driver):
    manifest = manifest_of(kit("enum"))
    official = checker.grade(read_project(path, manifest, None), diagnose=False)
    used = {file.path: file.text for file in official.evidence["maze"].sources}
    built = {form: driver.build(kit(form), used) for form in ("enum", "int")}
    if {maze.verdict for maze in official.result.cases} == {Verdict.NOT_RUN}:
        assert all(driver.check(each)[0] == 1 for each in built.values() if each)
        return
    assert any(built.values())
    verdict = checker.verdict(official.result)
    rows = [(m.name, translate(f"report.verdict_{m.verdict}", "en")) for m in official.result.cases]
    failed = [
        each for each in official.evidence["maze"].attempts if each.verdict is not Verdict.PASSED
    ]
    for status, said in map(driver.check, filter(None, built.values())):
        assert re.findall(r"(?m)^  (\S+)  +(.*)", said)[: len(rows)] == rows
        assert verdict.sentence in unwrapped(said)
        assert status == (not verdict.is_done)
        if failed and failed[0].verdict in (
            Verdict.WRONG_MAP,
            Verdict.RULE_BROKEN,
            Verdict.HIT_WALL,
        ):
            drawn = sketch(Exhibit(bare_fact(failed[0]), failed[0]), "en")
            assert lay_out(drawn, MAX_WIDTH, "utf-8") in said


@pytest.mark.parametrize("path", PROJECTS, ids=lambda path: path.name)
@pytest.mark.sampled
def test_the_sample_class_and_the_corpus(path, checker, driver):
    assert_agreement(path, checker, driver)


@pytest.mark.parametrize("name", ODDITIES)
@pytest.mark.sampled
def test_what_grading_takes_special_care_of(name, checker, driver, tmp_path):
    (tmp_path / JAVA_PATH).parent.mkdir(parents=True)
    (tmp_path / JAVA_PATH).write_text(java_text(**ODDITIES[name]))
    assert_agreement(tmp_path, checker, driver)
    project = driver.build(kit("enum"), {JAVA_PATH: java_text(**ODDITIES[name])})
    assert driver.check(project)[0] == (name != "static state")
    assert driver.awake() == 0


def test_pauses_cost_nothing(driver):
    assert driver.check(driver.build(kit("enum"), JAVA_PAUSES))[0] == 0


def test_both_forms_are_among_them():
    texts = [file.text for path in PROJECTS for file in read_hand_in(path).files]
    for use in (r"\bint \w+ = (Maze\.)?Direction\.", r"\bDirection\.values\(\)"):
        assert sum(bool(re.search(use, text)) for text in texts) >= 2
