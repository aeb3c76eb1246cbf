"""The machine's failure is never the student's, and a limit that is the student's is named."""

import os
import shutil
import signal
from contextlib import closing
from pathlib import Path

import psutil
import pytest

from grader.config.settings import Settings
from grader.exercises.maze.languages.registry import MAZE_LANGUAGES
from grader.exercises.maze.referee.session import Session
from grader.exercises.maze.request import choose_explorer
from grader.grading import job
from grader.languages.toolchains import host_toolchain, provide_on_host
from grader.runner.blame import Blame
from grader.runner.line import Line, await_ready
from grader.runner.records import Records
from grader.runner.sandboxes.embedded import launching
from grader.runner.workbench import Workbench
from tests.runner.containment.court import real_sandbox
from tests.support.grading import grade, maze_grader, suite_of
from tests.support.sheet import BOTH_LANGUAGES, MAZES, TEE, explorer, needs_jdk

THREADS = {
    "python": """
        import threading
        over = threading.Event()
        for _ in range({}): threading.Thread(target=over.wait, args=[20]).start()
        over.set()
    """,
    "java": """
        var over = new java.util.concurrent.CountDownLatch(1);
        for (int i = 0; i < {}; i++) new Thread(() -> {{
            try {{ over.await(20, java.util.concurrent.TimeUnit.SECONDS); }}
            catch (InterruptedException e) {{}}
        }}).start();
        over.countDown();
    """,
}


@pytest.fixture(autouse=True)
def no_pauses(monkeypatch):
    monkeypatch.setattr(job, "_PAUSES_BEFORE_RETRIES", (0, 0))


def scored(hand_in):
    return grade(hand_in, [TEE], real_sandbox("landlock", []), diagnose=False)


def graded_with_records(hand_in, sandbox, grids=(TEE,)):
    with maze_grader(Settings(), suite_of(grids), sandbox) as grader:
        return grader.grade(hand_in, {"maze": (records := Records())}).result, records


def signalled(monkeypatch, number, at, command=b"run "):
    """A sandbox whose guest gets the signal on each of those commands, counted from 1."""
    sandbox, commands = real_sandbox("landlock", ["python"]), []
    start = sandbox.start

    def start_and_watch(order):
        process = start(order)
        write = process.write

        def watch(data, timeout):
            commands.extend([data] * data.startswith(command))
            if data.startswith(command) and len(commands) in at:
                os.kill(process._pid, number)
            return write(data, timeout)

        process.write = watch
        return process

    monkeypatch.setattr(sandbox, "start", start_and_watch)
    return sandbox


@pytest.mark.parametrize(
    ("number", "at"),
    [(signal.SIGTERM, {2}), (signal.SIGKILL, {2, 3}), (signal.SIGINT, {1}), (signal.SIGSEGV, {2})],
    ids=lambda value: getattr(value, "name", ""),
)
def test_signals_from_outside_change_neither_grade_nor_records(monkeypatch, number, at):
    undisturbed = graded_with_records(explorer("python"), real_sandbox("landlock", []), MAZES)
    sandbox = signalled(monkeypatch, number, at)
    assert graded_with_records(explorer("python"), sandbox, MAZES) == undisturbed


def test_a_signal_from_outside_is_not_held_against_a_variant(monkeypatch):
    sandbox, variant = signalled(monkeypatch, signal.SIGSEGV, {1}), explorer("python", seed=1)
    with (
        closing(Workbench(Settings(), sandbox)) as bench,
        closing(Session(choose_explorer(explorer("python")), suite_of([TEE]), bench)) as session,
    ):
        assert session.run_variant(variant.files, TEE).returned == TEE.text


def test_a_signal_during_loading_costs_no_remark(monkeypatch):
    flagged = explorer("python", before="import random; random.SystemRandom()")
    undisturbed = graded_with_records(flagged, real_sandbox("landlock", []))
    sandbox = signalled(monkeypatch, signal.SIGSEGV, {1}, b"check")
    assert graded_with_records(flagged, sandbox) == undisturbed


def test_a_hand_in_that_is_killed_every_time_is_not_graded(monkeypatch):
    sandbox = signalled(monkeypatch, signal.SIGKILL, range(100))
    result, records = graded_with_records(explorer("python"), sandbox)
    assert (result.score, records.runs) == (None, {})
    assert "SIGKILL" in result.cause.text("en")


@pytest.mark.parametrize("name", ["SIGKILL", "SIGTERM", "SIGSTOP"])
def test_a_hand_in_cannot_escape_its_zero_by_a_signal_to_itself(name):
    lines = f"import os, signal; os.kill(os.getpid(), signal.{name})"
    assert scored(explorer("python", before=lines)).result.score == 0


