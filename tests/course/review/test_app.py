"""The app's guards and saves, without a browser."""

import io
import re
import socket
from concurrent.futures import ThreadPoolExecutor

import pytest
from click.testing import CliRunner

from grader.cli.review import command
from grader.errors import InputError
from tests.course.review.conftest import CORRECT, MARKUP
from tests.course.review.tabs import ADA, CEM, Tab
from tests.support.sheet import python_text


def test_only_its_own_pages_with_the_token_get_in(course):
    tab = Tab(course)
    assert tab.client.get("/token/", base_url="http://127.0.0.1:8123").status_code == 200
    for path in ("/", "/toke/", "/tökén/", "/static/main.js", "/wrong/static/main.js"):
        assert tab.client.get(path).status_code == 403
    for headers in ({"Host": "example.org"}, {"Host": "localhost.example.org"}, {"Origin": "null"}):
        assert tab.client.get("/token/", headers=headers).status_code == 403
    for headers in ({}, {"Origin": "http://example.org"}, {"Origin": "http://localhost:81"}):
        assert tab.save(adjust="1", headers=headers) == 403
    assert tab.saves == []


def test_saves_of_two_apps_at_the_same_moment_are_all_kept(course):
    tabs = Tab(course), Tab(course)

    def comment(number):
        for part in range(5):
            assert tabs[number].for_many("give", ADA, comment=f"{number}.{part}") == 200

    with ThreadPoolExecutor(2) as pool:
        list(pool.map(comment, (0, 1)))
    assert len(set(tabs[0].entry.comment.split())) == 10


def test_the_command_says_why_it_cannot_start(course):
    def start(*arguments):
        CliRunner().invoke(command, ["--reports", *map(str, arguments)], catch_exceptions=False)

    with pytest.raises(InputError, match="Run `grade PATH` first"):
        start(course.folder / "nowhere")
    with socket.create_server(("127.0.0.1", 0)) as taken, pytest.raises(InputError, match="--port"):
        start(course.out, "--port", taken.getsockname()[1])


def test_bad_input_is_named_and_changes_nothing(course):
    tab = Tab(course, CEM)
    tab.save(adjust="1")
    before = tab.saves
    for form, cause in [
        ({"criteria.style": "3"}, "style takes 0 to 2 points"),
        ({"criteria.style": "nan"}, "style: `nan` is not a number"),
        ({"adjust": "one"}, "`one` is not a number"),
        ({"adjust": "inf"}, "Adjust: `inf` is not a number"),
        ({"adjust": "1e300", "seen": {"adjust": "1"}}, "Adjust: must be a number from"),
        ({"adjust": "9" * 5000}, "is not a number"),
        ({"late_penalty": "0,2", "reason": "x"}, "Late penalty instead is in percent"),
        ({"action": "comment_on_line", "path": "a", "line": "1e300", "text": "x"}, "whole number"),
        ({"score": "50"}, "Score instead needs a reason"),
        ({"extension": "soon", "reason": "x"}, "`soon` is not a date"),
        ({"extension": "2025-12-05 10:00 +02:00", "reason": "x"}, "Set course.timezone"),
        ({"comment": "x" * 10_001}, "10,000 characters at most"),
        ({"action": "review", "done": ""}, "Mark style first"),
        ({"action": "deduct", "name": "unknown", "given": ""}, "unknown deduction"),
        ({"action": "partner", "person": "11", "add": ""}, "not one of those who handed in"),
        ({"action": "edit", "path": "../../x.py", "source": "x", "points": "1"}, "no file"),
        ({"action": "upload", "file": (io.BytesIO(b"PK\3\4"), "a.zip")}, "a.zip: "),
        ({"action": "upload", "file": (io.BytesIO(b"Hello"), "a.pdf")}, "holds no source"),
    ]:
        assert (tab.save(**form), cause in tab.text) == (400, True), cause
    assert tab.saves == before
    assert list(course.folder.glob("corrections/*/*")) == []


def test_a_broken_file_is_named_until_it_is_mended(course):
    tab = Tab(course)
    course.write("overrides.toml", "[[override]")
    assert (tab.save(adjust="1"), "overrides.toml: not valid TOML" in tab.text) == (400, True)
    course.write("overrides.toml", "")
    assert tab.save(adjust="1") == 200


def test_the_overrides_file_counts_and_is_never_written(course):
    tab = Tab(course)
    tab.save(**{"criteria.style": "2"})
    text = '# Mine\n[[override]]\nid = "Ada Byron"\ncriteria = { style = 0 }\n'
    course.write("overrides.toml", text)
    assert (tab.save(comment="Fine"), "Two files decide it differently" in tab.text) == (200, True)
    assert (tab.save(**{"criteria.style": "1"}), "set in overrides.toml" in tab.text) == (400, True)
    assert tab.save("review", done="") == 200
    assert (tab.result.ledger.points, tab.result.terms.flags) == (10, ())
    assert (course.folder / "overrides.toml").read_text() == text


def test_text_is_saved_as_it_was_typed(course):
    tab, said = Tab(course), f"{MARKUP}\n\"\"\"\\u0041 ''' \x07 [[override]]"
    tab.save("comment_on_line", path="explorer.py", line="2", text=said)
    tab.save("comment_on_line", path="explorer.py", line="3", text="Second")
    assert [each.text for each in Tab(course).result.terms.line_comments] == [said, "Second"]
    tab.save("comment_on_line", **tab.remarks()[0])
    assert [(each.line, each.author) for each in tab.result.terms.line_comments] == [(3, "Kim")]


@pytest.mark.parametrize(("search", "name"), [("Müller, Jörg", "Jörg"), ("lukasz", "Nowak")])
def test_search(course, search, name):
    page = Tab(course).client.get("/token/", query_string={"search": search}).text
    (found,) = re.findall(r'class="open"[^>]*>(.*?)<', page)
    assert name in found


def test_removing_a_corrected_copy_takes_its_deduction_along(course):
    tab = Tab(course, CEM)
    tab.save("full_marks")
    assert tab.edit(CORRECT, points="2") == 200
    assert tab.result.ledger.points == 7.5  # 12 less 20%, less 2
    course.grade_here("download.zip")
    assert not (course.folder / "overrides.seen").exists()  # Tutors would have conflicts over it.
    assert tab.save("remove_correction") == 200
    assert (tab.result.ledger.points, tab.result.terms.correction) == (5.5, "")


def test_a_finding_on_a_hidden_maze_is_not_said_to_be_told_to_the_student(course):
    told, crash = "The student is told:", "AssertionError"
    public = Tab(course, CEM).text
    assert told in public and crash in public
    wide = 'hidden = true\ngenerate = [{ kind = "braided", size = "41x5" }]'
    course.edit("grade.toml", 'mazes = ["ring.txt"]', wide)
    course.write("secret.seed", "0123456789abcdef" * 2)
    course.write("class/cem/explorer.py", python_text(before="assert maze.width() != 41"))
    course.grade_here("class")
    hidden = Tab(course, "cem").text
    assert told not in hidden and crash in hidden
