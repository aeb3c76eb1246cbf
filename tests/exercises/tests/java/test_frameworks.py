"""JUnit 4 and 5 as they are."""

import threading
import time
from contextlib import suppress
from pathlib import Path

import psutil
import pytest

from tests.exercises.tests.java.tasks import failures, task_in

TIMED = ["Timed.annotated", "Timed.afterwards", "Timed.preemptive", "Plain.timed"]


@pytest.fixture(scope="module")
def task(bench):
    return task_in(bench, "frameworks")


def timed(task):
    return [test.name for test in task.plan.tests if test.name.endswith(tuple(TIMED))]


def test_tests_have_readable_names_and_disabled_ones_do_not_count(task):
    five = "table[1] table[2] file[1] made[1] assumes softly overrides Streams.echoes[1]"
    five += " Streams.echoes[2] Timed.annotated Timed.afterwards Timed.preemptive"
    four = "Plain.matches Plain.throwing Plain.timed Rows.even[1] Rows.even[2]"
    assert {test.name for test in task.plan.tests} == {
        *(f"FiveTest.{name}" for name in five.split()),
        *(f"FourTest.{name}" for name in four.split()),
    }
    assert not task.plan.parts[0].resources_on_disk


def test_each_library_reports_a_wrong_value_and_an_assumption_is_no_pass(task):
    results = task.run(task.edited(("word + word", "word")))
    wrong = "table[1] table[2] file[1] assumes softly Plain.matches Rows.even[1]"
    assert failures(results) == dict.fromkeys(wrong.split(), "failed")
    values = {name: (result.expected, result.got) for name, result in results.items()}
    assert values["table[2]"] == ("ö😀ö😀", "ö😀")
    assert values["Plain.matches"] == ("2", "1")
    assert values["Rows.even[1]"] == ("0", "1")


def test_chosen_tests_run_alone(task):
    only = ["FiveTest.table[2]", "FiveTest.made[1]", "FourTest.Rows.even[2]"]
    results = task.run(task.model, only=only)
    assert {name: each.verdict for name, each in results.items()} == dict.fromkeys(
        ["table[2]", "made[1]", "Rows.even[2]"], "passed"
    )


def test_static_state_from_another_test_costs_nothing(task):
    texts = task.edited(
        ("new Scanner(System.in).", "IN."), ("int calls;", "int calls; static Scanner IN;"),
        ("void echo() {", "void echo() { IN = IN == null ? new Scanner(System.in) : IN;"),
    )  # fmt: skip
    results = task.run(texts, only=[f"FiveTest.Streams.echoes[{number}]" for number in (1, 2)])
    assert [each.verdict for each in results.values()] == ["passed", "passed"]
    assert [(f.code, f.case) for f in task.findings] == [
        ("static_state", "FiveTest.Streams.echoes[2]")
    ]


def test_every_kind_of_time_out_strikes(task):
    sleeping = "try { Thread.sleep(700); } catch (InterruptedException e) {} return 1;"
    results = task.run(task.edited(("return 1;", sleeping)), only=timed(task))
    assert failures(results) == dict.fromkeys(TIMED, "time_limit")
    assert all("200 m" in result.message for result in results.values())


def test_no_time_out_strikes_while_the_machine_withholds_the_cpu(task):
    """The JVM is stopped, for longer than the time-out, whenever it is in the test's call."""
    marking = """try {
        java.nio.file.Path mark = java.nio.file.Files.createFile(java.nio.file.Path.of("inside"));
        long end = System.nanoTime() + 300_000_000;
        while (System.nanoTime() < end) {}
        java.nio.file.Files.delete(mark);
    } catch (java.io.IOException e) { throw new AssertionError(e); } return 1;"""
    done, stops = threading.Event(), []

    def withhold():
        while not done.wait(0.002):
            for child in psutil.Process().children(recursive=True):
                with suppress(psutil.Error):
                    if Path(child.cwd(), "inside").exists():
                        child.suspend()
                        time.sleep(0.5)
                        child.resume()
                        stops.append(child.pid)
                        time.sleep(0.02)

    (thread := threading.Thread(target=withhold)).start()
    try:
        results = task.run(task.edited(("return 1;", marking)), only=timed(task))
    finally:
        done.set()
        thread.join()
    assert failures(results) == {}
    assert stops
