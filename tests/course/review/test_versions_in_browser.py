"""An absentee's mail, its other files and a fix on it, in a real browser."""

from tests.course.review.conftest import NO_COLON
from tests.course.review.test_in_browser import expect, running, tutor  # noqa: F401
from tests.intake.packing import zipped
from tests.support.course import ROOT

SCRIPT = "<svg xmlns='http://www.w3.org/2000/svg' onload='alert(1)'/>"


def test_a_tutor_takes_a_mail_reads_its_files_and_fixes_it(course, tutor):  # noqa: F811
    files = {"explorer.py": NO_COLON, "a.svg": SCRIPT, "c.pdf": f"<html>{SCRIPT}"}
    files["b.png"] = (ROOT / "fixtures/pictures/cat.png").read_bytes()
    mail = {"name": "work.zip", "mimeType": "application/zip", "buffer": zipped(files)}
    with running(course) as address:
        kim = tutor(address, "Kim")
        page = kim.page
        page.click("#absentees summary")
        page.select_option("#mailed select", "14")
        page.set_input_files("#mailed [type=file]", mail)
        page.fill("#mailed [name=time]", "2025-12-02T08:00")
        with page.expect_navigation():
            page.click("#mailed button")
        kim.sees("h1", "Dora Lenz")

        kim.press("o")
        kim.sees("#other-file-1 pre", SCRIPT)
        page.click("#other-file-2 summary")
        page.click("#other-file-3 summary")
        expect(page.locator("#other-file-2 img")).not_to_have_js_property("naturalWidth", 0)
        assert page.get_attribute("#other-file-3 iframe", "src").startswith("blob:")

        kim.press("w")
        findings = page.frame_locator("#ta-page").locator("main")
        expect(findings).to_contain_text("could not be compiled")
        kim.press("x")
        expect(findings).to_contain_text("The corrected copy passed every maze")
