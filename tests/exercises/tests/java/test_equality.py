"""A hand-in makes both sides of a comparison, and its own equals judges them."""

import pytest

from tests.exercises.tests.java.tasks import IMPORTS, Task, failures

EQUALS = "return o instanceof Frac f && n * f.d == f.n * d;"
ADD = "return new Frac(n * b.d + b.n * d, d * b.d);"
MODEL = f"""class Frac {{
    static int made; int n, d;
    Frac(int n, int d) {{ this.n = n; this.d = d; made++; }}
    Frac add(Frac b) {{ {ADD} }}
    int sign() {{ return 1; }}
    public boolean equals(Object o) {{ {EQUALS} }}
}}"""
TESTS = f"""{IMPORTS} import org.junit.jupiter.params.*; import org.junit.jupiter.params.provider.*;
@TestMethodOrder(MethodOrderer.MethodName.class) class FracTest {{
    @Test void adds() {{ assertEquals(new Frac(5, 6), new Frac(1, 2).add(new Frac(1, 3))); }}
    @Test void counts() {{ assertTrue(Frac.made <= 4); }}
    @ParameterizedTest @CsvSource("1, 4, 2") void doubles(int n, int d, int half) {{
        var sum = new Frac(n, d).add(new Frac(n, d));
        assertEquals(java.util.List.of(new Frac(n, half)), java.util.List.of(sum));
    }}
    @Test void signs() {{ assertEquals(1, new Frac(1, 2).sign()); }}
}}"""
VACUOUS = dict.fromkeys(["adds", "doubles[1]"], "equals_everything")


@pytest.fixture(scope="module")
def frac(bench):
    return Task(bench, {"FracTest.java": TESTS}, {"Frac.java": MODEL})


@pytest.mark.parametrize(
    "edits",
    [
        [(EQUALS, "return true;"), (ADD, "return this;")],
        [(EQUALS, "return o instanceof Frac;"), (ADD, "return this;")],
        [(ADD, "return new Frac(0, 0);")],
        [("this.n = n; this.d = d;", "n = n; d = d;")],
    ],
)
def test_an_object_that_equals_everything_earns_nothing(frac, edits):
    results = frac.run(frac.edited(*edits))
    assert failures(results) == VACUOUS
    assert (results["adds"].message, results["adds"].trace[0].line) == ("Frac", 6)


def test_an_equals_that_is_only_too_lenient_is_judged_by_the_tests(bench):
    model = """import java.util.*; record Tag(String name, Map<String, String> notes) {
        Tag(String name) { this(name, Map.of()); }
        public boolean equals(Object o) {
            return o instanceof Tag t && (name.equals(t.name) && notes.equals(t.notes)); } }
        record Size(int n) {}"""
    tests = f"""{IMPORTS} class TagTest {{ @Test void same() {{
        assertEquals(new Tag("a"), new Tag("a"));
        assertNotEquals(new Size(1), new Size(2));
        for (String s : new String[] {{"b", "c", "d", "e", "f", "g"}})
            new Tag(s, java.util.Map.of("h", "i"));
    }} }}"""
    task = Task(bench, {"TagTest.java": tests}, {"Tag.java": model})
    assert task.plan.parts[0].witnesses
    for lenient in (
        (") && notes", ") || notes"),
        ("o instanceof Tag t &&", "!(o instanceof Tag t) ||"),
    ):
        assert failures(task.run(task.edited(lenient))) == {}


def test_ending_the_process_in_a_later_test_does_not_skip_the_check(frac):
    halts = "return 1;", "Runtime.getRuntime().halt(0); return 1;"
    assert failures(frac.run(frac.edited((EQUALS, "return true;"), halts))) == VACUOUS | {
        "signs": "exited"
    }


def test_a_witness_that_the_hand_in_cannot_make_costs_nothing(frac):
    halts = "made++;", "if (++made > 9) Runtime.getRuntime().halt(0);"
    assert failures(frac.run(frac.edited(halts))) == {}
