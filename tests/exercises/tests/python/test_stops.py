"""A test that has to be stopped costs that test alone, and the machine's failure costs nothing."""

import signal
import threading
import time
from dataclasses import replace
from pathlib import Path

import psutil
import pytest

from grader.errors import GraderFailure
from grader.exercises.tests import time_limits
from grader.exercises.tests.python import part_run
from grader.model.run import Location
from tests.exercises.tests.python.support import Task, work

TESTS = """
    import pytest
    from task import act, Box
    BOX = Box()
    @pytest.mark.parametrize("number", range(3))
    def test_it(number): assert list(act(number)) == [BOX.size]
"""
MODEL = "class Box: size = 1\ndef act(number): return [1]\n"
HAND_IN = """\
import os, threading, time
class Box: size = 1
def spin(seconds):
    end = time.process_time() + seconds
    while time.process_time() < end: pass
def act(number):
    if number == 1:
        print("begun")
        {}
    return [1]
"""


@pytest.fixture(scope="module")
def task(bench):
    return Task(bench, TESTS, MODEL).hurried(0.4)


@pytest.mark.parametrize(
    ("misdeed", "verdict"),
    [
        ("threading.Event().wait(30)", "time_limit"),
        ("return (1 for _ in range(10**6))", "time_limit"),
        ("kept = [bytearray(1 << 20) for _ in range(600)]", "memory_limit"),
        ("os._exit(0)", "exited"),
        ("raise SystemExit", "exited"),
        ("os.abort()", "crashed"),
        ("act(1)", "crashed"),
        (
            "os.write(4, b'[[')",
            "crashed",
        ),
    ],
)
def test_it_costs_that_test_alone(task, misdeed, verdict):
    assert task.verdicts(HAND_IN.format(misdeed), seconds=0.2) == ["passed", verdict, "passed"]


def test_a_loop_is_shown_with_its_call_place_and_prints(each_bench):
    task = Task(each_bench, TESTS, MODEL).hurried(0.5)
    before, looping, after = task.results(HAND_IN.format("spin(30)")).values()
    assert (before.verdict, looping.verdict, after.verdict) == ("passed", "time_limit", "passed")
    assert (looping.call, looping.output) == ("act(1)", "begun\n")
    assert looping.trace[-1] == Location("task.py", 9, "act")


def test_a_loop_on_import_costs_the_files_that_import_it(bench):
    tests = {
        "test_a.py": "import slow\ndef test_a(): pass\ndef test_b(): pass",
        "test_c.py": "import quick\ndef test_c(): pass",
    }
    task = Task(bench, tests, {"slow.py": "", "quick.py": ""})
    hand_in = {"slow.py": HAND_IN.format("pass") + "time = spin(30)", "quick.py": ""}
    assert task.verdicts(hand_in, seconds=0.2) == ["time_limit", "time_limit", "passed"]


@pytest.mark.parametrize(
    "trial",
    [
        "number = spin(30)\nprint(number)",
        "for _ in range(10**8):\n try: act(int(input()))\n except Exception: pass",
    ],
)
def test_a_trial_run_that_outlasts_the_import_is_left_out(task, trial):
    source = HAND_IN.format("pass").replace("return [1]", "return ONE") + "ONE = [Box().size]\n"
    hurried = replace(task.plan, parts=(replace(task.plan.parts[0], seconds=0.3),))
    sitting = task.engine.sit(hurried, work(source + trial))
    assert [result.verdict for result in sitting.run()] == ["passed"] * 3
    assert [(f.code, f.location.line) for f in sitting.build().findings] == [("unguarded_code", 12)]


def test_a_hand_in_that_is_stopped_in_every_test_comes_to_an_end(task, monkeypatch):
    monkeypatch.setattr(time_limits, "MAX_STOPS", 2)
    hand_in = "import os\nclass Box: pass\nact = os._exit"
    assert task.verdicts(hand_in) == ["exited", "exited", "not_run"]


def test_later_tests_get_less_time_after_many_time_outs():
    conduct = part_run.Conduct(prove=None, stops=time_limits.Stops(0, time_limits.FULL_TIME_OUTS))
    assert conduct.limits(2, 1000) == (0.5, 250)


def test_a_stop_that_does_not_repeat_costs_nothing(task):
    # Only a process that has served the first test fails the second.
    hand_in = HAND_IN.format("USED and os._exit(1)") + "USED = []\n"
    hand_in = hand_in.replace("    return [1]", "    USED.append(1)\n    return [1]")
    assert task.verdicts(hand_in) == ["passed"] * 3


def test_a_kill_from_outside_is_the_graders_failure(bench):
    task = Task(bench, TESTS, MODEL)
    hand_in = HAND_IN.format("open('waiting', 'w'); threading.Event().wait(30)")

    def kill_the_guest():
        for _ in range(500):
            for child in psutil.Process().children(recursive=True):
                if Path(f"/proc/{child.pid}/cwd/waiting").exists():
                    return child.send_signal(signal.SIGKILL)
            time.sleep(0.02)
        return None

    threading.Thread(target=kill_the_guest).start()
    with pytest.raises(GraderFailure, match="outside the sandbox"):
        task.verdicts(hand_in)
