import pytest

from grader.config.settings import Java, Settings
from grader.model.result import Status
from grader.runner.line import Line
from tests.support.grading import codes, grade, hand_in, maze_grader, sandbox_named, suite_of
from tests.support.sheet import JAVA_PATH, RING, TEE, java_text, needs_jdk, python_text

pytestmark = needs_jdk
GOOD = java_text()
WRONG = java_text(before='if (true) return "";')
PACKAGE = "package de.uniwue.gdp.labyrinth;"
IMPORT = "import de.uniwue.gdp.labyrinth.model.Maze;"
METHOD = "public String exploreMaze(Maze maze)"
OWN_MAZE = """public interface Maze { enum Direction { LEFT, AHEAD, RIGHT, BACK }
    int width(); int height(); boolean isWall(Direction d); void walk(Direction d);
    void mark(Direction d); int marks(Direction d); }"""
MODEL = "package de.uniwue.gdp.labyrinth.model;"


@pytest.fixture(scope="module")
def graded():
    with maze_grader(Settings(), suite_of([TEE, RING]), sandbox_named("auto")) as grader:
        yield lambda files: grader.grade(hand_in(files))


def with_helper(call):
    return java_text(before=f"{call};")


FULL_MARKS = {
    "enum form": {JAVA_PATH: GOOD},
    "int form": {JAVA_PATH: java_text(form="int")},
    "int form beside a copy of the enum form": {
        JAVA_PATH: java_text(form="int"),
        "Maze.java": MODEL + OWN_MAZE,
    },
    "a broken copy of the library": {JAVA_PATH: GOOD, "Maze.java": MODEL + "interface Maze { ?"},
    "a broken test": {JAVA_PATH: GOOD, "src/Test.java": PACKAGE + "class Test { oops }"},
    "a module descriptor": {JAVA_PATH: GOOD, "src/module-info.java": "module m { requires x; }"},
    "a package descriptor": {JAVA_PATH: GOOD, "src/package-info.java": PACKAGE},
    "any file name": {"Blatt 7/Lösung.java": GOOD},
    "umlauts and CRLF": {JAVA_PATH: java_text(before="int größe; // ü").replace("\n", "\r\n")},
    "a helper in the wrong folder": {
        JAVA_PATH: with_helper("de.uniwue.gdp.labyrinth.model.Aid.help()"),
        "Aid.java": MODEL + "public class Aid { public static void help() {} }",
    },
    "two helpers in one file": {
        JAVA_PATH: with_helper("new Second(); new First()"),
        "First.java": PACKAGE + "public class First { Second s; } class Second { First f; }",
    },
    "a helper in the Explorer's file": {JAVA_PATH: with_helper("new Aid()") + "class Aid {}"},
    "an old copy of that helper": {
        JAVA_PATH: with_helper("new Aid().help()") + "class Aid { void help() {} }",
        "old/Aid.java": PACKAGE + "class Aid {}",
    },
    "the nearer of two helpers": {
        "new/Explorer.java": with_helper("new Aid().help()"),
        "new/more/Aid.java": PACKAGE + "class Aid { void help() {} }",
        "a/Aid.java": PACKAGE + "class Aid {}",
    },
    "the examples": {
        JAVA_PATH: with_helper(
            "de.uniwue.gdp.labyrinth.examples.Examples.example02().width();"
            'new de.uniwue.gdp.labyrinth.examples.ExampleMaze("#########".toCharArray(), 3)'
        )
    },
    "a Random of their own": {JAVA_PATH: with_helper("new Random()") + "class Random {}"},
    "lambdas, records and streams": {
        JAVA_PATH: with_helper(
            'record P(int x) {} List.of(new P(1)).stream().map(p -> p + "").toList()'
        )
    },
    "an inherited method": {
        JAVA_PATH: PACKAGE + "public class Explorer extends Base {}",
        "Base.java": GOOD.replace("class Explorer", "class Base"),
    },
    "a checked exception": {JAVA_PATH: GOOD.replace(METHOD, METHOD + " throws Exception")},
    "an identical copy": {JAVA_PATH: GOOD, "backup/Explorer.java": GOOD},
    "the other language's starter": {
        JAVA_PATH: GOOD,
        "explorer.py": "class Explorer:\n  def explore_maze(self, maze):\n    pass # maze.walk(d)",
    },
}


