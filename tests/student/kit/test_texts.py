import re

import pytest

from grader.messages import LANGS
from reference.explorer import Explorer
from reference.grid import Grid
from reference.maze import Maze
from tests.student.kit.kits import default_kit, small_kit
from tests.support.course import ROOT

OWN_COURSE = """title = "Blatt *7* <script>"
[scoring]
map = 52.5
rule = 27.5
marks = 20
pass_mark = 61
[limits]
walks_per_path = 13
extra_walks = 777
calls_between_walks = 987
seconds = 3.25
seconds_per_1000_cells = 9
max_seconds = 44
memory_mb = 333
[java]
release = 11
kit_form = "int"
[course]
deadline = "2027-01-12 23:59"
timezone = "Europe/Berlin"
late_penalty = 15
late_penalty_per_day = 8
"""


def test_the_copies_in_docs_are_current():
    documents = [name for name in default_kit() if name.startswith("docs/")]
    assert len(documents) == 4
    for name in documents:
        copy = ROOT / "docs/student" / name.removeprefix("docs/")
        current = copy.read_text("utf-8").encode() == default_kit()[name]
        assert current, "run `grade kit --out KIT`, and copy KIT/docs to docs/student"


@pytest.mark.parametrize("lang", LANGS)
def test_the_sheet_states_the_courses_own_terms(lang):
    sheet = small_kit(OWN_COURSE)[f"docs/task-sheet.{lang}.md"].decode()
    figures = re.findall(r"\d+(?:\.\d+)?", sheet.replace(",", ".") if lang == "de" else sheet)
    configured = {"52.5", "27.5", "20", "61", "13", "777", "987", "3.25", "9", "44", "333", "11"}
    assert configured | {"15", "8", "2027", "59"} <= set(figures)
    assert not {"70", "30", "80", "256", "120", "17"} & set(figures)
    assert "void walk(int d)" in sheet
    assert "Europe/Berlin" in sheet


def test_both_languages_have_the_same_structure():
    def skeleton(text):
        return re.findall(r"(?m)^(?:#+|\||-|\d\.|```)", text)

    documents = default_kit()
    for name in ("task-sheet", "student-guide"):
        assert skeleton(documents[f"docs/{name}.en.md"].decode()) == skeleton(
            documents[f"docs/{name}.de.md"].decode()
        )


@pytest.mark.parametrize("lang", LANGS)
def test_the_worked_example_is_what_the_reference_does(lang):
    sheet = default_kit()[f"docs/task-sheet.{lang}.md"].decode()
    rows = re.findall(r"(?m)^\| \((\d), (\d)\) \|.*\|(.*)\|(.*)\|$", sheet)
    told = [
        (call, (int(x), int(y)), direction)
        for x, y, marks, walk in rows
        for call, column in (("mark", marks), ("walk", walk))
        for direction in re.findall(r"[A-Z]+", column)
    ]
    done = []

    class Recorded(Maze):
        def mark(self, direction):
            done.append(("mark", self._cell, direction.name))
            super().mark(direction)

        def walk(self, direction):
            done.append(("walk", self._cell, direction.name))
            super().walk(direction)

    Explorer().explore_maze(Recorded(Grid(tuple(re.findall(r"(?m)^. \d  (#.*)", sheet)))))
    assert told == done


def test_the_title_stays_text():
    page = small_kit(OWN_COURSE)["task-sheet.en.html"].decode()
    assert "<h1>Blatt *7* &lt;script&gt;: map a maze</h1>" in page
    assert "<script" not in page


def test_every_link_in_the_kit_leads_to_a_file():
    files = default_kit()
    links = [
        name[: name.rfind("/") + 1] + target
        for name, content in files.items()
        if name.endswith((".md", ".html"))
        for target in re.findall(r'(?:href="|\]\()([^")]+)', content.decode())
    ]
    assert len(links) >= 12
    assert set(links) <= set(files)
