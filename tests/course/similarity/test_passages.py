from grader.course.similarity.page import Room
from grader.course.similarity.passages import matching_passages
from grader.model.hand_in import SourceFile
from tests.course.similarity.samples import compare, python, source

SHARED = """\
def spin(a, b):
    while a % 7 != 3 and b < 99:
        a, b = b * 5 - 1, a // 2
    # a remark
    return sorted([a, b, 17])
"""


def passages(one, other, starter=()):
    (pair,) = compare([python("a", one), python("b", other)], starter=starter).pairs
    return matching_passages(pair.first, pair.second)


def marked(place):
    return [place.file.text[start:end] for start, end in place.spans]


def test_a_passage_is_found_under_other_names_and_without_its_comments():
    renamed = SHARED.replace("a,", "xx,").replace(" a ", " xx ").replace("spin", "drehe")
    longest = passages(source("p07") + SHARED, renamed + source("p02"))[0]
    assert marked(longest.first) == SHARED.strip().split("\n    # a remark\n    ")
    assert marked(longest.second) == renamed.strip().split("\n    # xx remark\n    ")


def test_starter_code_is_in_no_passage():
    found = passages(source("p07") + SHARED, source("p07") + SHARED, [SourceFile("s.py", SHARED)])
    text = "".join(piece for passage in found for piece in marked(passage.first))
    assert "stack.pop()" in text
    assert "% 7" not in text


def test_repeated_code_is_matched_once():
    found = passages(source("p07") + SHARED * 3, source("p02") + SHARED)
    assert "".join(piece for each in found for piece in marked(each.first)).count("% 7") == 1


def test_an_excerpt_has_its_line_numbers_and_loses_only_common_indentation():
    file = SourceFile("a.py", "def f():\n    if a:\n        b = 1  # c\n    d\n")
    excerpt = Room(1000).around(file, ((file.text.index("if"), file.text.index("  # c")),))
    assert excerpt.first_line == 2
    assert excerpt.lines == [
        [("if a:", True)],
        [("    ", False), ("b = 1", True), ("  # c", False)],
    ]


def test_an_excerpt_says_how_many_lines_found_no_room():
    excerpt = Room(100).whole(SourceFile("a.py", "x = 1\n" * 500), [])
    assert len(excerpt.lines) < 20
    assert len(excerpt.lines) + excerpt.lines_left_out == 500
