"""What one maze does to the next, and how runs end."""

from contextlib import closing
from functools import partial

import pytest

from grader.config.limits import Limits
from grader.config.settings import Settings
from grader.exercises.maze.model.attempt import Verdict
from grader.exercises.maze.model.run import Ending
from grader.exercises.maze.referee.session import Session
from grader.exercises.maze.request import choose_explorer
from grader.runner.workbench import Workbench
from reference.grid import Grid
from tests.support.grading import (
    codes,
    grade,
    hand_in,
    maze_grader,
    sandbox_named,
    suite_of,
    verdicts,
)
from tests.support.sheet import (
    BOTH_LANGUAGES,
    HOOK,
    MAZES,
    RING,
    TEE,
    explorer,
    needs_jdk,
    python_text,
)

QUICK = Settings(limits=Limits(seconds=0.4, seconds_per_1000_cells=0))
PASSED = Verdict.PASSED
scored = partial(grade, diagnose=False)
# The loops are long, not endless, so that they stop even if no limit bites.
ON_RING = {
    "spins": ("for _ in range(10**9): pass", "for (long i = 0; i < 3e10; i++) state ^= i;"),
    "sleeps": (
        "__import__('time').sleep(30)",
        "try { Thread.sleep(30000); } catch (InterruptedException e) {}",
    ),
    "paces": (
        "for d in [1] + [3] * 10**6: maze.walk(d)",
        "for (int i = 0; i < 1e6; i++) maze.walk(way(i == 0 ? 1 : 3));",
    ),
    "paces and catches": (
        "for d in [1] + [3] * 10**6:\n"
        "        try: maze.walk(d)\n        except BaseException: pass",
        "for (int i = 0; i < 1e6; i++) "
        "try { maze.walk(way(i == 0 ? 1 : 3)); } catch (Throwable t) {}",
    ),
    "asks": (
        "for _ in range(10**7): maze.is_wall(0)",
        "for (int i = 0; i < 1e7; i++) maze.isWall(way(0));",
    ),
    "hits a wall": ("maze.walk(Direction.BACK)", "maze.walk(way(3));"),
    "raises": ("[][0]", "state = new int[0][0 + 0].length / 0;"),
    "returns nothing": ("return None", "return null;"),
    "exits": ("__import__('os')._exit(3)", "Runtime.getRuntime().halt(3);"),
    "fills memory": ("self.big = bytearray(900 << 20)", "state = new long[110 << 20].length;"),
}
ENDINGS = {
    "spins": Ending.CPU_TIME,
    "sleeps": Ending.WALL_TIME,
    "paces": Ending.STEP_BUDGET,
    "paces and catches": Ending.STEP_BUDGET,
    "asks": Ending.CALL_BUDGET,
    "hits a wall": Ending.ILLEGAL_STEP,
    "raises": Ending.RAISED,
    "returns nothing": Ending.NOT_A_STRING,
    "exits": Ending.EXITED,
    "fills memory": Ending.MEMORY,
}


@pytest.mark.parametrize("language", BOTH_LANGUAGES)
@pytest.mark.parametrize("behaviour", ON_RING)
@pytest.mark.sampled
def test_trouble_on_one_maze_costs_that_maze_only(language, behaviour):
    python, java = ON_RING[behaviour]
    before = {
        "python": f"if (maze.width(), maze.height()) == (7, 5):\n    {python}",
        "java": f"if (maze.width() == 7 && maze.height() == 5) {{ {java} }}",
    }
    graded = scored(explorer(language, before=before[language]), MAZES, settings=QUICK)
    attempts = graded.evidence["maze"].attempts
    assert [a.run.ending for a in attempts] == [
        Ending.RETURNED,
        ENDINGS[behaviour],
        Ending.RETURNED,
    ]
    assert graded.result.score == 66.67
    if ENDINGS[behaviour] is Ending.STEP_BUDGET:
        assert attempts[1].walks == 10 * RING.path_count + 100


@pytest.mark.parametrize("language", BOTH_LANGUAGES)
def test_pausing_for_ever_ends_at_the_time_limit(language):
    # Both loops end after 20 s, by a clock that pauses do not move.
    loop = {
        "python": "import time\nend = time.clock_gettime(time.CLOCK_MONOTONIC) + 20\n"
        "while time.clock_gettime(time.CLOCK_MONOTONIC) < end: time.sleep(1)",
        "java": "long end = new Date().getTime() + 20000;"
        "try { while (new Date().getTime() < end) Thread.sleep(1000); } catch (Exception e) {}",
    }
    graded = scored(explorer(language, before=loop[language]), [TEE], settings=QUICK)
    assert verdicts(graded) == [Verdict.TIME_LIMIT]


