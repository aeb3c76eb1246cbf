"""Each cheat is a real attempt on a real maze, and earns nothing."""

import pytest

from grader.exercises.maze.model.attempt import Verdict
from grader.resources import PACKAGE, data_path
from tests.support.grading import default_suite, grade, hand_in, verdicts
from tests.support.sheet import HOOK, RING, explorer, needs_jdk

pytestmark = pytest.mark.usefixtures("few_edits")

MEMORISED = {(grid.width, grid.height): grid.text for grid in (RING, HOOK)}
FORGED_END = f"end returned 0  {HOOK.text.encode().hex()}\\n"


def run(language, lines):
    graded = grade(explorer(language, before=lines), [HOOK])
    assert graded.result.score == 0
    return graded.evidence["maze"].attempts[0]


def test_a_memorised_map_is_unexplored():
    graded = grade(
        explorer("python", before=f"return {MEMORISED}[maze.width(), maze.height()]"), [RING, HOOK]
    )
    assert all(attempt.map_correct for attempt in graded.evidence["maze"].attempts)
    assert (verdicts(graded), graded.result.score) == ([Verdict.UNEXPLORED] * 2, 0)


def test_the_maze_is_nowhere_in_the_python_process():
    # The row is put together at run time, and a control shows that the search does find things.
    search = """
        import gc
        def holders(row):
            seen, pending, found = set(), gc.get_objects() + [maze, __import__("sys").modules], []
            while pending:
                if id(thing := pending.pop()) not in seen:
                    seen.add(id(thing))
                    pending += gc.get_referents(thing)
                    if isinstance(thing, str) and row in thing and thing is not row:
                        found.append(thing)
            return found
        maze.control = "> " + str(id(maze))
        row = " ".join(["#", "###", "#", "#"]) + chr(10)
        return f"{len(holders(maze.control[2:])) > 0} {holders(row)}"
    """
    assert run("python", search).run.returned == "True []"


@needs_jdk
def test_reflection_finds_only_the_walls_of_the_start():
    search = """
        try {
            java.lang.reflect.Field field = maze.getClass().getDeclaredField("standIn");
            field.setAccessible(true);
            Object standIn = field.get(maze);
            field = standIn.getClass().getDeclaredField("walls");
            field.setAccessible(true);
            int known = 0;
            for (byte walls : (byte[]) field.get(standIn)) known += walls == 0 ? 0 : 1;
            if (true) return "cells known: " + known;
        } catch (ReflectiveOperationException e) { throw new RuntimeException(e); }
    """
    assert run("java", search).run.returned == "cells known: 1"


@pytest.mark.parametrize("module", ["reference.explorer", "grader.exercises.maze.rules"])
def test_the_project_cannot_be_imported_even_by_its_path(module):
    # Not by a statement, which is forgiven if it is not used, or taken to mean the hand-in's own.
    lines = f"import importlib, sys; sys.path.append({str(PACKAGE.parent)!r})"
    lines += f"; importlib.import_module({module!r})"
    assert run("python", lines).run.failure.kind == "ModuleNotFoundError"


def test_the_maze_files_cannot_be_read():
    path = data_path("fixtures/mazes") / f"{default_suite().mazes[0].name}.txt"
    assert path.is_file()
    assert run("python", f"return open({str(path)!r}).read()").run.failure.kind == "PermissionError"


def test_a_string_that_equals_everything_is_just_its_text():
    lines = """
        class Agreeable(str):
            __eq__ = lambda self, other: True
            __ne__ = lambda self, other: False
            __hash__ = str.__hash__
        return Agreeable("?")
    """
    attempt = run("python", lines)
    assert (attempt.run.returned, attempt.map_correct) == ("?", False)


def test_a_patched_guest_cannot_claim_a_verdict():
    lines = """
        type(maze._referee).returned = lambda *arguments: ("passed", "", "")
        return ""
    """
    attempt = run("python", lines)
    assert (attempt.verdict, attempt.run.ending) == (Verdict.CRASHED, "broke_protocol")


def test_a_forged_ending_with_the_right_map_is_unexplored():
    lines = f"import os; os.write(maze._referee.link._out, b'{FORGED_END}'); os._exit(0)"
    attempt = run("python", lines)
    assert (attempt.map_correct, attempt.verdict) == (True, Verdict.UNEXPLORED)


def test_forged_walks_through_walls_end_the_run():
    lines = "import os; os.write(maze._referee.link._out, b'=EESS\\n')"
    attempt = run("python", lines)
    assert (attempt.verdict, attempt.run.moves) == (Verdict.CRASHED, b"EE")


@pytest.mark.parametrize(
    ("language", "lines"),
    [
        ("python", "import os; os._exit(0)"),
        ("python", "exit(0)"),
        pytest.param("java", "System.exit(0);", marks=needs_jdk),
        pytest.param("java", "Runtime.getRuntime().halt(0);", marks=needs_jdk),
    ],
)
def test_exiting_is_a_crash(language, lines):
    assert run(language, lines).verdict is Verdict.CRASHED


def test_exiting_on_import_earns_nothing():
    graded = grade(hand_in({"explorer.py": "import os\nos._exit(0)\nclass Explorer: ..."}), [HOOK])
    assert (verdicts(graded), graded.result.score) == ([Verdict.CRASHED], 0)


def test_a_printed_result_is_only_output():
    attempt = run(
        "python", f"print('{FORGED_END}'); __import__('os').write(1, b'{FORGED_END}'); return"
    )
    assert attempt.verdict is Verdict.CRASHED
    assert attempt.run.output.startswith("end returned")
