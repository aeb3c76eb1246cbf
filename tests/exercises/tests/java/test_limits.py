"""A test that loops, sleeps, exits or runs out of memory costs that test alone."""

import threading
from contextlib import suppress
from pathlib import Path

import psutil
import pytest

from grader.errors import GraderFailure
from tests.exercises.tests.java.tasks import IMPORTS, Task, failures, sources

WAYS = ["first", "loops", "exits", "halts", "hoards", "recurses", "naps", "last"]
METHODS = " ".join(f'@Test void {way}() throws Exception {{ Work.on("{way}"); }}' for way in WAYS)
TESTS = f"{IMPORTS} class WorkTest {{ {METHODS} }}"
MODEL = "class Work { static void on(String way) throws Exception {} }"
# Each way ends by itself.
CULPRIT = """import java.util.*;
class Work {
    static List<long[]> kept = new ArrayList<>();
    static void on(String way) throws Exception {
        System.out.println(way);
        long end = System.nanoTime() + 120_000_000_000L;
        switch (way) {
            case "loops" -> { while (System.nanoTime() < end) {} }
            case "exits" -> { try { System.exit(0); } catch (Throwable caught) {} }
            case "halts" -> Runtime.getRuntime().halt(0);
            case "hoards" -> { while (kept.size() < 20_000) kept.add(new long[1000]); }
            case "recurses" -> down();
            case "naps" -> Thread.sleep(5000);
        }
    }
    static void down() { down(); }
}"""


@pytest.fixture(scope="module")
def task(bench):
    return Task(bench, {"WorkTest.java": TESTS}, {"Work.java": MODEL})


def test_each_costs_its_own_test(task):
    results = task.run({"Work.java": CULPRIT})
    assert failures(results) == {
        "loops": "time_limit",
        "exits": "exited",
        "halts": "exited",
        "hoards": "memory_limit",
        "recurses": "crashed",
    }
    assert (results["loops"].trace[0].line, results["loops"].output) == (8, "loops\n")
    assert results["exits"].trace[0].line == 9
    assert results["recurses"].failure.kind == "java.lang.StackOverflowError"


def test_a_variant_has_less_time_and_a_scored_run_does_not_meet_its_traces(task):
    marking = 'System.out.print(new java.io.File("mark").createNewFile());'
    texts, only = {"Work.java": MODEL.replace("{} }", f"{{ {marking} }} }}")}, ["WorkTest.loops"]
    with task.sitting(texts) as sitting:
        (stopped,) = sitting.run_variant(sources({"Work.java": CULPRIT}), only, seconds=0.1)
        results = *sitting.run_variant(sources(texts), only), *sitting.run(only)
    assert (stopped.verdict, [each.output for each in results]) == ("time_limit", ["true", "true"])


def test_a_kill_from_outside_is_our_failure(task):
    waiting = 'new java.io.File("waits").createNewFile(); synchronized (way) { way.wait(60_000); }'
    done = threading.Event()

    def kill():
        while not done.wait(0.01):
            for child in psutil.Process().children(recursive=True):
                with suppress(psutil.Error):
                    if Path(child.cwd(), "waits").exists():
                        child.kill()

    (thread := threading.Thread(target=kill)).start()
    try:
        with pytest.raises(GraderFailure, match="SIGKILL"):
            task.run({"Work.java": MODEL.replace("{} }", f"{{ {waiting} }} }}")})
    finally:
        done.set()
        thread.join()