def test_short_waits_between_steps_add_up():
    dozer = explorer("python", step="__import__('select').select([], [], [], 0.15)")
    assert (
        scored(dozer, [RING], settings=QUICK).evidence["maze"].attempts[0].run.ending
        is Ending.WALL_TIME
    )


def test_after_three_time_limits_the_rest_is_not_run():
    spinner = explorer("python", before="for _ in range(10**9): pass")
    wide = Grid(("######", "#    #", "## ###", "######"))
    graded = scored(spinner, [*MAZES, wide], settings=QUICK)
    assert verdicts(graded) == [Verdict.TIME_LIMIT] * 3 + [Verdict.NOT_RUN]


@pytest.mark.parametrize("language", BOTH_LANGUAGES)
def test_printing_megabytes_costs_nothing(language):
    step = {"python": "print('x' * 300_000)", "java": 'System.out.println("x".repeat(300_000));'}
    graded = grade(explorer(language, step=step[language]), MAZES)
    run = graded.evidence["maze"].attempts[-1].run
    assert graded.result.score == 100
    assert not run.output_in_full and 8000 <= len(run.output) < 8100


@pytest.mark.parametrize("language", BOTH_LANGUAGES)
def test_a_caught_wall_hit_is_recorded_and_the_run_goes_on(language):
    before = {
        "python": "try: maze.walk(Direction.BACK)\nexcept ValueError: pass",
        "java": "try { maze.walk(way(3)); } catch (IllegalArgumentException e) {}",
    }
    attempt = grade(explorer(language, before=before[language]), [TEE]).evidence["maze"].attempts[0]
    assert (attempt.verdict, attempt.run.events[:1]) == (PASSED, b"0")
    assert attempt.run.first_wall_hit.function in ("explore_maze", "exploreMaze")


@pytest.mark.parametrize("language", BOTH_LANGUAGES)
def test_each_maze_meets_fresh_state_and_a_second_call_does_not(language):
    changes = {
        "python": {"before": "if hasattr(Explorer, 'used'): return ''\nExplorer.used = True"},
        "java": {"members": "static int calls;", "before": 'if (calls++ > 0) return "";'},
    }
    graded = grade(explorer(language, **changes[language]), MAZES)
    assert (graded.result.score, codes(graded)) == (100, ["leaked_state"])


CONSTANTS = {
    "static Maze m;": "m != null || (m = maze) == null",
    "static class In { static double d; }": "In.d++ > 0",
    "static final int[][] SEEN = {{0, -1}};": "SEEN[0][1]++ != -1",
    "static final int ONE = 3 - 2; static int left = ONE;": "left-- == 0",
    "enum Box { ONE; int n; }": "Box.ONE.n++ > 0",
    "enum Bag { A(1, 2); final int[] n; Bag(int... n) { this.n = n; } }": "Bag.A.n[1]++ != 2",
    "interface Has { Box[] ALL = {Box.ONE}; }": "Has.ALL[0] == null || (Has.ALL[0] = null) != null",
}


def classes_met(members, are_used):
    """How many Explorer classes three mazes meet. It fails on any state that has carried over."""
    note = "System.out.print(Explorer.class.hashCode());"
    before = "".join(f'if ({is_used}) return "";' for is_used in are_used) + note
    graded = scored(explorer("java", members=" ".join(members), before=before), MAZES)
    assert graded.result.score == 100
    return len({attempt.run.output for attempt in graded.evidence["maze"].attempts})


@needs_jdk
def test_static_fields_that_begin_as_constants_are_put_back_without_loading_anew():
    assert classes_met(CONSTANTS, CONSTANTS.values()) == 1


@needs_jdk
@pytest.mark.parametrize(
    ("members", "is_used"),
    [
        ("static final Set<Integer> SEEN = new HashSet<>();", "!SEEN.add(1)"),
        (
            "static int w; static class Late { static final int W = w; }",
            "(w = maze.width()) != Late.W",
        ),
        ("static int w, v; enum E { A; E() { v = w; } }", "(w = 5) < 0 || E.A == null || v != 5"),
        ("enum E { A { int n; int up() { return n++; } }; abstract int up(); }", "E.A.up() > 0"),
        (
            "interface I { E[] ALL = {E.A}; default void f() {} } enum E implements I { A }",
            "I.ALL[0] == null",
        ),
        (
            "boolean again() { class L { static Set<Integer> s; static { s = new HashSet<>(); } }"
            "return !L.s.add(1); }",
            "again()",
        ),
    ],
)
def test_no_other_kind_of_static_field_carries_over_to_the_next_maze(members, is_used):
    assert classes_met([members], [is_used]) == len(MAZES)


def test_marks_without_number_neither_fail_a_run_nor_fill_its_record():
    step = "for d in [min(filter(maze.is_wall, Direction))] * 20_000: maze.mark(d)"
    attempt = grade(explorer("python", step=step), [HOOK]).evidence["maze"].attempts[0]
    assert attempt.verdict is PASSED
    assert 50_000 < len(attempt.run.events) < 60_000


