"""Candidates are made outside the sandbox, from whatever a student wrote."""

import re
from itertools import islice

import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader.diagnosis.edits.candidates import MAX_CHARACTERS, against_error, near_suspects
from grader.exercises.maze.diagnosis.fixing import MazeVocabulary
from grader.languages.editing import Editable
from grader.model.hand_in import SourceFile
from grader.model.run import Location
from tests.support.sheet import java_text, python_text

WORDS = MazeVocabulary()
FILES = [SourceFile("explorer.py", python_text()), SourceFile("Explorer.java", java_text())]


def edits_of(file, *lines):
    return [
        each.text for each in near_suspects([file], [Location(file.path, n) for n in lines], WORDS)
    ]


@pytest.mark.parametrize("file", FILES, ids=lambda file: file.path)
@given(
    st.integers(0, 2000),
    st.integers(0, 300),
    st.text("(){}[]\"'\\\n\t ;:=#/*äx1"),
    st.integers(0, 70),
)
def test_any_damage_and_any_line_gives_other_texts_and_no_error(file, at, cut, junk, line):
    damaged = SourceFile(file.path, file.text[:at] + junk + file.text[at + cut :])
    texts = edits_of(damaged, line, damaged.text.count("\n", 0, at) + 1)
    assert len({damaged.text, *texts}) == len(texts) + 1
    assert damaged not in islice(against_error(damaged, line, "indent ';' x", WORDS), 20)
    source = Editable(damaged, WORDS)
    for error in "indent ';' x", "NameError: name 'maze' is", "NullPointerException":
        slip = source.language.usual_slip(source, line, error)
        assert slip is None or 0 <= slip.line <= source.line_count


def test_comments_are_left_alone_and_umlauts_shift_nothing():
    text = "def gehe(größe):\n    größe += 1  # 2 + 2 ü\n    print(größe)\n"
    texts = edits_of(SourceFile("explorer.py", text), 2)
    assert text.replace("+= 1", "-= 1") in texts
    assert "def gehe(größe):\n    print(größe)\n" in texts
    assert all("# 2 + 2 ü" in each or "#" not in each for each in texts)


def test_one_wrong_idea_is_changed_on_all_of_its_lines():
    text = "def go(m, p):\n    p -= m.height()\n    p += m.height()\n"
    assert text.replace("height", "width") in edits_of(SourceFile("explorer.py", text), 2, 3)


def test_a_huge_file_gets_no_edits():
    file = SourceFile("explorer.py", FILES[0].text + "#" * MAX_CHARACTERS)
    assert edits_of(FILES[0], 21)
    assert not edits_of(file, 21)


def test_opposites_on_nearby_lines_are_exchanged():
    text = "def go(y, up):\n    if up:\n        y += 1\n    else:\n        y -= 1\n"
    mended = text.replace("+=", "?").replace("-=", "+=").replace("?", "-=")
    assert mended in edits_of(SourceFile("explorer.py", text), 3)


def test_no_edit_turns_a_mark_into_a_question_or_a_count_into_a_difference():
    text = "def go(m):\n    m.mark(3)\n    return m.marks(0) + m.marks(1) + m.marks(2)\n"
    texts = edits_of(SourceFile("explorer.py", text), 2, 3)
    assert text.replace("mark(3)", "mark(2)") in texts
    assert not any("    m.marks(3)" in each or ") - m" in each for each in texts)


def test_a_second_name_for_a_list_may_be_meant_as_a_copy():
    text = "def ahead(here):\n    cell = here\n    cell[0] += 1\n"
    assert text.replace("= here", "= here.copy()") in edits_of(SourceFile("explorer.py", text), 2)


def test_no_edit_negates_a_sum_or_adds_a_statement_that_does_nothing():
    text = (
        "def go(m, a, b):\n    n = m.is_wall(0) + m.is_wall(1)\n    m.mark(m.marks(a))\n    a = b\n"
    )
    texts = edits_of(SourceFile("explorer.py", text), 2, 3, 4)
    assert texts
    assert not [
        each for each in texts if re.search(r"not m|    m\.marks\(a\)$|a = a|b = b", each, re.M)
    ]


def test_a_chain_of_tests_for_walls_gets_its_missing_arm_in_java():
    arm = "else if (!z.isWall(Direction.{0})) {{ d = Direction.{0}; }} "
    head = "class A { void f() {\nif (a) { d = e; } " + arm.format("LEFT")
    text = head + "else { d = Direction.RIGHT; }\n} }"
    mended = head + arm.format("RIGHT") + "else { d = Direction.BACK; }\n} }"
    assert mended in edits_of(SourceFile("A.java", text), 2)
