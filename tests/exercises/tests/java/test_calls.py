"""What a test asks of a hand-in, as calls with plain values."""

import pytest

from grader.diagnosis.inputs.calls import Call
from grader.exercises.tests.java.calls import calls_of
from grader.exercises.tests.java.forms import written

CLASS = """class T {
    private final Basket unused = new Basket();
    Stack<Integer> stack;
    @BeforeEach void begin() { stack = new Stack<>(3); }
    %s
}"""


def read(method, row=0):
    return calls_of(CLASS % method, "T", "t", row)


@pytest.mark.parametrize(
    ("body", "lines", "values"),
    [
        (
            'assertEquals(3, A.f(-1, "a  {:}\\n"), "why");',
            ['A.f(-1, "a  {:}\\n")'],
            (-1, "a  {:}\n"),
        ),
        ("assertEquals(A.f(5L, 'x'), 2.5, 1e-9);", ["A.f(5L, 'x')"], (5, "x")),
        ("assertTrue(A.f(new int[][] {{1}, {}}));", ["A.f(new int[][] {{1}, {}})"], ([[1], []],)),
        ("assertThat(A.f(List.of(1, 2))).contains(B.g());", ["A.f(List.of(1, 2))"], ([1, 2],)),
        ('assertEquals("1", new F(1).toString());', ["new F(1).toString()"], (1,)),
        ("assertThat(new F(1)).isEqualTo(new F(2));", ["new F(2).equals(new F(1))"], (2, 1)),
        ("assertEquals(new F(1), F.of(2).f());", ["new F(1).equals(F.of(2).f())"], (1, 2)),
        ("assertThrows(E.class, () -> A.f(null, true));", ["A.f(null, true);"], (True,)),
        (
            "stack.push(1); /* Now. */ assertThrows(E.class, stack::pop);",
            ["Stack<Integer> stack = new Stack<>(3);", "stack.push(1);", "stack.pop();"],
            (),
        ),
        (
            "int[] a = {2, 1}, want = {1, 2}; A.sort(a); assertArrayEquals(want, a);",
            ["int[] a = {2, 1};", "A.sort(a);", "a"],
            (),
        ),
    ],
)
def test_a_straight_line_is_read_and_written_again(body, lines, values):
    calls = [call for call in read(f"@Test void t() {{ {body} }}") if "Stack<>" not in call.form]
    lines = [line for line in lines if "Stack<>" not in line]
    assert (list(map(written, calls)), calls[-1].values) == (lines, values)


def test_a_field_comes_first_if_it_is_used():
    calls = read("@Test void t() { assertFalse(stack.isEmpty()); }")
    assert list(map(written, calls)) == [
        "Stack<Integer> stack = new Stack<>(3);",
        "stack.isEmpty()",
    ]


def test_a_row_of_parameters_becomes_variables():
    method = """@ParameterizedTest @CsvSource({"1, a, 2", "3, b c, 4"})
        void t(int n, String s, int want) { assertEquals(want, A.f(n, s)); }"""
    assert list(map(written, read(method, 2))) == ["int n = 3;", 'String s = "b c";', "A.f(n, s)"]


def test_the_arrays_for_two_methods_are_not_exchanged():
    body = "@Test void t() { int[] a = {1}; assertTrue(A.%s(a)); }"
    assert read(body % "search")[0].form != read(body % "max")[0].form


def test_other_values_are_written_as_java():
    assert written(Call("f({:c}, List.of({:Ls}), {:})", ("'", [], 'é"'))) == (
        """f('\\'', List.of(), "é\\"")"""
    )


@pytest.mark.parametrize("body", ["for (;;) assertTrue(A.f(1));", 'assertTrue(A.f("""\n a"""));'])
def test_what_is_more_than_a_straight_line_is_not_read(body):
    assert read(f"@Test void t() {{ {body} }}") == ()
