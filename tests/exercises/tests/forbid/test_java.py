import pytest

from grader.errors import InputError
from grader.exercises.tests.forbid.inspectors import Inspector
from grader.exercises.tests.forbid.rules import Rule, check_rules
from grader.model.hand_in import SourceFile
from tests.support.sheet import needs_jdk

pytestmark = needs_jdk
ARRAYS = "java.util.Arrays"


def source(body="", members="", imports=""):
    return (
        f"import java.util.*; {imports}\npublic class A {{ {members}\n"
        f"static void f(int[] x, ArrayList<String> list) throws Exception {{ {body}\n}} }}"
    )


CASES = [
    (ARRAYS, source("Arrays.sort(x); // BREACH")),
    (ARRAYS, source('String s = "Arrays.sort(x)"; /* Arrays.sort(x); */', "", f"import {ARRAYS};")),
    (ARRAYS, source("sort(x); // BREACH", "", f"import static {ARRAYS}.*;")),
    (ARRAYS, source("Arrays.sort(x);", "static class Arrays { static void sort(int[] x) {} }")),
    ("sort", source("sort(x);", "static void sort(int[] x) {}")),
    ("Arrays.sort", source("Arrays.fill(x, 0);")),
    ("Arrays#sort()", source("java.util.function.Consumer<int[]> c = Arrays::sort; // BREACH")),
    ("List.sort", source("list\n.sort(null); // BREACH")),
    ("java.util.stream.*", source("list.stream()\n.count(); // BREACH")),
    ("Math", source("double d = Math.PI; // BREACH")),
    ("Comparable", source('"a".compareTo("b");')),
    (ARRAYS, source(f'Class.forName("{ARRAYS}"); // BREACH')),
    ("Arrays.sort", source('Class<?> c = Arrays.class;\nc.getMethod("sort"); // BREACH')),
    (ARRAYS, source("Class.forName(list.get(0)); // DOUBT")),
    (ARRAYS, source('A.class.getMethod("g");', "void g() { Arrays.asList(); } // BREACH")),
    (ARRAYS, source("", "static void otherTask(int[] x) { Arrays.sort(x); }")),
    (ARRAYS, source("", "static Object o = Arrays.asList(); public static void main(String[] a) {"
                    " System.out.println(Arrays.toString(a) + o); }")),
    (ARRAYS, source("", "@Test void t() { check(Arrays.asList()); }", "import org.junit.*;")),
    (ARRAYS, source("Arrays.sort(x); // BREACH", "@Test void t() { a(); }", "import org.junit.*;")),
    (ARRAYS, source("", "static { Arrays.asList(); } // BREACH")),
    (ARRAYS, source("new Thread() { public void run() { Arrays.sort(x); } }; // BREACH")),
    (ARRAYS, source("new B();", "static class B { public String toString() {\n"
                    "return Arrays.toString(new int[0]); } } // BREACH")),
    ("recursion", source("f(x, list); // BREACH")),
    ("recursion", source("g(); // BREACH", "static void g() throws Exception { f(null, null); }")),
    ("recursion", source("f(x);", "static void f(int[] x) {}")),
    ("recursion", source("g(1);", "static void g(Object o) { Set.of().forEach(A::g); } // BREACH")),
    ("recursion", source("new B().size();", "static class B extends ArrayList<B> { List<B> all;"
                         " public int size() { return super.size() + all.size(); } }")),
    ("recursion", source("new B(null).g();", "interface I { int g(); } record B(I i) implements I {"
                         "\npublic int g() { return i.g(); } } // DOUBT")),
    ("recursion", source("E.values(); new R(1).x();", "enum E { X } record R(int x) {}")),
]  # fmt: skip


@pytest.mark.parametrize(("forbid", "text"), CASES)
def test_one_file(judged, forbid, text):
    judged("java", forbid, "A f", {"A.java": text})


def test_of_a_program_its_main_counts_but_neither_a_helpers_nor_an_unused_file(judged):
    main = "public static void main(String[] a)"
    texts = {
        "A.java": f"class A {{ {main} {{ p.B.g(); }} }}",
        "broken.java": "class C { void g( }",
        "B.java": f"package p; public class B {{ {main} {{ Math.abs(1); }}\n"
        "public static void g() { Math.abs(1); } } // BREACH",
        "old/A.java": f"class A {{ {main} {{ Math.abs(1); }} }}",
    }
    judged("java", "Math", "main", texts, used=3)


@pytest.mark.parametrize("entry", ["java.util.Array", "Math.power"])
def test_an_entry_that_means_nothing_is_refused(bench, entry):
    known = f"{ARRAYS} Math.pow sort java.util.stream ArrayList.sort Map.Entry javax.crypto.Cipher"
    rule = Rule(Inspector("java"), (*known.split(), entry), ("A", "f"))
    with pytest.raises(InputError, match=f"^`{entry}` in `forbid` names nothing"):
        check_rules(bench, [(rule, [SourceFile("A.java", source())])])