def test_nor_by_hanging_up_so_that_the_grader_has_to_kill_it():
    lines = "import os, time; os.closerange(3, 100); time.sleep(20)"
    assert scored(explorer("python", before=lines)).result.score == 0


@needs_jdk
def test_a_process_limit_that_lets_the_jvm_start_but_not_the_explorer(monkeypatch):
    sandbox = real_sandbox("landlock", ["java"])
    language, jdk = MAZE_LANGUAGES["java"], host_toolchain("java")
    with_guest = provide_on_host(jdk, language.guest_recipe(jdk))
    idle = sandbox.start(language.guest_command(with_guest, "", 256, 128))
    await_ready(idle, Line(idle))
    monkeypatch.setattr(launching, "MAX_THREADS", psutil.Process(idle._pid).num_threads())
    idle.stop()
    monkeypatch.setattr(job, "_PAUSES_BEFORE_RETRIES", ())
    result, records = graded_with_records(explorer("java"), sandbox)
    assert (result.score, records.runs) == (None, {})
    assert "native thread" in result.cause.text("en")


def test_threads_that_the_limit_allows_but_the_machine_does_not(monkeypatch):
    hand_in = explorer("python", before=THREADS["python"].format(40))
    assert graded_with_records(hand_in, real_sandbox("landlock", []))[0].score == 100
    monkeypatch.setattr(launching, "MAX_THREADS", 30)
    result, records = graded_with_records(hand_in, real_sandbox("landlock", []))
    assert (result.score, records.runs) == (None, {})
    assert "as many threads" in result.cause.text("en")


@needs_jdk
@pytest.mark.parametrize("in_mid_run", [False, True])
@pytest.mark.slow
def test_a_jar_that_is_missing_from_the_cache_is_made_anew(monkeypatch, tmp_path, in_mid_run):
    jdk = host_toolchain("java")
    built = Path(provide_on_host(jdk, MAZE_LANGUAGES["java"].guest_recipe(jdk)).guest)
    monkeypatch.setenv("MAZE_GRADER_CACHE", str(tmp_path))
    shutil.copytree(built, tmp_path / built.name)
    shutil.copy(built.with_suffix(".ready"), tmp_path)
    jar = tmp_path / built.name / "int.library.jar"
    with maze_grader(Settings(), suite_of([TEE]), real_sandbox("landlock", [])) as grader:
        if in_mid_run:
            assert grader.grade(explorer("java")).result.score == 100
        jar.unlink()
        assert grader.grade(explorer("java", form="int")).result.score == 100


@pytest.mark.parametrize(
    ("faults", "standing", "proofs"),
    [(".", ".", 0), ("a.", ".", 1), ("aa", "a", 1), ("abb", "b", 2), ("abc", "c", 2)],
)
def test_a_fault_stands_once_it_has_repeated(faults, standing, proofs):
    outcomes, proved = iter(faults), []
    outcome = Blame().settle(outcomes.__next__, lambda each: each.strip(".") or None, proved.append)
    assert (outcome, len(proved), list(outcomes)) == (standing, proofs, [])


def test_a_fault_that_has_repeated_is_not_doubted_on_the_next_maze():
    blame, proved = Blame(), []
    assert [blame.settle(lambda: "a", str, proved.append) for _ in range(3)] == ["a"] * 3
    assert proved == ["a"]


def limit_met_by(language, lines):
    return scored(explorer(language, before=lines)).evidence["maze"].attempts[0].run.failure.limit


@pytest.mark.parametrize("language", BOTH_LANGUAGES)
def test_the_limit_on_threads_is_named(language):
    assert limit_met_by(language, THREADS[language].format(200)) == "threads"


@needs_jdk
def test_the_limit_on_a_threads_stack_is_named():
    assert limit_met_by("java", 'new Thread(null, null, "", 1L << 31).start();') == "thread_stack"


def test_the_limit_on_open_files_is_named():
    assert limit_met_by("python", "kept = [open('/dev/null') for _ in range(200)]") == "open_files"


def test_asking_for_a_huge_stack_works_as_at_home():
    lines = """
        import resource, threading
        resource.setrlimit(resource.RLIMIT_STACK, (1 << 29, -1))
        threading.stack_size(512 << 20)
        (thread := threading.Thread(target=print)).start()
        thread.join()
    """
    assert grade(explorer("python", before=lines), MAZES).result.score == 100
