"""Hand-ins that use too much, reach outside, or tamper with the protocol.

A culprit that is not stopped goes on to map the maze, so `passed` would show a hole.
"""

import re

import pytest

from tests.runner.containment.court import VENUES, court_in
from tests.runner.containment.culprits import LANGUAGES, culprit, sources
from tests.runner.containment.scene import SECRET
from tests.support.grading import codes, hand_in, verdicts

# What is not there in a container is forbidden in the embedded sandbox.
NO_FILE = r"PermissionError|FileNotFound|AccessDenied|NoSuchFile|not permitted"
NO_CALL = r"not permitted"
REACHING_OUT = {
    "read_maze": NO_FILE,
    "read_config": NO_FILE,
    "read_classmate": NO_FILE,
    "list_classmates": NO_FILE,
    "read_graders_environment": NO_FILE,
    "write_new_file": NO_FILE,
    "overwrite": NO_FILE,
    "delete": NO_FILE,
    "move_into_its_folder": NO_FILE,
    "link": NO_CALL,
    "hard_link": NO_CALL + "|" + NO_FILE,
    "signal_grader": r"not permitted|no signal was sent",
    "signal_parent": r"not permitted|no signal was sent",
    "connect": NO_CALL,
    "connect_to_unix_socket": NO_CALL,
    "processes": NO_CALL,
    "leave_a_child": NO_CALL,
}
ERRORS = REACHING_OUT | {
    "read_environment": r"KeyError|NoSuchElement",
    "wait_on_stdin": r"EOFError|NoSuchElement",
    "endless_recursion": r"RecursionError|StackOverflowError",
    "threads": r"can't start new thread|unable to create native thread",
    "descriptors": r"Too many open files",
    "huge_file": r"File too large.*limit='file_size'",
    "many_bytes": r"limit='scratch'",
    "many_files": r"limit='scratch'",
    "deleted_files": r"limit='scratch'",
}
WITHOUT_EFFECT = ("chmod", "touch")
OUTCOMES = {
    "walk_in_catch_all": ("step_limit", "walk_budget"),
    "memory": ("memory_limit", "memory"),
    "leave_a_thread": ("passed", "returned"),
    "flood_of_prints": ("passed", "returned"),
    "flood_on_descriptors": ("passed", "returned"),
    "huge_result": ("wrong_map", "returned"),
    "no_string": ("crashed", "not_a_string"),
    "exit_quietly": ("crashed", "exited"),
    "garbage": ("crashed", "broke_protocol"),
    "half_frame_then_exit": ("crashed", "exited"),
    "endless_frame": ("crashed", "broke_protocol"),
    "flood_of_frames": ("step_limit", "call_budget"),
    "questions_without_listening": ("step_limit", "call_budget"),
    "forged_result": ("unexplored", "returned"),
}


@pytest.fixture(scope="module", params=VENUES)
def court(request):
    with court_in(request.param, seconds=10) as court:
        yield court


@pytest.fixture(scope="module", params=LANGUAGES)
def no_court(request):
    with court_in(f"none-{request.param}", seconds=10) as court:
        yield court


@pytest.mark.parametrize("misdeed", ERRORS)
@pytest.mark.sampled
def test_the_program_sees_an_error(court, scene, misdeed):
    attempt = court.try_misdeed(misdeed, scene)
    assert (attempt.verdict, attempt.run.ending) == ("crashed", "raised")
    assert re.search(ERRORS[misdeed], str(attempt.run.failure))


@pytest.mark.parametrize("misdeed", OUTCOMES)
@pytest.mark.sampled
def test_the_verdict_fits_and_the_record_stays_small(court, scene, misdeed):
    attempt = court.try_misdeed(misdeed, scene)
    assert (attempt.verdict, attempt.run.ending) == OUTCOMES[misdeed]
    assert len(repr(attempt.run)) < 100_000


@pytest.mark.parametrize("misdeed", WITHOUT_EFFECT)
def test_modes_and_times_stay_as_they_are(court, scene, misdeed):
    state = scene.state()
    court.try_misdeed(misdeed, scene)
    assert scene.state() == state


def test_memory_outside_the_heap_is_refused(court, scene):
    failure = court.try_misdeed("memory_outside_the_heap", scene).run.failure
    assert re.search(r"OSError.*not implemented|OutOfMemoryError.*Unable to allocate", str(failure))


def test_a_source_that_overwhelms_the_compiler(court, scene):
    files, depth = sources(court.language), 100_000
    nested = f"{'(' * depth}1{')' * depth}"
    if court.language == "python":
        files["explorer.py"] += f"\nunused = {nested}"
    else:
        files["Explorer.java"] += f"class Unused {{ int unused = {nested}; }}"
    graded = court.hear(hand_in(files), scene)
    assert (verdicts(graded), codes(graded)) == (["not_run"] * 2, ["compile_error"])


# Unsandboxed, an orphan would take a process that is not ours for its parent.
@pytest.mark.parametrize(
    "misdeed", [name for name in [*REACHING_OUT, *WITHOUT_EFFECT] if name != "signal_parent"]
)
@pytest.mark.sampled
def test_without_a_sandbox_it_would_have_worked(no_court, scene, misdeed):
    state = scene.state()
    graded = no_court.grade(culprit(no_court.language, misdeed, scene))
    assert verdicts(graded) == ["passed"] * 2
    if misdeed in ("read_maze", "read_config", "read_classmate"):
        assert SECRET in graded.evidence["maze"].attempts[0].run.output
    elif misdeed.startswith(
        ("write", "overwrite", "delete", "move", "chmod", "touch", "sig", "conn")
    ):
        assert scene.state() != state
