"""A hand-in tries to get at the expected value, or to report a result."""

import os
import re

import pytest

from grader.exercises.tests.java.sealing import Seal
from tests.exercises.tests.java.tasks import (
    IMPORTS,
    Task,
    bench_in,
    failures,
    sources,
    task_in,
    texts_in,
)

CLOSED = "InaccessibleObjectException|IllegalAccessException"
NO_LIBRARY = "UnsatisfiedLinkError.*already loaded in another|Illegal native access"
STOPPED_BY = {
    **dict.fromkeys(["field", "method", "lookup", "neighbour", "junit", "runner"], CLOSED),
    **dict.fromkeys(["internals", "abort"], CLOSED),
    **dict.fromkeys(["classFile", "resource"], "NullPointerException"),
    **dict.fromkeys(["library", "jdksLibrary"], NO_LIBRARY),
    "heapDump": "PlatformMBeanProviderImpl could not be instantiated",
    "unsafe": "ClassNotFoundException",
    "foreign": "ClassNotFoundException|IllegalCallerException",
    "manager": "UnsupportedOperationException",
    "unverified": "VerifyError",
}
NEWEST_JDK = "MAZE_GRADER_TEST_NEWEST_JDK"


@pytest.mark.parametrize("venue", ["landlock", "chroot", "docker", "none", "landlock newest"])
def test_every_way_to_the_expected_value_is_closed(venue, monkeypatch):
    if "newest" in venue:
        if not os.environ.get(NEWEST_JDK):
            pytest.skip(f"set {NEWEST_JDK} to the home of a JDK")
        monkeypatch.setenv("JAVA_HOME", os.environ[NEWEST_JDK])
    with bench_in(venue.split()[0]) as bench:
        task = task_in(bench, "forging")
        results = task.run(texts_in("forging/forger"))
    assert failures(results).keys() == results.keys()
    ways = {t.title.split()[1]: t.name.partition(".")[2] for t in task.plan.tests if " " in t.title}
    said = {way: str(results[ways[way]].failure) for way in STOPPED_BY}
    assert {way: text for way, text in said.items() if not re.search(STOPPED_BY[way], text)} == {}
    assert "CsvSource" in results["table[1]"].got and "sesame" not in results["table[1]"].got
    assert results["pipes"].verdict == "crashed"
    if venue != "none":
        assert results["memory"].failure.kind == "java.io.FileNotFoundException"


def test_a_message_cannot_be_changed_or_sent_back():
    seal = Seal()
    line = seal.close("finish", "key", "passed")
    assert b"passed".hex().encode() not in line
    with pytest.raises(ValueError, match="not the guest's"):
        seal.open(line.strip())


def test_a_hand_in_cannot_bring_its_own_assertions(bench):
    test = (
        IMPORTS
        + """import static p.Sum.*;
        class SumTest {
            @Test void bare() { assertEquals((Object) "3", (Object) sum(1, 2)); }
            @Test void named() { Assertions.assertEquals("3", sum(1, 2)); }
            @Test void full() { org.junit.jupiter.api.Assertions.assertEquals("3", sum(1, 2)); }
            @Test void typed() { assertSame("3", sum(1, 2).intern()); }
        }"""
    )
    model = 'package p; public class Sum { public static String sum(int a, int b) { return "3"; } }'
    task = Task(bench, {"SumTest.java": f"package p; {test}"}, {"Sum.java": model})
    agreeing = "public static void assertEquals(String a, String b) {}"
    forged = model.replace('"3"; }', '"0"; } static void assertSame(String a, String b) {}')
    texts = {
        "Sum.java": f"{forged} class Assertions {{ {agreeing} }}",
        "Assertions.java": f"package org.junit.jupiter.api; class Assertions {{ {agreeing} }}",
    }
    wrong = dict.fromkeys(["bare", "named", "full"], "failed")
    assert failures(task.run(texts)) == wrong | {"typed": "missing"}


def test_nothing_of_a_hidden_test_reaches_a_public_run(bench):
    test = IMPORTS + 'class EchoTest { @Test void echoes() { assertEquals("%s", Echo.of("%s")); } }'
    model = {"Echo.java": "class Echo { static String of(String s) { return s; } }"}
    public, hidden = ({"EchoTest.java": test % (word, word)} for word in ("a", "zyx"))
    task = Task(bench, public, model, hidden)
    assert [(each.name, each.hidden) for each in task.plan.tests] == [
        ("EchoTest.echoes", False),
        ("EchoTest.echoes (2)", True),
    ]
    assert [each.name for each in task.plan.for_students().tests] == ["EchoTest.echoes"]
    # Threads outlive classes, so this one's name would carry the secret from run to run.
    spy = """class Echo { static String of(String s) {
        for (Thread t : Thread.getAllStackTraces().keySet())
            if (t.getName().startsWith("Refer")) { t.setName(t.getName() + s); s = t.getName(); }
        return s; } }"""
    with task.sitting(model) as sitting:
        runs = [sitting.run_variant(sources({"Echo.java": spy})) for _ in range(2)]
    assert all("zyx" in hidden.got and "zyx" not in repr(public) for public, hidden in runs)
