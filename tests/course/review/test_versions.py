"""Mailed versions, corrections on top of them, and other files, through the app."""

import io
import re
from html import unescape

import pytest

from tests.course.courses import flag_keys
from tests.course.review.conftest import CORRECT, GIVES_UP, NO_COLON
from tests.course.review.tabs import BOB, CEM, OWN, Tab
from tests.intake.packing import zipped

JOERG, LUKASZ, DORA = "Jörg Müller_16", "Łukasz Nowak_17", "Dora Lenz"


def sent(files):
    as_bytes = {
        name: each if isinstance(each, bytes) else each.encode() for name, each in files.items()
    }
    return [(io.BytesIO(content), name) for name, content in as_bytes.items()]


def mail(tab, files, **form):
    return tab.save("upload", file=sent(files), **form)


def costs(tab):
    return [each.points for each in tab.result.terms.deductions]


def stored(course, folder):
    return [path.name for path in (course.folder / folder).rglob("*") if path.is_file()]


@pytest.mark.parametrize("way", ["file", "archive", "archive in corrections"])
def test_a_mailed_version_is_free_and_a_fix_on_it_costs(course, way):
    tab, archive = Tab(course, LUKASZ), zipped({"src/explorer.py": NO_COLON})
    if way == "archive in corrections":
        (course.folder / "corrections/17").mkdir(parents=True)
        (course.folder / "corrections/17/work.zip").write_bytes(archive)
    else:
        mail(tab, {"explorer.py": NO_COLON} if way == "file" else {"work.zip": archive})
    tab.reload()
    assert (tab.result.earned, costs(tab), tab.result.terms.flags) == (0, [], ())
    assert tab.save("take_fix", points="1") == 200
    assert (tab.result.earned, costs(tab), tab.result.terms.flags) == (100, [1], ())
    assert tab.result.terms.correction.count("\n+") == 2  # The heading, and the one line.

    tab.reload()
    assert tab.edit(NO_COLON) == 200
    assert (tab.result.earned, costs(tab), tab.result.terms.correction) == (0, [], "")
    assert "explorer.py" not in stored(course, "corrections")
    assert tab.save("remove_mail") == 200
    assert (tab.result.earned, stored(course, "mailed"), stored(course, "corrections")) == (
        *(None, [], []),
    )
    tab.undo()
    assert tab.result.earned == 0


def test_a_new_version_takes_the_place_of_the_correction_until_that_is_undone(course):
    tab = Tab(course, BOB)
    tab.save("take_fix", points="1")
    mail(tab, {"explorer.py": GIVES_UP})
    assert (tab.result.earned, costs(tab), tab.result.terms.flags) == (50, [], ())
    tab.undo()
    assert (tab.result.earned, costs(tab), stored(course, "mailed")) == (100, [1], [])


def test_a_tutor_chooses_among_uploads_and_mails_and_corrects_the_chosen_one(course):
    tab = Tab(course, JOERG)
    mail(tab, {"explorer.py": NO_COLON}, time="2025-12-04T08:00")
    choices = re.findall(r'<option value="([\w-]+/.*?)"', tab.text)
    seen = []
    for choice in choices:
        tab.save("choose_version", counts=choice)
        seen.append((tab.result.earned, tab.result.terms.late_penalty))
    assert seen == [(50, 0), (100, 0), (0, 20)]
    tab.save("choose_version", counts=choices[1])
    tab.reload()
    tab.edit(CORRECT + "# Mended\n", points="1")
    assert tab.result.terms.correction.endswith("\n+# Mended\n")
    assert "newer" not in tab.result.terms.correction
    tab.save("choose_version", counts=choices[0])
    assert (tab.result.earned, costs(tab)) == (50, [])


def test_a_correction_is_flagged_when_another_version_is_chosen_outside_the_app(course):
    tab = Tab(course, JOERG)
    tab.edit(GIVES_UP + "# Mended\n", points="1")
    course.write("overrides.toml", f'[[override]]\nid = "{JOERG}"\nexplorer = "explorer.py"')
    assert flag_keys(tab.result.terms) == ["copy_of_other"]


def test_a_review_ends_with_a_change_to_what_is_graded_in_any_clone(course):
    tab = Tab(course, BOB)
    tab.save("take_fix", points="1")
    tab.save("full_marks")
    tab.save("review", done="")
    assert tab.result.terms.reviewed
    (copy,) = course.folder.glob("corrections/*/explorer.py")
    copy.write_text(GIVES_UP)
    terms = Tab(course, BOB).result.terms
    assert (terms.reviewed, flag_keys(terms)) == (False, ["changed_since_review"])
    tab.reload()
    tab.save("review", done="")
    assert (tab.result.terms.reviewed, tab.result.terms.flags) == (True, ())


@pytest.mark.parametrize("files", [{"explorer.py": ""}, {"a.zip": zipped({"explorer.py": "\n"})}])
def test_an_empty_mail_is_refused_and_leaves_it_not_graded(course, files):
    tab = Tab(course, LUKASZ)
    assert (mail(tab, files), "holds no source code" in tab.text) == (400, True)
    assert (tab.result.score, tab.saves, stored(course, "mailed")) == (None, [], [])


def test_an_absentees_mail_is_marked_and_published_like_any_hand_in(course):
    queue = Tab(course, CEM)
    form = {"action": "upload", "person": "14", "time": "2025-12-03T08:00"}
    assert queue.post("/token/", OWN, file=sent({"explorer.py": CORRECT}), **form) == 204
    tab = Tab(course, DORA, beside=queue)
    tab.save("full_marks")
    tab.save("review", done="")
    assert (tab.result.points, tab.result.terms.reviewed) == (11, True)
    results = course.grade_here("download.zip")
    assert (results.absentees, course.results()[DORA]["points"]) == ((), 11)
    tab.reload()
    assert tab.save("remove_mail") == 204
    assert DORA not in tab.room.decider.decided


def test_other_files_come_as_data_that_no_browser_runs(course):
    tab, script = Tab(course, CEM), "<script>alert('ä')</script>"
    files = {"a.html": script.encode("cp1252"), "b.svg": script, "c.pdf": "%PDF", "d.bin": bytes(9)}
    mail(tab, {"work.zip": zipped({"explorer.py": CORRECT, **files})})
    addresses = map(unescape, re.findall(r'data-src="(/token/other-file.+?)"', tab.html))
    html, svg, pdf, binary = answers = [tab.client.get(each) for each in addresses]
    assert [(each.mimetype, each.text) for each in (html, svg)] == [("text/plain", script)] * 2
    assert (pdf.mimetype, binary.status_code) == ("application/pdf", 204)
    download = tab.client.get(f"{binary.request.url}&download")
    assert download.data == bytes(9)
    for each in (*answers[:3], download):
        headers = each.headers["Content-Disposition"], each.headers["Content-Security-Policy"]
        assert headers == ("attachment", "sandbox")
    assert tab.client.get(html.request.url.replace("a.html", "../grade.toml")).status_code == 400
