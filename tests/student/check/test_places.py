import zipfile

import pytest

from grader.errors import InputError
from grader.student.check.manifest import KitManifest
from grader.student.check.places import project_around
from grader.student.check.project import read_project
from tests.student.kit.kits import Student
from tests.support.sheet import python_text

PACKAGE = "src/de/uniwue/gdp/labyrinth"


@pytest.mark.parametrize(
    ("standing_in", "project"),
    [
        ("kit", "kit"),
        ("kit/mazes", "kit"),
        ("kit/docs", "kit"),
        ("kit/python", "kit/python"),
        (f"kit/java/{PACKAGE}", "kit/java"),
        (".", "kit"),
        ("mine", "mine"),
        (f"mine/{PACKAGE}/model", "mine/src"),
    ],
)
def test_the_current_project(standing_in, project, tmp_path):
    (tmp_path / "mine" / PACKAGE).mkdir(parents=True)
    assert project_around(tmp_path / standing_in, tmp_path / "kit") == tmp_path / project


def project_in(student):
    return read_project(student.kit, KitManifest.read(student.kit / "checker.pyz"), student.kit)


def test_a_starter_with_other_line_ends_is_still_untouched(tmp_path):
    student = Student(tmp_path)
    starter = student.kit / "python/explorer.py"
    starter.write_bytes(starter.read_bytes().replace(b"\n", b"\r\n"))
    assert project_in(student).is_untouched


@pytest.mark.parametrize(
    "name", ["explorer.py", "my_long_folder/explorer.py", "python/Explorer (2).py"]
)
def test_a_solution_beside_the_starters_is_found_on_disk(name, tmp_path):
    student = Student(tmp_path)
    student.write(name, python_text())
    project = project_in(student)
    assert (project.explorer_file, project.is_untouched) == (student.kit / name, False)


@pytest.mark.parametrize(
    ("entry", "problem"), [('{"format": 3}', "has format 3"), ('{"format": 1}', "is damaged")]
)
def test_an_archive_that_cannot_be_used(entry, problem, tmp_path):
    with zipfile.ZipFile(tmp_path / "checker.pyz", "w") as archive:
        archive.writestr("assignment.json", entry)
    with pytest.raises(InputError, match=problem):
        KitManifest.read(tmp_path / "checker.pyz")
