import shutil

import pytest

from tests.course.in_process import call
from tests.course.similarity.samples import COPIES, CORPUS, source

MARKUP = "<img src=x onerror=alert(1)>"


def similarity(folder, *arguments, status=0):
    return call(folder, "similarity", *arguments, status=status)


@pytest.fixture
def course(tmp_path):
    for name in ("j01", "j02", "j13", "j14", "j24", "p01"):
        shutil.copytree(CORPUS / name, tmp_path / "class" / name)
    shutil.copytree(COPIES / "copy-of-j13", tmp_path / "class" / MARKUP)
    return tmp_path


def test_it_prints_the_pairs_and_writes_nothing_but_its_page(course):
    done = similarity(course, "class")
    assert done.stdout.partition("Score  Pair\n")[2].splitlines()[0].endswith(f"{MARKUP} and j13")
    assert [path.name for path in (course / "reports").iterdir()] == ["similarity.html"]


def test_an_earlier_year_may_be_an_archive_and_the_starter_a_file_inside_the_class(course):
    shutil.make_archive(str(course / "2024"), "zip", COPIES)
    (course / "class/Given.java").write_text(source("j13"), "utf-16")
    done = similarity(course, "class", "--earlier", "2024.zip", "--starter", "class/Given.java")
    assert "Hand-ins compared: 6, and 5 from earlier years" in done.stdout
    assert "  j24 and copy-of-j24 (2024.zip)\n" in done.stdout
    assert " j13" not in done.stdout


def test_a_class_of_one_has_no_pairs(tmp_path):
    shutil.copytree(CORPUS / "j01", tmp_path / "class/j01")
    assert "No two hand-ins share a passage." in similarity(tmp_path, "class").stdout
    assert "No two hand-ins" in (tmp_path / "reports/similarity.html").read_text("utf-8")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("absent", "absent: no such file"),
        ("class --earlier absent", "absent: no such file"),
        ("class --earlier ./class", "cannot be an earlier year too"),
        ("class --starter notes.txt", "notes.txt: holds no source"),
        ("class --out notes.txt", "notes.txt: --out must be a folder"),
    ],
)
def test_a_wrong_call_names_the_cause(course, arguments, cause):
    (course / "notes.txt").write_text("nothing")
    assert cause in similarity(course, *arguments.split(), status=2).stderr


def test_the_page_shows_passages_side_by_side_and_hand_ins_as_text(course, open_page):
    with (course / "class/j13/Explorer.java").open("a") as file:
        file.write(f"// </ol>{MARKUP} \x1b \u202e")
    similarity(course, "class", "--top", "5")
    html = (course / "reports/similarity.html").read_text("utf-8")
    page = open_page(html, viewport={"width": 1200, "height": 800})

    assert page.locator("img").count() == 0
    assert page.locator(".pair").count() == 5
    first = page.locator(".pair").first
    assert f"{MARKUP} and j13" in first.locator("h2").inner_text()
    assert f"</ol>{MARKUP} \u241b \ufffd" in first.locator(".whole").text_content()
    left, right = first.locator(".passage").first.locator("figure").all()
    assert "m.marks(seiten[n])" in "".join(left.locator("mark").all_inner_texts())
    assert "z.marks(DIRS[i])" in "".join(right.locator("mark").all_inner_texts())
    assert left.bounding_box()["y"] == right.bounding_box()["y"]

    last = page.locator(".pair").last.locator(".passage").first
    assert not last.is_visible()
    page.locator("#pairs a").last.click()
    last.wait_for()
    page.set_viewport_size({"width": 380, "height": 800})
    assert page.evaluate("document.documentElement.scrollWidth") <= 380


@pytest.mark.parametrize("way", ["mailed", "chosen"])
def test_the_version_that_is_graded_is_compared(course, way):
    if way == "mailed":
        (course / "mailed/j01").mkdir(parents=True)
        shutil.make_archive(str(course / "mailed/j01/work"), "zip", CORPUS / "j24")
    else:
        shutil.rmtree(course / "class/j01")
        shutil.make_archive(str(course / "class/j01/work"), "zip", CORPUS / "j24")
        shutil.make_archive(str(course / "class/j01/work (2)"), "zip", CORPUS / "j01")
        assert "100  j01 and j24" not in similarity(course, "class").stdout
        (course / "overrides.toml").write_text('[[override]]\nid = "j01"\nexplorer = "work.zip"')
    assert "100  j01 and j24" in similarity(course, "class").stdout
