"""What a course hears about its tests and jars."""

import zipfile

import pytest

from grader.errors import InputError
from grader.exercises.tests.java.jars import Jars, jars_in_use
from grader.model.hand_in import DataFile, SourceFile
from tests.exercises.tests.java.tasks import IMPORTS, Task, failures

MODEL = {"Counter.java": "class Counter { static int n; static int next() { return ++n; } }"}


def task_of(bench, body, head="", **resources):
    return Task(bench, {"T.java": f"{IMPORTS}{head} class T {{ {body} }}", **resources}, MODEL)


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        (
            """@Test void wrong() { assertEquals(0, Counter.next()); }
            @Test void unsafe() throws Exception { Class.forName("sun.misc.Unsafe"); }""",
            r"(?s)T\.unsafe: crashed .*ClassNotFound.*T\.wrong: expected: <0> .*T.java, line 1",
        ),
        ("@Test void lacks() { Counter.last(); }", "do not compile .* T.java, line 1: cannot find"),
        ("@Test @Disabled void off() {}", "no test that counts"),
    ],
)
def test_what_the_model_does_not_pass_is_refused_by_name(bench, body, cause):
    with pytest.raises(InputError, match=cause):
        task_of(bench, body)


def test_an_ordered_test_runs_after_those_it_builds_on(bench):
    body = " ".join(f"@Test void t{n}() {{ assertEquals({n}, Counter.next()); }}" for n in (1, 2))
    task = task_of(bench, body, "@TestMethodOrder(MethodOrderer.MethodName.class)")
    assert [each.verdict for each in task.run(MODEL, only=["T.t2"]).values()] == ["passed"]


def test_resources_become_files_if_the_tests_need_that(bench):
    body = '@Test void reads() { assertEquals(3, new java.io.File("data/in.txt").length()); }'
    task = task_of(bench, body, **{"data/in.txt": "abc"})
    assert task.plan.parts[0].resources_on_disk
    assert failures(task.run(MODEL)) == {}


def test_a_missing_library_says_how_to_get_it(tmp_path):
    tests = [SourceFile("T.java", "import org.junit.Test; // import org.assertj.core.api.*;")]
    with pytest.raises(InputError, match=r"T\.java uses JUnit 4.*apt install junit4"):
        Jars((), system=tmp_path).require(tests)
    lib = jars_in_use((), tests)
    assert [jar.path for jar in lib] == ["junit4.jar", "hamcrest.jar"]
    jars = Jars(lib, system=tmp_path)
    jars.require(tests)
    assert jars.frameworks == ("Junit4",)


def test_a_jar_is_open_to_hand_ins_unless_it_is_for_testing(tmp_path):
    for name, code in {"Draw": b"java/awt/Color", "Check": b"org/junit/Assert"}.items():
        with zipfile.ZipFile(tmp_path / f"{name}.jar", "w") as jar:
            jar.writestr(f"course/{name}.class", code)
    lib = tuple(DataFile(path.name, path.read_bytes()) for path in tmp_path.iterdir())
    assert Jars(lib).course_classes == {"course.Draw"}
    with pytest.raises(InputError, match=r"page\.jar cannot be read as a jar"):
        Jars((DataFile("page.jar", b"<html>"),))