@pytest.mark.parametrize("case", FULL_MARKS)
def test_full_marks_without_a_remark(graded, case):
    result = graded(FULL_MARKS[case]).result
    assert (result.score, result.language, result.findings) == (100, "java", ())


LENIENT = {
    "static": {
        JAVA_PATH: GOOD.replace("    int ", "    static int ", 1)
        .replace(METHOD, f"static {METHOD}")
        .replace("    int choose", "    static int choose")
        .replace("    int pick", "    static int pick")
    },
    "private": {JAVA_PATH: GOOD.replace(METHOD, METHOD.replace("public", "private"))},
    "a class that is not public": {JAVA_PATH: GOOD.replace("public class", "class")},
    "another package": {JAVA_PATH: GOOD.replace(PACKAGE, "package blatt7;")},
    "no package": {JAVA_PATH: GOOD.replace(PACKAGE, "")},
    "a moved Maze": {JAVA_PATH: GOOD.replace(IMPORT, ""), "Maze.java": PACKAGE + OWN_MAZE},
}


@pytest.mark.parametrize("case", LENIENT)
def test_full_marks_with_a_remark_on_the_signature(graded, case):
    outcome = graded(LENIENT[case])
    assert (outcome.result.score, codes(outcome)) == (100, ["signature"])


@pytest.mark.parametrize(
    ("files", "key"),
    [
        ({"Main.java": "class Main {}"}, "no_explorer"),
        ({JAVA_PATH: ""}, "no_explorer"),
        ({JAVA_PATH: GOOD.replace("class Explorer", "class explorer")}, "misnamed"),
        ({JAVA_PATH: GOOD.replace("exploreMaze", "explore")}, "missing_method"),
        ({JAVA_PATH: GOOD.replace(METHOD, METHOD[:-1] + ", int n)")}, "missing_parameter"),
        ({JAVA_PATH: java_text(members="Explorer(int n) {}")}, "missing_constructor"),
        ({JAVA_PATH: GOOD.replace("public class", "public abstract class")}, "missing_constructor"),
        ({JAVA_PATH: GOOD[:-3]}, "compile_error"),
        ({JAVA_PATH: "This is no Java."}, "compile_error"),
    ],
)
def test_what_cannot_be_started_is_graded_0_with_one_reason(graded, files, key):
    result = graded(files).result
    assert (result.status, result.score) == (Status.GRADED, 0)
    assert [finding.message.key for finding in result.findings] == [f"build.{key}"]
    assert {maze.verdict for maze in result.cases} == {"not_run"}
    assert all(result.findings[0].hint.text(lang) for lang in ("en", "de"))


@pytest.mark.parametrize("form", ["enum", "int"])
def test_a_compile_error_is_the_students_own_not_the_other_forms(graded, form):
    source = java_text(before="new Random(); int n = missing;", form=form)
    (finding,) = graded({JAVA_PATH: source}).result.findings
    assert finding.detail.splitlines() == [
        f"{JAVA_PATH}:13: cannot find symbol",
        "    new Random(); int n = missing;",
        "                          ^",
        "  symbol:   variable missing",
        "  location: class de.uniwue.gdp.labyrinth.Explorer",
    ]


def test_a_method_added_to_the_copy_of_maze_is_explained(graded):
    edited = MODEL + OWN_MAZE.replace("int width();", "int width(); default void show() {}")
    (finding,) = graded(
        {JAVA_PATH: with_helper("maze.show()"), "Maze.java": edited}
    ).result.findings
    assert finding.hint.key == "build.hint_edited_library"


STARTER = java_text(before="if (true) throw new UnsupportedOperationException();").replace(
    ".walk(", ".mark("
)


