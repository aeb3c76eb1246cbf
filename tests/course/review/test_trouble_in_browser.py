"""Slow, failed and rival saves, in a real browser."""

import logging
import threading

import pytest
from werkzeug.serving import make_server

from tests.course.review.conftest import CORRECT
from tests.course.review.tabs import CEM, Tab, fill_disk
from tests.course.review.test_in_browser import expect, tutor  # noqa: F401
from tests.course.review.test_two_tutors import PLACE, STYLE, comments, holders, new_deduction

STYLE_FIELD, TICK = f'[name="{STYLE}"]', ".deduction input"


@pytest.fixture
def lee(course):
    """Works without a browser, on the same app."""
    return Tab(course, CEM, "Lee")


@pytest.fixture
def sit_down(lee, tutor):  # noqa: F811
    logging.getLogger("werkzeug").setLevel(logging.ERROR)
    server = make_server("127.0.0.1", 0, lee.app, threaded=True)
    threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()

    def as_kim(path=lee.path, *, watching=False):
        kim = tutor(f"http://127.0.0.1:{server.port}{path}", "Kim")
        if not watching:
            kim.page.route("**/state", lambda route: route.abort())
        return kim

    yield as_kim
    server.shutdown()
    server.server_close()


class Line:
    """The connection to the app, on which saves wait until they are let through."""

    def __init__(self, page):
        self.page, self.held = page, []
        page.route("**/hand-in/*", self._hold)

    def _hold(self, route):
        self.held.append(route) if route.request.method == "POST" else route.continue_()

    def next_save(self):
        for _ in range(1000):
            if self.held:
                return self.held.pop(0)
            self.page.wait_for_timeout(10)
        raise AssertionError("No save was sent.")

    def let_through(self, count):
        for _ in range(count):
            self.next_save().continue_()
        expect(self.page.locator("#status")).not_to_have_text("Saving…")


def test_slow_saves_keep_their_order_and_what_is_typed_meanwhile(lee, sit_down):
    name = new_deduction(lee)
    lee.save(**{STYLE: "1"})
    for text in "ABC":
        lee.save("comment_on_line", **PLACE, text=text)
    kim = sit_down()
    line = Line(kim.page)
    kim.enter("c", "2")
    kim.enter("c", "1")
    kim.press("1", "1")
    kim.page.locator("#files button:text-is('Remove')").nth(0).dblclick()
    kim.page.locator("#files button:text-is('Remove')").nth(1).click()
    kim.enter("m", "Half a", "Space")
    kim.sees("#status", "Saving…")
    line.let_through(6)
    kim.sees("#status", "Not saved yet")
    kim.page.keyboard.insert_text("thought")
    kim.press("Escape")
    line.let_through(1)
    kim.sees("#status", "Saved")
    assert (lee.entry.criteria, lee.entry.comment) == ({"style": 1}, "Half a thought")
    assert (holders(lee, name), comments(lee)) == ([], [("C", "Lee")])

    kim.enter("a", "3")
    kim.press("z")
    line.let_through(2)
    assert (lee.entry.adjust, lee.entry.comment) == (None, "Half a thought")
    expect(kim.page.locator("#adjust .number")).to_have_value("")

    kim.press("s")
    kim.enter("Enter", "Once", "Control+Enter")
    answered = line.next_save()
    answered.fetch()
    answered.abort()
    kim.reads("#trouble", "does not answer")
    kim.page.click("text=Try again")
    line.let_through(1)
    assert comments(lee) == [("C", "Lee"), ("Once", "Kim")]


