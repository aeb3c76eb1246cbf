"""What an outline says, of sound files and of broken ones, and what the compiler is sent."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader.languages.java import syntax
from grader.languages.java.sources import by_type_name
from grader.languages.registry import LANGUAGES, SUFFIXES, outline
from grader.model.hand_in import SourceFile
from tests.support.sheet import java_text


def python(text):
    return outline(SourceFile("a.py", text))


def java(text):
    return outline(SourceFile("A.java", text))


def test_python_is_not_misled_by_comments_and_literals():
    source = python(
        '''"""\nclass Explorer:\n import no"""  # import never\nfrom a.b import (c,\n d)\n'''
        "class Real(:\n    def explore_maze(self): 'raise NotImplementedError'; import e"
    )
    assert (source.types, source.imported) == (("Real",), set("abcde"))


def test_java_is_not_misled_by_comments_and_literals():
    source = java('''/* package no; */ package a . b; // class No
        @Note(Foo.class) class A { char c = '}'; String s = "} class No {" + """
        } class No """; class Inner {} } record B(int x) {} enum C {}''')
    assert (source.package, source.types) == ("a.b", ("A", "B", "C"))


def test_invisible_characters_stay_in_literals():
    assert python("a\u200b =\xa0'\xa0\u200b'").cleaned == "a = '\xa0\u200b'"


PIECES = [*"{}()\"'\\\n #.;a", '"""', "/*", "*/", "//", "class ", "import "]


@given(st.lists(st.sampled_from(PIECES)), st.sampled_from(sorted(SUFFIXES)))
def test_code_keeps_every_line_and_column(pieces, language):
    text = "".join(pieces)
    code = LANGUAGES[language].outline(text).code
    assert list(map(len, code.split("\n"))) == list(map(len, text.split("\n")))


@pytest.mark.parametrize("unit", ["a<", "/* "])
def test_what_would_stall_the_parser_gets_no_tree(unit):
    assert not syntax.parse(java_text()).root_node.has_error
    assert syntax.parse(java_text() + unit * 1000) is None


def test_the_compiler_gets_only_what_the_explorer_may_need():
    entry = SourceFile("Explorer.java", "class Explorer { Pen pen; }")
    others = {
        "Pen.java": "class Pen { Ink ink; }",
        "Ink.java": "enum Ink {}",
        "B.java": "class B {}",
    }
    files = [entry, *(SourceFile(*file) for file in others.items())]
    assert list(by_type_name([entry], files)) == ["Explorer", "Pen", "Ink"]
