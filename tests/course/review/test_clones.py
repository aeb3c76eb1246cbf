"""Two tutors on two clones of the course, which plain git merges."""

import random
import re
import shutil
import subprocess

import pytest

from grader.course.marking.marks import Subject
from grader.course.review.classroom import Classroom
from grader.course.review.forms import shown
from tests.course.review.tabs import ADA, BOB, CEM, EVE, Tab
from tests.course.review.test_two_tutors import PLACE, STYLE, holders, new_deduction

pytestmark = pytest.mark.skipif(not shutil.which("git"), reason="git is not installed")
SETTINGS = ("user.name=Tutor", "user.email=tutor@example.org", "commit.gpgsign=false")


def git(course, *arguments):
    options = [part for each in SETTINGS for part in ("-c", each)]
    subprocess.run(["git", *options, *arguments], cwd=course.folder, check=True, timeout=60)


def merge(*courses):
    for course in courses:
        git(course, "add", "-A")
        git(course, "commit", "-q", "--allow-empty", "-m", "Marking")
    for course, other in (courses, courses[::-1]):
        git(course, "pull", "-q", "--no-rebase", "--no-edit", str(other.folder), "HEAD")


@pytest.fixture
def clones(course, tmp_path):
    course.write(".gitignore", "/reports\n/download.zip\n")
    git(course, "init", "-q")
    git(course, "add", "-A")
    git(course, "commit", "-q", "-m", "The course")
    return course, course.copy_to(tmp_path / "clone")


@pytest.fixture
def tutors(clones):
    return Tab(clones[0], CEM), Tab(clones[1], CEM, "Lee")


def merged(*tabs):
    merge(*(tab.course for tab in tabs))
    for tab in tabs:
        tab.reload()


def flags(tab):
    return [flag.key for flag in tab.result.terms.flags]


def test_deductions_that_start_alike_stay_two_with_a_digit_each(tutors):
    for tab, end in zip(tutors, ("left", "right"), strict=True):
        tab.save("deduct", given="", text=f"The map has no wall on the {end}", points="1")
    merged(*tutors)
    for tab in tutors:
        assert len(tab.result.terms.deductions) == 2
        assert sorted(each.key for _, each in tab.room.decider.dossiers.deductions.values()) == [
            1,
            2,
        ]


def test_a_deduction_that_one_removes_as_the_other_gives_it_stays(tutors):
    kim, lee = tutors
    name = new_deduction(kim)
    merged(kim, lee)
    assert kim.post("/token/deductions", action="remove", name=name) == 200
    assert kim.room.decider.dossiers.deductions == {}
    lee.save("deduct", name=name, given="")
    merged(kim, lee)
    assert (holders(kim, name), kim.result.terms.deductions[0].text) == ([CEM], "No comments")


def choose(tab, whose):
    (form,) = re.findall(r'class="card staff choice">(.*?)</form>', tab.html, re.DOTALL)
    source = re.search(rf'name="source" value="([\w-]+)">Keep {whose}', form)[1]
    return tab.post(tab.path, **dict(tab.hidden_fields(form)), source=source, version=tab.version)


def test_one_field_with_two_values_needs_a_look_until_somebody_chooses(tutors):
    kim, lee = tutors
    kim.save(**{STYLE: "2"}, adjust="1")
    lee.save(**{STYLE: "0.5"}, adjust="1")
    merged(kim, lee)
    kim.save("review", done="")
    assert flags(kim) == flags(lee) == ["saving.unsettled"]
    assert choose(lee, "Kim") == 200
    merged(kim, lee)
    assert (flags(kim), kim.entry.criteria, kim.entry.adjust) == ([], {"style": 2}, 1)


