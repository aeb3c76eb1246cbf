"""A course's own sheet, languages, examples and scale."""

import io
import zipfile

import pytest

from grader.config.load import load_config
from grader.errors import InputError
from grader.messages import LANGS
from tests.student.kit.kits import kit_of, manifest_of, small_kit
from tests.support.course import ROOT, Course
from tests.support.sheet import HOOK, needs_jdk

OWN = "# Blatt 7: Größe <script>\n\n```java\nint[][] a = {{1, 2}};\n```\n\n{{ limits }}\n"


def kit_in(folder, settings, files):
    course = Course.create(folder)
    for name, content in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_bytes(content)
    course.configure(settings)
    return kit_of(load_config(folder / "grade.toml"))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_its_own_sheet_replaces_ours_in_both_languages(encoding, tmp_path):
    settings = 'lang = "de"\n[kit]\nsheet = "blatt.md"\n[limits]\nextra_walks = 777'
    kit = kit_in(tmp_path, settings, {"blatt.md": OWN.replace("\n", "\r\n").encode(encoding)})
    for lang in LANGS:
        page = kit[f"task-sheet.{lang}.html"].decode()
        assert "<h1>Blatt 7: Größe &lt;script&gt;</h1>" in page
        assert all(part in page for part in ("{{1, 2}}", "<h2>Grenzen</h2>", "plus 777"))
        assert "Kreide" not in page


def test_a_folder_has_a_sheet_for_each_language_and_their_pictures(tmp_path):
    files = {
        "sheet/task-sheet.de.md": b"{{points}}",
        "sheet/task-sheet.en.md": b"![A cat](my%20cat.png)\n\n{{points}}",
        "sheet/my cat.png": (ROOT / "fixtures/pictures/cat.png").read_bytes(),
    }
    kit = kit_in(tmp_path, '[kit]\nsheet = "sheet"', files)
    assert kit["docs/task-sheet.de.md"].startswith(b"## Punkte\n")
    assert b'<img src="data:image/png;base64,iVBOR' in kit["task-sheet.en.html"]
    assert b"<h2>Points</h2>" in kit["task-sheet.en.html"]


@pytest.mark.parametrize(
    "target", ['cat.png "A cat (ours)"', "<my cat (1).png>", "my%20cat%20(1).png", "./cat.png 'a'"]
)
def test_a_picture_as_editors_link_it(target, tmp_path):
    cat = (ROOT / "fixtures/pictures/cat.png").read_bytes()
    sheet = f"![A cat]({target}) and ![far](<https://example.org/a.png>) (see a.png)"
    files = {"sheet.md": sheet.encode(), "cat.png": cat, "my cat (1).png": cat}
    page = kit_in(tmp_path, '[kit]\nsheet = "sheet.md"', files)["task-sheet.en.html"].decode()
    assert page.count('<img src="data:image/png;base64,iVBOR') == 1
    assert '<img src="https://example.org/a.png" alt="far" /> (see a.png)' in page


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("gone.md", None, "gone.md: cannot be read"),
        ("mazes", None, "holds neither task-sheet.en.md"),
        ("blatt.pdf", b"%PDF", "takes Markdown"),
        ("blatt.md", b"\n", "is empty"),
        ("blatt.md", b"{{ limit }}", "no section `limit`, only maze, "),
        ("blatt.md", b"![x](secret.seed)", "has to be PNG"),
    ],
)
def test_a_sheet_that_cannot_be_used_names_the_cause(name, content, cause, tmp_path):
    with pytest.raises(InputError, match=cause):
        kit_in(tmp_path, f'[kit]\nsheet = "{name}"', {name: content} if content else {})


@pytest.mark.parametrize(("allowed", "other"), [("java", "python"), ("python", "java")])
def test_only_the_languages_that_it_allows_are_offered(allowed, other):
    kit = small_kit(f'languages = ["{allowed}"]')
    assert {name.partition("/")[0] for name in kit} & {allowed, other} == {allowed}
    for lang in LANGS:
        sheet = kit[f"docs/task-sheet.{lang}.md"].decode().lower()
        guide = kit[f"docs/student-guide.{lang}.md"].decode().lower()
        assert (allowed in sheet, other in sheet) == (True, False)
        assert (f"## {allowed}" in guide, f"## {other}" in guide) == (True, False)
    assert f"`{other}`" not in kit["README.md"].decode()


def test_an_unknown_language_is_refused(tmp_path):
    with pytest.raises(InputError, match='`Java`; there are "java" and "python"'):
        kit_in(tmp_path, 'languages = ["Java"]', {})


@needs_jdk
def test_its_example_is_the_maze_that_is_graded_under_that_name(tmp_path):
    (tmp_path / "hook.txt").write_text(HOOK.text)
    (tmp_path / "grade.toml").write_text('[examples]\nexample01 = "hook.txt"')
    kit = kit_of(load_config(tmp_path / "grade.toml"))
    jar = zipfile.ZipFile(io.BytesIO(kit["java/lib/labyrinth.jar"]))
    in_java = jar.read("de/uniwue/gdp/labyrinth/examples/example01.txt")
    assert {kit["mazes/example01.txt"], kit["python/example01.txt"], in_java} == {
        f"{HOOK.text}\n".encode()
    }
    assert [m.map for m in manifest_of(kit).tasks[0].mazes if m.name == "example01"] == [HOOK.text]


@pytest.mark.parametrize(
    ("lang", "sentences"),
    [
        ("en", ["worth 9.5 points.", "80% of the 12 points", "multiple of 0.5", "| 2.5 |"]),
        ("de", ["9,5 Punkte wert.", "80 % der 12 Punkte", "Vielfaches von 0,5", "| 2,5 |"]),
    ],
)
def test_the_sheet_states_its_scale_and_criteria(lang, sentences):
    settings = '[scoring]\npoints = 12\nround_to = 0.5\n[[criteria]]\nname = "a|b"\npoints = 2.5'
    kit = small_kit(settings)
    sheet = kit[f"docs/task-sheet.{lang}.md"].decode()
    assert [each for each in sentences if each not in sheet] == []
    assert "<td>a|b</td>" in kit[f"task-sheet.{lang}.html"].decode()
