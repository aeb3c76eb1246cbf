"""Two tutors and a head TA, from a Moodle download to the export, in a real browser."""

import signal
from contextlib import chdir, contextmanager

import pytest

from tests.course.review.conftest import CORRECT, MARKUP, UPLOADS, download
from tests.intake.packing import zipped
from tests.lms.exports.outputs import entries_of, export, rows_of
from tests.support.course import finish

expect = pytest.importorskip("playwright.sync_api", reason="Playwright is not installed").expect


@contextmanager
def running(course, stop=signal.SIGINT):
    process = course.start("review")
    try:
        address = process.stdout.readline().strip()
        assert address.startswith("http://127.0.0.1:"), finish(process).stderr
        yield address
    finally:
        process.send_signal(stop)
        outcome = finish(process)
    assert "Traceback" not in outcome.stderr, outcome.stderr
    assert outcome.status == (0 if stop == signal.SIGINT else -stop)


class Tutor:
    def __init__(self, page, address, name):
        self.page, self.address = page, address
        page.goto(address)
        page.fill("#me", name)
        with page.expect_navigation():
            page.keyboard.press("Enter")

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def enter(self, key, text, then="Enter"):
        self.press(key)
        self.page.keyboard.insert_text(text)
        self.press(then)

    def go(self, key, heading):
        with self.page.expect_navigation():
            self.press(key)
        expect(self.page.locator("h1")).to_contain_text(heading)

    def open(self, name):
        self.page.goto(self.address)
        with self.page.expect_navigation():
            self.page.locator("a.open", has_text=name).click()

    def sees(self, selector, text):
        expect(self.page.locator(selector)).to_have_text(text)

    def reads(self, selector, text):
        expect(self.page.locator(selector)).to_contain_text(text)


@pytest.fixture
def tutor(browser):
    """Each has a browser of their own. A script error or a dialog fails the test."""
    problems, contexts = [], []

    def sit_down(address, name):
        contexts.append(browser.new_context(viewport={"width": 1000, "height": 600}))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: problems.append(f"script: {error}"))
        page.on("dialog", lambda dialog: (problems.append(dialog.type), dialog.accept()))
        page.on("console", lambda line: "Security" in line.text and problems.append(line.text))
        return Tutor(page, address, name)

    yield sit_down
    for context in contexts:
        context.close()
    assert problems == []


def kim_marks_by_keyboard(kim):
    kim.go("m", "Kim")
    kim.go("s", "Ada Byron")
    kim.press("r")
    kim.reads("#trouble", "Mark style first")
    kim.enter("c", "1,5")
    kim.press("s", "ArrowDown", "ArrowDown")
    kim.enter("Enter", MARKUP, "Control+Enter")
    kim.sees("li:nth-child(3) .remark p", MARKUP)
    kim.sees("#points", "11.5")
    expect(kim.page.locator(".listing .keyword", has_text="class")).to_have_count(1)
    kim.go("r", "Bob Stone")

    kim.reads("#mistake", "With this fix, it earns")
    kim.page.fill("#take-fix [name=points]", "1")
    kim.press("Escape", "x", "f")
    kim.reads("#correction .added", "class Explorer:")
    kim.sees("#points", "11")
    kim.go("r", "Cem Kaya")

    kim.press("f")
    kim.sees("#points", "5.5")
    kim.enter("t", "5.12.2025", "Tab")
    kim.page.fill("#exception [name=reason]", "Doctor's note")
    kim.press("Control+Enter")
    kim.sees("#points", "7")
    kim.press("Escape")
    kim.enter("d", "Gives up on loops", "Tab")
    kim.press("1", "Enter")
    kim.sees("#points", "6")
    kim.go("r", "All")
    kim.reads("#filters [data-key=m]", "3/3")


def lee_settles_the_exceptions(lee):
    lee.go("m", "Lee")
    lee.go("l", "Needs a look")
    lee.go("s", "Jörg Müller")
    older = lee.page.get_attribute("#choice option[value$='/explorer.py']", "value")
    lee.page.select_option("#choice select", older)
    lee.page.click("#choice button")
    expect(lee.page.locator("#needs-a-look")).to_have_count(0)
    lee.press("f", "p")
    lee.sees("#points", "12")
    lee.page.select_option("#add-partner select", "14")
    lee.page.click("#add-partner button")
    lee.page.fill("#member-14 [name=adjust]", "-2")
    lee.press("Enter")
    lee.sees("#member-14 b", "10")
    lee.press("Escape")
    lee.go("r", "Łukasz Nowak")

    mailed = {"name": "new.zip", "mimeType": "application/zip"}
    lee.page.set_input_files("#mailed [type=file]", mailed | {"buffer": zipped({"e.py": CORRECT})})
    lee.page.click("#mailed button")
    lee.reads("#files", "class Explorer")
    lee.press("f")
    lee.sees("#points", "12")
    lee.go("r", "Needs a look")
    lee.reads("main", "Nothing is in this queue")