def test_a_deduction_with_two_prices_holds_back_all_who_have_it(tutors):
    kim, lee = tutors
    name = new_deduction(kim)
    kim.for_many("give", ADA, CEM, name=name)
    merged(kim, lee)
    for tab, points in ((kim, "2"), (lee, "3")):
        form = {"action": "change", "name": name, "seen.points": "1", "points": points}
        tab.post("/token/deductions", **form)
    merged(kim, lee)
    assert flags(kim) == flags(Tab(kim.course, ADA, beside=kim)) == ["saving.unsettled"]
    assert choose(kim, "Lee") == 200
    assert (flags(kim), kim.result.terms.deductions[0].points) == ([], 3)


def test_changes_that_are_valid_only_apart_do_not_stop_the_app(tutors):
    kim, lee = tutors
    kim.save(reason="Ill")
    merged(kim, lee)
    kim.save(reason="", seen={"reason": "Ill"})
    lee.save(score="50")
    kim.save("partner", person="14", add="")
    Tab(lee.course, EVE, "Lee", beside=lee).save("partner", person="14", add="")
    merged(kim, lee)
    assert (kim.entry.score, kim.entry.reason) == (50, "Ill")
    tabs = [Tab(kim.course, each, beside=kim) for each in (CEM, EVE)]
    (second,) = [tab for tab in tabs if flags(tab) == ["saving.unsettled"]]
    assert "Not a partner here" in second.text
    second.save("partner", person="14")
    assert (flags(second), sum(len(tab.result.terms.members) for tab in tabs)) == ([], 3)


def test_what_both_have_undone_can_be_redone(tutors):
    kim, lee = tutors
    kim.save(adjust="1")
    merged(kim, lee)
    for tab in tutors:
        tab.undo(tab.saves[0])
    merged(kim, lee)
    assert kim.entry.adjust is None
    assert (kim.undo(kim.saves[1]), kim.status, kim.entry.adjust) == (200, "Redone: Adjust: 1", 1)


