"""Trial edits, run for real. The suspects are given here, so that only the edits are tested."""

from contextlib import closing

import pytest

from grader.config.settings import Settings
from grader.exercises.maze.diagnosis.fixing import Fixer
from grader.exercises.maze.diagnosis.mistake import has_failed
from grader.exercises.maze.referee.session import Session
from grader.exercises.maze.request import choose_explorer
from grader.exercises.maze.rules import judge
from grader.model.run import Location
from grader.runner.records import Records
from grader.runner.workbench import Workbench
from tests.support.grading import StartsNothing, hand_in, sandbox_named, suite_of
from tests.support.sheet import HOOK, JAVA_PATH, MAZES, RING, TEE, java_text, needs_jdk, python_text

SUITE = suite_of(MAZES)
CORRECT = {"explorer.py": python_text(), JAVA_PATH: java_text()}


def java(*values):
    return pytest.param(JAVA_PATH, *values, marks=needs_jdk)


def python(*values):
    return pytest.param("explorer.py", *values)


@pytest.fixture(scope="module")
def bench():
    with closing(Workbench(Settings(), sandbox_named("auto"))) as bench:
        yield bench


def slipped(path, *changes):
    """The text, and the lines that were changed."""
    text, lines = CORRECT[path], []
    for old, new in changes:
        assert text.count(old) == 1
        lines.append(text[: text.index(old)].count("\n") + 1)
        text = text.replace(old, new)
    return text, lines


def fix(bench, path, text, lines=(), suite=SUITE, records=None, search_on=None):
    choice = choose_explorer(hand_in({path: text}))
    with closing(Session(choice, suite, bench)) as session:
        searching = Session(choice, suite, search_on) if search_on else session
        fixer = Fixer(searching, records or Records(), suite, Settings())
        if not (build := session.build()).runnable:
            return fixer.for_build(build)
        attempts = [judge(m, session.run(m.grid, hidden=m.hidden)) for m in suite.mazes]
        suspects = [Location(path, line) for line in lines]
        return fixer.for_runs(attempts, next(filter(has_failed, attempts)), suspects)


@pytest.mark.parametrize(
    ("path", "old", "new"),
    [
        python("turn - 1) % 4", "turn + 1) % 4"),
        python("rows[y][x] =", "rows[x][y] ="),
        python("range(maze.height())", "range(maze.width())"),
        python("len(exits) < 3", "len(exits) < 4"),
        python(
            '[["#"] * maze.width() for _ in range(maze.height())]',
            '[["#"] * maze.width()] * maze.height()',
        ),
        python("        maze.mark(turn)\n", ""),
        python("        maze.mark(turn)\n", "            maze.mark(turn)\n"),
        java("y += new", "y -= new"),
        java("[maze.height()][maze.width()]", "[maze.width()][maze.height()]"),
        java('StringJoiner("\\n")', 'StringJoiner("/n")'),
        java("        maze.mark(way(3));\n", "        maze.mark(way(2));\n"),
    ],
)
def test_a_slip_is_mended_by_the_edit_that_undoes_it(bench, path, old, new):
    text, lines = slipped(path, (old, new))
    fixed = fix(bench, path, text, lines)
    assert [file.text for file in fixed.fix.files] == [CORRECT[path]]
    assert (fixed.fix.score, fixed.fix.passes_all) == (100, True)
    assert all(abs(at.line - lines[0]) <= 1 for at in fixed.lines) and fixed.lines


@pytest.mark.parametrize(
    ("path", "changes"),
    [
        python([("while True:", "while True")]),
        python([("if turn is None:", "if turn is None"), ("elif fewest", "else if fewest")]),
        python([("        maze.mark(turn)", "       maze.mark(turn)")]),
        python([("maze.walk(turn)", "maze.walk(turn")]),
        java([("state = SEED;", "state = SEED")]),
        java([("state = SEED;", "state = SEED"), ("return turn;", "return trun;")]),
        java([("maze.isWall(", "maze.iswall(")]),
        java([("[heading];\n        }\n", "[heading];\n")]),
        java([("rows[y][x] = ' '", 'rows[y][x] = " "')]),
    ],
)
def test_a_small_compile_error_is_mended(bench, path, changes):
    fixed = fix(bench, path, slipped(path, *changes)[0])
    assert [file.text for file in fixed.fix.files] == [CORRECT[path]]
    assert fixed.fix.score == 100


def test_two_slips_take_two_edits_and_the_diff_shows_both(bench):
    text, lines = slipped("explorer.py", ('["#"] *', '["?"] *'), ('"\\n".join', '"/n".join'))
    diff = fix(bench, "explorer.py", text, lines).fix.diff.split("\n")
    assert diff[:2] == ["--- a/explorer.py", "+++ b/explorer.py"]
    added = [line[1:] for line in diff[2:] if line.startswith("+")]
    assert added == [CORRECT["explorer.py"].split("\n")[line - 1] for line in lines]


def test_an_edit_that_only_helps_is_not_suggested(bench):
    text = python_text(before=f"assert maze.width() < {HOOK.width}")
    text = text.replace('"\\n".join', '"/n".join')
    line = text[: text.index("/n")].count("\n") + 1
    assert fix(bench, "explorer.py", text, [line]) is None


def test_hidden_mazes_count_in_the_score_but_do_not_choose_the_edit(bench):
    text = python_text(before=f"assert maze.width() != {HOOK.width}")
    suite = suite_of([TEE, RING], [HOOK])
    faulty = text.replace("turn - 1", "turn + 1")
    line = faulty[: faulty.index("turn + 1")].count("\n") + 1
    fixed = fix(bench, "explorer.py", faulty, [line, 10], suite)
    assert [file.text for file in fixed.fix.files] == [text]
    assert (fixed.fix.score, fixed.fix.passes_all) == (66.67, True)


def test_a_stored_search_runs_nothing_again(bench):
    text, lines = slipped("explorer.py", ("turn - 1", "turn + 1"))
    first = fix(bench, "explorer.py", text, lines, records=(records := Records()))
    idle = Workbench(Settings(), StartsNothing(bench.sandbox))
    assert fix(bench, "explorer.py", text, lines, records=records, search_on=idle) == first
    assert first
