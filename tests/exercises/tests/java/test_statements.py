import pytest

from grader.exercises.tests.java.referee import Thrown
from grader.exercises.tests.java.statements import with_call
from grader.exercises.tests.java.wording import compared
from grader.exercises.tests.records import TestResult, Verdict

FAILED = TestResult("t", Verdict.FAILED, expected="expected", relation="==", got="got")


def quoted(body, package="jupiter"):
    """For a failure in the line that has the comment."""
    text = f"import org.junit.{package}.*;\nclass T {{\n  @Test void t() {{\n{body}\n  }}\n}}"
    return with_call(FAILED, text, text[: text.index("//")].count("\n") + 1)


@pytest.mark.parametrize(
    ("statement", "call"),
    [
        ('assertEquals("a, b;", f(1, g(2))); //', "f(1, g(2))"),
        ('assertEquals(1.5, f(), "why"); //', "f()"),
        (
            "assertArrayEquals(new int[] {1, 2}, //\n  f(new int[][] {{3}}));",
            "f(new int[][] {{3}})",
        ),
        ('assertThat(f("x"))\n  .isEqualTo(3); //', 'f("x")'),
        ("assertThat(f(), is(3)); //", "f()"),
        ("assertTrue(f()); //", "f()"),
        ("for (int i = 0; i < 3; i++) {\n  assertEquals(i, f(i)); //\n}", "f(i)"),
        ('assertThat(f()).extracting("a").isEqualTo(3); //', None),
        ("check(3, f()); //", None),
    ],
)
def test_the_call_that_an_assertion_compares(statement, call):
    result = quoted(statement)
    assert (result.call, result.got) == (call or statement.removesuffix(" //"), "got")


@pytest.mark.parametrize(
    ("body", "call"),
    [
        ("assertEquals(1, f(n));", "f(n)"),
        ("int m = 2; assertEquals(1, f(m));", "f(m)"),
        ("assertEquals(1, f(n)); assertEquals(2, g(n));", ""),
    ],
)
def test_a_test_on_one_line(body, call):
    text = f'class T {{ @CsvSource({{"1", "2"}}) void t(int n) throws E {{ {body} }} }}'
    assert with_call(FAILED, text, 1).call == call


def test_junit_4_takes_its_message_first():
    assert quoted('assertEquals("why", 3, f()); //', "Assert").call == "f()"
    assert quoted("assertEquals(3.0, f(), 0.1); //", "Assert").call == "f()"


def test_arguments_in_the_wrong_order_are_put_right():
    result = quoted("assertEquals(f(), 3); //")
    assert (result.call, result.got, result.expected) == ("f()", "expected", "got")


def test_the_statements_before_it_are_quoted_without_assertions():
    body = "int[] a = {1};\nassertTrue(ok());\nif (b) { s.push(a); }\nassertEquals(1, s.pop()); //"
    assert quoted(body).calls == ("int[] a = {1};", "if (b) { s.push(a); }", "s.pop()")


def test_one_element_is_not_taken_for_the_whole_value():
    def values(message):
        return compared([Thrown("AssertionFailedError", True, message, None, None, "")])

    assert values("why ==> expected: <2> but was: <3>") == ("2", "3")
    assert values("array contents differ at index [1], expected: <2> but was: <3>") is None