class Player:
    """A tutor who changes things at random, with a model of what has been acknowledged.

    The model is by hand-in and key: each value that was written, and the values that its writer
    had before them. Every value is unique, so none can be mistaken for another.
    """

    def __init__(self, course, name, dice, writes, beside=None):
        first = Tab(course, ADA, name, beside)
        self.tabs = {each: Tab(course, each, name, first) for each in (ADA, BOB, CEM)}
        self.name, self.dice, self.writes, self.course = name, dice, writes, course
        self.on_screen, self.undoable = {}, []

    def standing(self, at):
        """The values that nobody has knowingly replaced or undone."""
        own = [w for w in self.writes.values() if w["at"] == at and not self.is_undone(w)]
        return [w for w in own if not any(w["n"] in other["knew"] for other in own)]

    def is_undone(self, write):
        return ("undo", write["save"]) in self.writes

    def play(self, n):
        tab = self.tabs[self.dice.choice(list(self.tabs))]
        move = self.dice.choice([self.type] * 4 + [self.remark, self.to_many, self.undo, self.look])
        move(tab, n)

    def note(self, tab, n, at, value):
        knew = {w["n"] for w in self.writes.values() if w["at"] == at}
        save = tab.saves[-1]
        self.writes[n, at] = {"n": n, "at": at, "value": value, "knew": knew, "save": save}
        self.undoable.append(save)

    def look(self, tab, n):
        tab.reload()
        for key in ("adjust", "at_least", STYLE, "comment"):
            value = tab.room.decider.written.marks.value(Subject(tab.id), key)
            self.on_screen[tab.id, key] = shown(value)

    def type(self, tab, n):
        key = self.dice.choice(("adjust", "at_least", STYLE, "comment"))
        at, value = (tab.id, key), f"Text {n}." if key == "comment" else n / 1000
        seen = self.on_screen.get(at, "")
        saved = {shown(w["value"]) for w in self.standing(at)} or {""}
        status = tab.save(**{key: str(value)}, seen={key: seen})
        # It asks if and only if this very field has changed.
        assert status == (200 if seen in saved else 409) or len(saved) > 1
        if status == 409 and self.dice.random() < 0.5:
            status = tab.save(**{key: str(value)}, seen={key: tab.json["rivals"][0]["theirs"]})
        if status == 200:
            self.note(tab, n, at, value)
            self.on_screen[at] = shown(value)

    def remark(self, tab, n):
        tab.reload()
        if (remarks := tab.remarks()) and self.dice.random() < 0.6:
            remark, text = self.dice.choice(remarks), self.dice.choice(["", f"Line {n}."])
        else:
            remark, text = PLACE | {"new_id": f"{n:08x}"}, f"Line {n}."
        assert tab.save("comment_on_line", **remark, text=text) == 200
        key = f"line_comments.{remark.get('comment') or remark['new_id']}"
        self.note(tab, n, (tab.id, key), text or None)

    def to_many(self, tab, n):
        name, ids = new_deduction(tab, f"The same five words first, {n}"), (tab.id, EVE)
        assert tab.for_many("give", *ids, name=name, comment=f"All {n}.", new_id=f"{n:08x}") == 200
        for each in ids:
            self.note(tab, n, (each, f"deductions.{name}"), name)
            self.note(tab, n, (each, f"comments.{n:08x}"), f"All {n}.")

    def undo(self, tab, n):
        if self.undoable:
            save = self.dice.choice(self.undoable)
            self.undoable = [each for each in self.undoable if each != save]
            own = [w for w in self.writes.values() if w.get("save") == save]
            counts = any(w in self.standing(w["at"]) for w in own)
            assert tab.undo(save) == (200 if counts else 400)
            if counts:
                self.writes["undo", save] = {"at": None}

    def check(self):
        """Reads the files afresh, as the next run of `grade` would."""
        room = Classroom(self.course.out)
        for hand_in_id in (ADA, BOB, CEM, EVE):
            terms, marks = room.row(hand_in_id).result.terms, room.decider.written.marks
            keys = {
                w["at"][1] for w in self.writes.values() if w["at"] and w["at"][0] == hand_in_id
            }
            expected = {k: [w["value"] for w in self.standing((hand_in_id, k))] for k in keys}
            rivals = {k: values for k, values in expected.items() if len(set(values)) > 1}
            assert any(f.key == "saving.unsettled" for f in terms.flags) == bool(rivals)
            for key, values in rivals.items():
                offered = marks.standing(Subject(hand_in_id), key)
                assert {shown(mark.value) for mark in offered} == set(map(shown, values))
            found = {terms.adjust or None, terms.at_least, terms.criteria[0].points}
            found |= {*terms.comment.split("\n\n"), *(each.text for each in terms.line_comments)}
            found = found - {None, ""} | {each.name for each in terms.deductions}
            assert found <= {value for values in expected.values() for value in values}
            assert all(found & set(values) for values in expected.values() if any(values))


@pytest.mark.parametrize("seed", [1])
def test_random_changes_on_one_app_are_all_in_the_files(course, seed):
    dice, writes = random.Random(seed), {}
    kim = Player(course, "Kim", dice, writes)
    lee = Player(course, "Lee", dice, writes, beside=kim.tabs[ADA])
    for n in range(1, 101):
        dice.choice((kim, lee)).play(n)
    assert len(writes) > 50
    kim.check()


@pytest.mark.parametrize("seed", [2])
def test_random_changes_on_two_clones_are_all_in_the_merged_files(clones, seed):
    dice = random.Random(seed)
    kim, lee = Player(clones[0], "Kim", dice, {}), Player(clones[1], "Lee", dice, {})
    for n in range(1, 121):
        dice.choice((kim, lee)).play(n)
        if n % 30 == 0:
            merge(*clones)
            kim.writes, lee.writes = kim.writes | lee.writes, lee.writes | kim.writes
            kim.check()
    assert len(kim.writes) > 50
    lee.check()
