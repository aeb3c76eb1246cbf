from difflib import unified_diff

from grader.model.finding import Place
from grader.model.hand_in import SourceFile
from grader.reports.listing import Sources
from grader.reports.quotes import MAX_DIFF_LINES, quote_diff, quote_place


def lines(quote):
    return [(line.number, line.text, line.kind) for line in quote.lines]


def diff(path, old, new):
    return "".join(f"{line}\n" for line in unified_diff(old, new, path, path, lineterm="", n=1))


def test_a_place_is_quoted_with_its_neighbours_and_without_their_shared_indentation():
    sources = Sources([SourceFile("a.py", "one\r\n    two\r\n\r\n        four\r\n    five\r\n")])
    assert lines(quote_place(Place("a.py", 4, 5), sources, 2)) == [
        *((2, "two", ""), (3, "", ""), (4, "    four", "suspect"), (5, "five", "suspect"))
    ]
    assert quote_place(Place("a.py", 6, 6), sources, 2) is None
    assert quote_place(Place("b.py", 1, 1), sources, 2) is None


def test_lines_that_look_like_headers_stay_lines_of_a_diff():
    text = diff("A.java", ["a", "-- x;", "b"], ["a", "++ x;", "y", "b"]) + diff("B.java", [], ["z"])
    (first, second), in_full = quote_diff(text)
    assert lines(first) == [
        *((1, "a", ""), (2, "-- x;", "removed"), (2, "++ x;", "added"), (3, "y", "added")),
        (4, "b", ""),
    ]
    assert (first.path, second.path, lines(second)) == ("A.java", "B.java", [(1, "z", "added")])
    assert in_full


def test_a_long_diff_is_cut_and_says_so():
    (hunk,), in_full = quote_diff(diff("a.py", [], ["x"] * 5000))
    assert (len(hunk.lines), in_full) == (MAX_DIFF_LINES, False)
