import re
import tomllib
import xml.etree.ElementTree as ElementTree

import pytest

from grader.errors import InputError
from grader.messages import LANGS, catalogue
from grader.student.kit.contents import write_kit
from grader.student.kit.launcher import dependencies
from tests.student.kit.kits import Student, manifest_of, small_kit
from tests.support.course import ROOT, Course
from tests.support.sheet import needs_jdk


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {file.relative_to(folder).as_posix(): file.read_bytes() for file in files}


def test_a_new_kit_replaces_an_old_one_and_all_that_a_trial_left_in_it(tmp_path):
    course = Course.create(tmp_path)
    course.call("kit", "--out", "kit")
    course.write("kit/check-report.html", "the model answer")
    course.write("kit/python/__pycache__/explorer.pyc", "the model answer")
    course.edit("grade.toml", 'name = "loops"', 'name = "loops"\nhidden = true')
    course.call("kit", "--out", "kit", "--lang", "de")
    files = contents(tmp_path / "kit")
    assert [name for name in files if name.startswith("mazes/")] == ["mazes/tee.txt"]
    assert b"the model answer" not in b"".join(files.values())
    assignment = manifest_of(files)
    assert (assignment.settings.lang, assignment.tasks[0].hidden_percent) == ("de", 50)


@pytest.mark.parametrize(
    ("name", "problem"),
    [("python/explorer.py", "has been changed"), ("notes/mine.txt", "is no part of a kit")],
)
def test_nobodys_work_is_overwritten(name, problem, tmp_path):
    student = Student(tmp_path)
    student.write(name, "mine")
    before = contents(student.kit)
    with pytest.raises(InputError, match=f"{name} in it {problem}"):
        write_kit(small_kit(), student.kit)
    assert contents(student.kit) == before


def test_the_course_folder_cannot_become_the_kit(tmp_path):
    course = Course.create(tmp_path)
    assert "grade.toml in it is no part" in course.call("kit", "--out", ".", status=2).stderr
    assert "is a file" in course.call("kit", "--out", "grade.toml", status=2).stderr


def test_without_a_jdk_the_library_comes_as_sources(tmp_path):
    course = Course.create(tmp_path)
    said = course.call("kit", "--out", "kit", env={"PATH": "", "JAVA_HOME": ""}).stderr
    assert "as sources, not as a jar: no JDK was found" in said
    files = contents(tmp_path / "kit/java")
    assert {"model/Maze.java", "examples/Examples.java", "examples/example01.txt"} <= {
        name.removeprefix("src/de/uniwue/gdp/labyrinth/") for name in files
    }
    assert b".jar" not in files[".classpath"] + files["labyrinth.iml"]


@needs_jdk
def test_the_ide_files_are_well_formed_and_name_files_that_exist():
    files = small_kit("[java]\nrelease = 8")
    names = (".project", ".classpath", "labyrinth.iml", ".idea/misc.xml", ".idea/modules.xml")
    roots = {name: ElementTree.fromstring(files[f"java/{name}"]) for name in names}
    library = roots[".classpath"].find("*[@kind='lib']")
    jars = [library.get("path"), library.get("sourcepath")]
    assert all(f"java/{jar}" in files for jar in jars)
    urls = [root.get("url") for root in roots["labyrinth.iml"].iter("root")]
    assert urls == [f"jar://$MODULE_DIR$/{jar}!/" for jar in jars]
    assert roots[".idea/misc.xml"][0].get("languageLevel") == "JDK_1_8"


def test_the_launcher_asks_for_the_projects_own_versions():
    declared = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
    groups = (
        dependencies.COMMON,
        dependencies.ON_LINUX,
        dependencies.ELSEWHERE,
        dependencies.FOR_PYTEST,
    )
    for name, bounds in (item for each in groups for item in each.items()):
        assert any(re.match(f"{name}>={bounds[0]}($|[,;])", each) for each in declared), name
        assert dependencies._is_installed(name, bounds), f"the kit's bound on {name} is untried"
        assert not dependencies._is_installed(name, ("0", bounds[0]))


@pytest.mark.parametrize("lang", LANGS)
def test_what_goes_into_source_files_cannot_break_them(lang):
    for text in catalogue("kit", lang).values():
        assert text.isascii()
        assert not any(part in text for part in ('"', "\\", "*/"))
