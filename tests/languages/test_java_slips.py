"""A beginner's slips in Java: their names, and the edits that undo them."""

import pytest

from grader.languages.editing import Editable, Vocabulary
from grader.model.hand_in import SourceFile

CLASS = """import java.util.*;
class A {
    int count; A next; List<String> names;
    %s
}"""


def source_of(member):
    return Editable(SourceFile("A.java", CLASS % member), Vocabulary())


def named(member):
    source = source_of(member)
    return [(slip.name, slip.word) for slip in source.language.silent_slips(source, ())]


@pytest.mark.parametrize(
    ("member", "name", "word"),
    [
        ('boolean f(String s) { return s == "ä"; }', "same_string", "=="),
        ("boolean f(String s) { return names.get(0) != s.trim(); }", "same_string", "!="),
        ("A(int count) { count = count; }", "this_prefix", "count"),
        ("A(int n) { int count = n; }", "hidden_field", "count"),
        ("int f(int n) { System.out.println(n * n); return 0; }", "print_for_return", "f"),
        (
            "boolean f(int[] a) { for (int x : a) { if (x > 0) return true; else return false; } }",
            "return_in_loop",
            "",
        ),
        ("void f() { for (String s : names) names.remove(s); }", "changed_in_loop", "names"),
        (
            "void f() { for (int i = 0; i < names.size(); i++) { names.remove(i); } }",
            "changed_in_loop",
            "names",
        ),
    ],
)
def test_a_slip_is_named(member, name, word):
    assert named(member) == [(name, word)]


@pytest.mark.parametrize(
    "member",
    [
        "boolean f(String s) { return s == null || s.charAt(0) == 'a' || next == this; }",
        "A(int n) { int count = n + 1; this.count = count; }",
        "int size() { int count = 0; for (String s : names) count++; return count; }",
        "int f(int n) { System.out.println(n); return n; }",
        'boolean f(int n) { System.out.println("hello"); return true; }',
        "int f(int[] a) { for (int x : a) { if (x < 0) continue; return x; } return 0; }",
        "void f() { for (String s : names) if (s.isEmpty()) { names.remove(s); break; } }",
        "void f() { for (int i = names.size() - 1; i >= 0; i--) names.remove(i); }",
        "void f() { for (int i = 0; i < names.size(); i++) { names.remove(i); i--; } }",
        'void f() { for (int i = 0; i < names.size(); i++) if (i < 3) names.add("x"); }',
        "A copy() { A next = new A(); return of(next); }",
        "void f() { syntax error",
    ],
)
def test_sound_code_is_not(member):
    assert named(member) == []


@pytest.mark.parametrize(
    ("member", "old", "new"),
    [
        ("boolean f(String s) { return s != s + 1; }", "s != s + 1", "!s.equals(s + 1)"),
        ("double f(int a, int b) { return a / b; }", "a / b", "(double) a / b"),
        ("int f(int a, int b) { return a + b / 2; }", "a + b /", "(a + b) /"),
        ("int f(int[] a) { return a[a.length]; }", "a.length", "a.length - 1"),
        ("void f(int n) { count =+ n; }", "=+", "+="),
        ("void f() { new IllegalStateException(); }", "new", "throw new"),
        ("void f(String s) { s.trim(); }", "s.trim", "s = s.trim"),
        ("int f(int n) { if (n > 0) f(n - 1); return 0; }", "f(n - 1)", "return f(n - 1)"),
        ("void f() { if (count > 0); count--; }", ");", ")"),
        ("void f(A a) { while (a != null) a = a.next; }", "a != null", "a.next != null"),
        ("boolean f() { return next.f(); }", "next.f()", "next != null && next.f()"),
        ("void f(A a) { next = a; }", "a; }", "a; count++; }"),
        ("A(int n) { int count = n; }", "int count = n", "count = n"),
        (
            "int f(int n) { System.out.print(n); return 0; }",
            "System.out.print(n); return 0",
            "return n",
        ),
    ],
)
def test_the_edit_that_undoes_a_slip_is_among_those_tried(member, old, new):
    source = source_of(member)
    edits = (*source.language.slips(source, 4), *source.language.idioms(source, 4))
    assert CLASS % member.replace(old, new) in {source.edited(edit).text for edit in edits}
