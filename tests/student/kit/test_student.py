"""A student's whole way, outside the checkout, with a Python that has nothing installed."""

import shutil
import subprocess
import venv
from pathlib import Path

import pip
import pytest

from grader.messages import translate
from tests.student.kit.kits import Student, default_kit, small_kit, unwrapped
from tests.support.course import Course
from tests.support.printed import commands_in_markdown
from tests.support.sheet import BOTH_LANGUAGES, needs_jdk


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    """A bare Python, and a cache into which the first check has installed the libraries."""
    home = tmp_path_factory.mktemp("Jörg Müller")
    venv.create(home / "venv", symlinks=True)
    first = clean_student(home, home, small_kit()).check(status=1)
    if translate("kit.install_failed", "en") in first:
        pytest.skip("pip reaches no package index")
    assert first.startswith("First check: fetching")
    return home


def clean_student(folder, home, files):
    student = Student(folder, files, home / "venv/bin/python")
    student.env = {"MAZE_GRADER_CACHE": str(home / "cache"), "PIP_COMPILE": "no"}
    return student


def give_pip(student, folder):
    """As most Pythons have. Without it, the kit first spends seconds on making one."""
    (site := folder / "site").mkdir()
    (site / "pip").symlink_to(Path(pip.__file__).parent)
    student.env["PYTHONPATH"] = str(site)
    return site


@pytest.mark.parametrize("language", BOTH_LANGUAGES)
@pytest.mark.sampled
def test_from_the_download_to_the_grade(language, home, tmp_path):
    course = Course.create(tmp_path / "course")
    course.call("kit", "--out", "kit")
    download = shutil.make_archive(tmp_path / "download", "zip", course.folder / "kit")
    student = clean_student(tmp_path, home, {})
    shutil.unpack_archive(download, student.kit)
    student.env["PIP_NO_INDEX"] = "1"

    said = student.check(cwd=language, status=1)
    assert "is still the starter" in unwrapped(said)
    assert "fetching" not in said

    student.solve(language)
    assert "PASSED" in student.check()
    assert "<html" in (student.kit / "check-report.html").read_text("utf-8")
    project = shutil.make_archive(student.kit / language, "zip", student.kit, language)
    assert "PASSED" in student.check(project)

    (course.folder / "submissions").mkdir()
    shutil.move(project, course.folder / "submissions/project.zip")
    shutil.make_archive(course.folder / "submissions/whole kit", "zip", tmp_path, student.kit.name)
    course.grade_here()
    assert course.scores() == {"project": 100, "whole kit": 100}
    for result in course.results().values():
        assert (result["language"], result["findings"]) == (language, [])
    written = {p.relative_to(student.kit).as_posix() for p in student.kit.rglob("*") if p.is_file()}
    assert written - set(small_kit()) == {"check-report.html"}


def test_plain_pytest_needs_nothing_but_pytest(home, tmp_path):
    student = clean_student(tmp_path, home, small_kit())
    site = give_pip(student, tmp_path)
    student.run("-m", "pip", "install", "--quiet", "--target", site, "pytest")
    student.solve(before="assert maze.width() != 7")
    said = student.pytest(cwd="python", status=1)
    assert "1 failed, 1 passed" in said
    assert "PytestUnknownMarkWarning" not in said


def test_without_a_network_the_first_check_says_so_and_leaves_nothing_half_done(home, tmp_path):
    student = clean_student(tmp_path, home, small_kit())
    give_pip(student, tmp_path)
    offline = {"MAZE_GRADER_CACHE": str(tmp_path / "cache"), "PIP_NO_INDEX": "1"}
    said = student.check("--lang", "de", env=offline, status=1)
    assert translate("kit.install_failed", "de") in said
    assert [each.name[:4] for each in (tmp_path / "cache").iterdir()] == ["kit-"]


def test_python_examples_work_from_the_students_own_main(tmp_path):
    student = Student(tmp_path)
    student.solve()
    with (student.kit / "python/explorer.py").open("a") as file:
        file.write("\nfrom labyrinth import Examples\n")
        file.write("print(Explorer().explore_maze(Examples.example02()))\n")
    assert student.run(
        "-I", "-S", "-c", "import sys; sys.path[:0] = ['python']; import explorer"
    ) == (default_kit()["mazes/example02.txt"].decode())


@needs_jdk
@pytest.mark.parametrize("form", ["enum", "int"])
def test_the_java_starters_main_is_the_check_and_can_show_the_courses_own_example(form, tmp_path):
    settings = f'[java]\nkit_form = "{form}"\n[examples]\nexample01 = "mazes/ring.txt"'
    student = Student(tmp_path, small_kit(f'lang = "de"\n{settings}'))
    project = student.kit.rename(tmp_path / "kit") / "java"
    student.kit = project.parent

    def build_and_run():
        sources = [file.relative_to(project) for file in project.rglob("*.java")]
        build = ["javac", "-encoding", "ascii", "-cp", "lib/labyrinth.jar", "-d", "out", *sources]
        subprocess.run(build, cwd=project, check=True)
        run = ["java", "-cp", "out:lib/labyrinth.jar", "de.uniwue.gdp.labyrinth.Main"]
        return subprocess.run(run, cwd=project, capture_output=True, text=True)

    student.solve("java", form=form)
    main = project / "src/de/uniwue/gdp/labyrinth/Main.java"
    main.write_text(main.read_text().replace("// System.out", "System.out"))
    said, ring = build_and_run().stdout, (student.kit / "mazes/ring.txt").read_text()
    assert (said.startswith(ring), "BESTANDEN: 2 von 2" in said) == (True, True)
    assert (student.kit / "python/example01.txt").read_text() == ring


@needs_jdk
def test_the_guides_javac_and_the_ide_files_know_only_the_courses_java(tmp_path):
    kit = small_kit("[java]\nrelease = 11")
    student = Student(tmp_path, kit)
    project = student.kit.rename(tmp_path / "kit") / "java"
    student.kit = project.parent
    guide = commands_in_markdown(kit["docs/student-guide.de.md"].decode())
    javac = next(each for each in guide if each.startswith("javac")).split()
    for call, status in (("count()", 0), ("toList()", 1)):
        student.solve("java", before=f"java.util.stream.Stream.of(1).{call};")
        assert subprocess.run(javac, cwd=project, capture_output=True).returncode == status
    assert b"compiler.release=enabled" in kit["java/.settings/org.eclipse.jdt.core.prefs"]
    assert b'<bytecodeTargetLevel target="11"/>' in kit["java/.idea/compiler.xml"]


@pytest.mark.parametrize("damage", ["missing", "cut short"])
def test_a_half_unpacked_kit_says_what_to_do(damage, tmp_path):
    student = Student(tmp_path)
    archive = student.kit / "checker.pyz"
    archive.unlink() if damage == "missing" else archive.write_bytes(archive.read_bytes()[:5000])
    assert "Unpack the whole kit again" in student.check(status=1)
    assert "Unpack the whole kit again" in student.pytest(status=4)


def test_a_file_named_like_a_standard_module_does_not_break_the_checker(tmp_path):
    student = Student(tmp_path)
    student.write("zipfile.py", "raise SystemExit(9)")
    student.solve()
    assert "PASSED" in student.check("python")