def test_memory_that_earlier_mazes_left_behind_is_not_held_against_a_later_one():
    leak = "import builtins; vars(builtins).setdefault('kept', []).append(bytearray(150 << 20))"
    assert grade(explorer("python", before=leak), MAZES).result.score == 100


def test_no_run_that_a_student_sees_follows_a_hidden_one_in_its_process():
    smuggler = """
        import builtins
        seen = vars(builtins).setdefault("seen", [])
        print(seen)
        seen.append((maze.width(), maze.height()))
        if maze.width() > 5: return "wrong"
    """
    secret = Grid(("#" * 37, "#" + " " * 35 + "#", "## " + "#" * 34, "#" * 37))
    with maze_grader(Settings(), suite_of([TEE], [secret, HOOK]), sandbox_named("auto")) as grader:
        evidence = grader.grade(explorer("python", before=smuggler)).evidence["maze"]
    assert "37" in evidence.attempts[-1].run.output
    assert "37" not in evidence.attempts[0].run.output
    assert "37" not in evidence.counter_example.attempt.run.output


@pytest.mark.parametrize(
    ("language", "choice"),
    [
        ("python", "__import__('random').randrange(65537)"),
        ("python", "__import__('random').Random().randrange(65537)"),
        ("python", "hash('text') % 65537"),
        pytest.param("java", "(int) (Math.random() * 65537)", marks=needs_jdk),
        pytest.param("java", "new Random( ).nextInt(65537)", marks=needs_jdk),
        pytest.param("java", "new Random(System.nanoTime()).nextInt(65537)", marks=needs_jdk),
        pytest.param(
            "java", 'Set.of("abcdefghij".split("")).toString().hashCode() & 0xffff', marks=needs_jdk
        ),
    ],
)
def test_random_choices_are_the_same_in_every_grading_and_whatever_ran_before(language, choice):
    step = {
        "python": f"self.state = {choice}; print(self.state)",
        "java": f"state = {choice}; System.out.println(state);",
    }
    alone, last = (grade(explorer(language, step=step[language]), g) for g in ([HOOK], MAZES))
    assert alone.evidence["maze"].attempts[0].run == last.evidence["maze"].attempts[-1].run
    assert codes(last) == []


@pytest.mark.parametrize(
    ("language", "before"),
    [
        ("python", "import random; random.SystemRandom()"),
        pytest.param("java", "java.util.concurrent.ThreadLocalRandom.current();", marks=needs_jdk),
    ],
)
def test_randomness_that_cannot_be_seeded_is_flagged(language, before):
    graded = grade(explorer(language, before=before), [TEE])
    assert (graded.result.score, codes(graded)) == (100, ["unseeded_random"])


def test_a_module_that_tries_itself_out_on_import_is_graded():
    tail = "\nfrom labyrinth import Examples\nprint(Explorer().explore_maze(Examples.example01()))"
    graded = grade(hand_in({"explorer.py": python_text() + tail}), MAZES)
    assert (graded.result.score, codes(graded)) == (100, ["unguarded_code"])


@pytest.mark.parametrize("language", BOTH_LANGUAGES)
def test_variants_share_a_process_that_no_scored_run_uses(language):
    says = {
        "python": "print(__import__('os').getpid(), {})",
        "java": 'System.out.println(ProcessHandle.current().pid() + " {}");',
    }
    first, second, third = (explorer(language, before=says[language].format(n)) for n in "123")
    broken = explorer(language, before="(").files
    with (
        closing(Workbench(Settings(), sandbox_named("auto"))) as bench,
        closing(Session(choose_explorer(first), suite_of([TEE]), bench)) as session,
    ):
        runs = [session.run_variant(variant.files, TEE) for variant in (second, third)]
        assert not session.build_variant(broken).runnable
        runs.append(session.run(TEE, hidden=False))
    pids, numbers = zip(*(run.output.split() for run in runs), strict=True)
    assert numbers == ("2", "3", "1")
    assert pids[0] == pids[1] != pids[2]


@needs_jdk
def test_a_variant_is_built_as_if_no_other_had_come_before():
    def version(members):
        return explorer("java", members=members, before="System.out.print(new In().f());")

    texts = [f"class In {{ int f() {{ return {value}; }} }}" for value in "12x3"]
    first, *variants = map(version, [*texts, "", "record In() { char f() { return '4'; } }"])
    with (
        closing(Workbench(Settings(), sandbox_named("auto"))) as bench,
        closing(Session(choose_explorer(first), suite_of([TEE]), bench)) as session,
    ):
        runs = [session.run_variant(variant.files, TEE) for variant in variants]
    assert [run and run.output for run in runs] == ["2", None, "3", None, "4"]