@pytest.mark.parametrize(
    "files",
    [
        {
            "a/long/way/Explorer.java": GOOD,
            "src/main/java/Explorer.java": WRONG.replace(PACKAGE, ""),
        },
        {
            "a/long/way/Explorer.java": GOOD,
            "Explorer.java": WRONG.replace("public String", "String"),
        },
        {"src/main/java/Explorer.java": GOOD, "src/Explorer.java": WRONG},
        {"z/Explorer.java": GOOD, "a/b/Explorer.java": WRONG},
        {"my/own/Explorer.java": GOOD, "java/Explorer.java": STARTER},
        {JAVA_PATH: GOOD, "backup/Explorer.java": WRONG},
    ],
)
def test_of_several_explorers_the_stated_one_is_graded_and_flagged(graded, files):
    result = graded(files).result
    assert (result.score, result.entry) == (100, next(iter(files)))
    assert [(f.code, f.needs_a_look) for f in result.findings] == [("several_explorers", True)]


def test_a_starter_with_a_trial_line_loses_to_a_solution_in_the_other_language(graded):
    tried = java_text(before="if (true) throw new UnsupportedOperationException();")
    outcome = graded({JAVA_PATH: tried, "explorer.py": python_text()})
    assert (outcome.result.score, codes(outcome)) == (100, ["several_explorers"])


def test_a_type_comes_from_the_file_that_is_named_after_it(graded):
    files = {
        "Explorer.java": with_helper("Karte.show()"),
        "Karte.java": PACKAGE + "class Karte { static void show() {} }",
        "A.java": PACKAGE + "class Karte {}",
    }
    assert graded(files).result.score == 100


def test_a_method_added_to_the_copy_of_examples_is_explained_and_flagged(graded):
    files = {
        JAVA_PATH: with_helper("de.uniwue.gdp.labyrinth.examples.Examples.example03()"),
        "Examples.java": "package de.uniwue.gdp.labyrinth.examples; public class Examples {}",
    }
    (finding,) = graded(files).result.findings
    assert (finding.hint.key, finding.needs_a_look) == ("build.hint_edited_library", True)


def test_a_library_from_the_ide_that_is_used_is_flagged(graded):
    source = with_helper("Assert.fail()").replace(PACKAGE, PACKAGE + "import org.junit.Assert;")
    (finding,) = graded({JAVA_PATH: source}).result.findings
    assert (finding.hint.key, finding.needs_a_look) == ("build.hint_unknown_package", True)


def test_a_solution_in_each_language_is_flagged(graded):
    assert codes(graded({JAVA_PATH: GOOD, "explorer.py": python_text()})) == ["several_explorers"]


def test_a_python_solution_wins_over_the_java_starter(graded):
    starter = (
        f"{PACKAGE}{IMPORT} public class Explorer {{ {METHOD} {{ /* z.walk(d) */ return null; }} }}"
    )
    result = graded({JAVA_PATH: starter, "explorer.py": python_text()}).result
    assert (result.language, result.score, result.findings) == ("python", 100, ())


def test_the_release_is_the_configs_not_the_machines():
    modern = hand_in({JAVA_PATH: with_helper("record P(int x) {}")})
    assert codes(grade(modern, [TEE], settings=Settings(java=Java(release=11)))) == [
        "newer_version"
    ]
    plain = hand_in({JAVA_PATH: GOOD})
    assert grade(plain, [TEE], settings=Settings(java=Java(release=8))).result.score == 100


def test_a_jdk_older_than_the_release_is_no_zero():
    result = grade(
        hand_in({JAVA_PATH: GOOD}), [TEE], settings=Settings(java=Java(release=99))
    ).result
    assert (result.status, result.score) == (Status.NOT_GRADED, None)
    assert "java.release" in result.cause.text("en")


def test_a_file_is_sent_to_the_compiler_once_however_many_types_it_has(graded, monkeypatch):
    sent, send = [], Line.send
    monkeypatch.setattr(Line, "send", lambda line, data: sent.append(data) or send(line, data))
    many = PACKAGE + "".join(f"class A{number} {{}}" for number in range(20))
    assert graded({JAVA_PATH: with_helper("new A7()"), "Many.java": many}).result.score == 100
    requests = [data for data in sent if data.startswith(b"source ")]
    assert {request.count(many.encode().hex().encode()) for request in requests} == {1}