def test_what_was_not_saved_stays_marked_and_keeps_the_tutor_here(lee, sit_down, monkeypatch):
    name = new_deduction(lee)
    lee.save(**{STYLE: "1"})
    kim = sit_down()
    kim.enter("c", "1,5p")
    kim.enter("a", "1")
    kim.sees("#points", "6")
    kim.press("r")
    kim.reads("#trouble", "style: `1,5p` is not a number")
    kim.sees("#status", "Not saved")
    expect(kim.page.locator(STYLE_FIELD)).to_have_attribute("aria-invalid", "true")
    kim.enter("c", "1,5")
    kim.sees("#status", "Saved")
    assert not lee.entry.reviewed

    with monkeypatch.context() as patch:
        fill_disk(patch, after=0)
        kim.press("1")
        kim.reads("#trouble", "No space left")
    expect(kim.page.locator(TICK)).not_to_be_checked()
    kim.page.click("text=Try again")
    expect(kim.page.locator(TICK)).to_be_checked()
    assert holders(lee, name) == [CEM]

    big = {"name": "big.zip", "mimeType": "application/zip", "buffer": b"x" * 11}
    kim.page.eval_on_selector("[type=file]", "field => field.dataset.maxBytes = 10")
    kim.page.set_input_files("[type=file]", big)
    kim.page.click("#mailed button")
    kim.reads("#trouble", "30 MB at most")
    kim.page.click("text=Discard")

    kim.enter("t", "2025-12-05", "Escape")
    kim.press("r")
    kim.reads("#trouble", "Not saved yet: 2025-12-05")
    kim.page.click("text=Discard")
    with kim.page.expect_navigation():
        kim.press("r")
    assert (lee.entry.reviewed, lee.entry.extension) == (True, None)


def test_a_rival_value_is_shown_and_the_tutor_chooses(lee, sit_down):
    lee.save("comment_on_line", **PLACE, text="Earlier")
    kim = sit_down()
    lee.save(extension="2025-12-05", reason="Ill", adjust="2")
    kim.page.click("#exceptions summary")
    kim.page.fill("#exception [name=at_least]", "4")
    kim.page.fill("#exception [name=reason]", "Promised")
    kim.page.fill("#adjust .number", "1")
    kim.press("Enter")
    kim.reads("#trouble", "Theirs: 2Yours: 1")
    kim.page.click("text=Keep theirs")
    expect(kim.page.locator("#adjust .number")).to_have_value("2")
    kim.page.click("#exception button")
    kim.page.click("text=Keep both")
    kim.sees("#status", "Saved")
    entry = lee.entry
    assert (entry.extension, entry.at_least, entry.reason) == ("2025-12-05", 4, "Ill\n\nPromised")

    kim.page.click(".listing li:nth-child(4)")
    kim.page.keyboard.insert_text("if a:\n    b()")
    kim.page.select_option("[data-reuse]", "Earlier")
    kim.press("Control+Enter")
    kim.reads("li:nth-child(4) .remark p", "Earlier")
    assert kim.page.inner_text("li:nth-child(4) .remark p") == "if a:\n    b()\nEarlier"

    kim.press("e")
    kim.page.fill("#edit textarea", CORRECT + "# Kim\n")
    lee.edit(CORRECT, points="1")
    kim.press("Control+Enter")
    kim.reads("#trouble", "+# Kim")
    kim.page.click("text=Keep theirs")
    expect(kim.page.locator("#editor")).to_be_hidden()
    assert "# Kim" not in lee.result.terms.correction


def test_the_queue_follows_the_disk_and_gives_only_when_told(lee, sit_down):
    name = new_deduction(lee)
    kim = sit_down("/token/", watching=True)
    kim.press("g")
    kim.page.select_option("#give select", name)
    kim.page.focus("#tick-all")
    kim.press("Enter")
    kim.page.check("#rows [value=Eve_15]")
    lee.save(score="50", reason="Agreed")
    expect(kim.page.locator("#rows b")).to_have_text(["6"], timeout=20_000)
    assert holders(lee, name) == []
    kim.page.click("#give .primary")
    kim.sees("#outcome", "Saved for 1.")
    kim.press("z")
    kim.sees("#outcome", "Undone for 1.")
    assert holders(lee, name) == []
