"""The app's guards and saves, without a browser."""

import io
import re
import socket
import tomllib
from concurrent.futures import ThreadPoolExecutor
from html import unescape

import pytest
from click.testing import CliRunner

from grader.cli.review import command
from grader.course.marking.addressees import file_stem
from grader.course.review.app import create_app
from grader.course.review.classroom import Classroom
from grader.errors import InputError
from tests.course.review.conftest import CORRECT, MARKUP
from tests.support.sheet import python_text

OWN = {"Origin": "http://localhost"}
ADA, CEM = "Ada Byron_11", "Cem Kaya_13"


class Tab:
    """One open page of one running app."""

    def __init__(self, course, hand_in_id=ADA, me="Kim"):
        self.room = Classroom(course.out)
        self.client = create_app(self.room, "token").test_client()
        self.client.set_cookie("tutor", me)
        self.id, self.path = hand_in_id, f"/token/hand-in/{file_stem(hand_in_id)}"
        self.file = course.folder / "marking" / f"{file_stem(hand_in_id)}.toml"
        self._see(self.client.get(self.path))

    def _see(self, response):
        self.text = unescape(response.text)
        if found := re.search(r'data-version="(\w+)"', self.text):
            self.version = found[1]
        return response.status_code

    def save(self, action="set_values", headers=OWN, **form):
        data = {"action": action, "version": self.version, **form}
        return self._see(self.client.post(self.path, data=data, headers=headers))

    @property
    def result(self):
        return self.room.row(self.id).result

    @property
    def entry(self):
        return tomllib.loads(self.file.read_text("utf-8"))["override"][0]


def test_only_its_own_pages_with_the_token_get_in(course):
    tab = Tab(course)
    assert tab.client.get("/token/", base_url="http://127.0.0.1:8123").status_code == 200
    for path in ("/", "/toke/", "/tökén/", "/static/main.js", "/wrong/static/main.js"):
        assert tab.client.get(path).status_code == 403
    for headers in ({"Host": "example.org"}, {"Host": "localhost.example.org"}, {"Origin": "null"}):
        assert tab.client.get("/token/", headers=headers).status_code == 403
    for headers in ({}, {"Origin": "http://example.org"}, {"Origin": "http://localhost:81"}):
        assert tab.save(adjust="1", headers=headers) == 403
    assert not tab.file.exists()


def test_a_save_from_a_stale_page_is_held_back_even_in_another_process(course):
    kim, lee = Tab(course), Tab(course, me="Lee")
    assert kim.save(**{"criteria.style": "1,5"}) == 200
    assert lee.save(**{"criteria.style": "0"}) == 409
    assert (lee.entry["criteria"], 'data-saved-by="Kim"' in lee.text) == ({"style": 1.5}, True)
    assert lee.save(adjust="\u22121") == 200
    assert (lee.result.ledger.points, lee.entry["saved_by"]) == (10.5, "Lee")


def test_saves_of_two_apps_at_the_same_moment_are_all_kept(course):
    tabs = Tab(course), Tab(course)

    def comment(number):
        form = {"action": "give", "stem": file_stem(ADA)}
        for part in range(5):
            data = form | {"comment": f"{number}.{part}"}
            assert tabs[number].client.post("/token/", data=data, headers=OWN).status_code == 200

    with ThreadPoolExecutor(2) as pool:
        list(pool.map(comment, (0, 1)))
    assert len(set(tabs[0].entry["comment"].split())) == 10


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
    before = tab.file.read_bytes()
    for form, cause in [
        ({"criteria.style": "3"}, "style takes 0 to 2 points"),
        ({"criteria.style": "nan"}, "style takes 0 to 2 points"),
        ({"adjust": "one"}, "`one` is not a number"),
        ({"adjust": "inf"}, "adjust: must be a number from"),
        ({"score": "50"}, "needs a `reason`"),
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
    assert tab.file.read_bytes() == before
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
    assert (tab.save(comment="Fine"), "Two files decide it differently" in tab.text) == (409, True)
    assert tab.save(comment="Fine") == 200
    assert (tab.result.ledger.points, tab.result.terms.flags) == (10, ())
    assert (course.folder / "overrides.toml").read_text() == text


def test_text_is_saved_as_it_was_typed(course):
    tab, said = Tab(course), f"{MARKUP}\n\"\"\"\\u0041 ''' \x07 [[override]]"
    tab.save("comment_on_line", path="explorer.py", line="2", text=said)
    tab.save("comment_on_line", path="explorer.py", line="3", text="Second")
    assert [each.text for each in Tab(course).result.terms.line_comments] == [said, "Second"]
    tab.save("comment_on_line", path="explorer.py", line="2", index="0")
    assert [(each.line, each.author) for each in tab.result.terms.line_comments] == [(3, "Kim")]


def test_a_comment_for_many_is_added_once_and_can_be_taken_back(course):
    tab = Tab(course, CEM)
    tab.save(comment="For Cem")
    for action, comment in (("give", "For Cem\n\nFor all"),) * 2 + (("take_back", "For Cem"),):
        form = {"action": action, "comment": "For all", "stem": [file_stem(CEM), "Eve_15"]}
        assert tab.client.post("/token/", data=form, headers=OWN).status_code == 200
        assert tab.result.terms.comment == comment
    assert tab.room.row(ADA).result.terms.comment == ""


@pytest.mark.parametrize(("search", "name"), [("Müller, Jörg", "Jörg"), ("lukasz", "Nowak")])
def test_search(course, search, name):
    page = Tab(course).client.get("/token/", query_string={"search": search}).text
    (found,) = re.findall(r'class="open"[^>]*>(.*?)<', page)
    assert name in found


def test_removing_a_corrected_copy_takes_its_deduction_along(course):
    tab = Tab(course, CEM)
    tab.save("full_marks")
    assert tab.save("edit", path="explorer.py", source=CORRECT, points="2") == 200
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