def both_open_one_hand_in(kim, lee):
    kim.open("Eve")
    kim.page.route("**/state", lambda route: route.abort())
    lee.open("Eve")
    lee.sees("h1", f"Eve {MARKUP}")
    lee.enter("c", "2")
    lee.sees("#points", "7")
    kim.enter("c", "1")
    kim.reads("#trouble", "Lee has changed “style” meanwhile.Theirs: 2Yours: 1")
    kim.page.click("text=Keep mine")
    kim.sees("#points", "6")


def head_ta_gives_one_deduction_to_all_with_that_mistake(head):
    head.open("Eve")
    with head.page.expect_navigation():
        head.press("g")
    expect(head.page.locator("a.open")).to_have_count(2)
    head.page.select_option("#give select", index=1)
    head.enter("g", "See the sheet's second rule.", "Control+Enter")
    head.sees("#rows b", ["6", "5"])
    with head.page.expect_navigation():
        head.page.click("text=Deductions")
    head.page.fill("[id^=deduction-gives-up-on-loops] [name=points]", "0,5")
    head.press("Enter")
    head.sees("#status", "Saved")
    head.page.goto(head.address)
    head.press("p")
    head.sees("#outcome", "The reports are up to date.")


def exported(course):
    with chdir(course.folder):
        outcome = export("moodle", "worksheet.csv")
    assert outcome.exit_code == 0, outcome.output
    return [row[5] for row in rows_of(course.out / "export/moodle-worksheet.csv")[1:]]


def test_a_week(course, tutor):
    with running(course, stop=signal.SIGKILL) as address:
        kim, lee, head = (tutor(address, name) for name in ("Kim", "Lee", "Pat"))
        kim_marks_by_keyboard(kim)
        lee_settles_the_exceptions(lee)
        both_open_one_hand_in(kim, lee)
        head_ta_gives_one_deduction_to_all_with_that_mistake(head)
        assert exported(course) == ["11.5", "11", "6.5", "10", "5.5", "12", "12"]

        course.edit("grade.toml", 'name = "loops"\nweight = 1', 'name = "loops"\nweight = 3')
        newer = UPLOADS | {"Ada Byron_11": {"explorer.py": "# Newer\n" + CORRECT}}
        (course.folder / "download.zip").write_bytes(download(newer))
        course.grade_here("download.zip")
        head.go("a", "All")
        head.go("b", "Below published")
        head.sees("#rows .figure:has(s)", ["6.5 4", "5.5 3"])
        head.page.uncheck("#rows [value=Eve_15]")
        head.page.click("text=Keep the published points")
        head.sees("#rows .figure:has(s)", ["5.5 3"])

    with running(course) as address:
        kim = tutor(address, "Kim")
        kim.go("l", "Needs a look")
        kim.go("s", "Ada Byron")
        kim.reads("#needs-a-look", "The sources are not those")
        kim.sees("li:nth-child(4) .remark p", MARKUP)
        kim.press("h")
        kim.reads("#history", "sources")
        kim.press("b")
        expect(kim.page.frame_locator("#student-page").locator("body")).to_contain_text(MARKUP)
        kim.go("r", "Needs a look")
        kim.open("Eve")
        kim.press("e")
        kim.page.fill("#edit textarea", CORRECT)
        kim.press("Control+Enter")
        kim.sees("#points", "9.5")

    assert exported(course) == ["11.5", "11", "6.5", "10", "9.5", "12", "12"]
    assert [entry["needs_a_look"] for entry in course.results().values()] == [[]] * 6
    pages = entries_of(course.out / "export/moodle-feedback.zip")
    cems = next(page for name, page in pages.items() if name.startswith("Cem"))
    assert ("Gives up on loops" in cems, "second rule" in cems, "Doctor" in cems) == (
        True,
        True,
        False,
    )
    assert not any("<img src=x" in page for page in pages.values())
