import zipfile

import pytest

from grader.errors import InputError
from grader.student.check.manifest import KitManifest
from grader.student.check.project import project_around
from tests.student.kit.kits import Student, manifest_of, small_kit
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
    assert (
        project_around(tmp_path / standing_in, manifest_of(small_kit()), tmp_path / "kit")
        == tmp_path / project
    )


def test_a_starter_with_other_line_ends_is_still_untouched(tmp_path):
    student = Student(tmp_path)
    starter = student.kit / "python/explorer.py"
    starter.write_bytes(starter.read_bytes().replace(b"\n", b"\r\n"))
    assert student.project().is_untouched


@pytest.mark.parametrize(
    "name", ["explorer.py", "my_long_folder/explorer.py", "python/Explorer (2).py"]
)
def test_a_solution_beside_the_starters_is_found_on_disk(name, tmp_path):
    student = Student(tmp_path)
    student.write(name, python_text())
    project = student.project()
    assert (project.on_disk(project.choices["maze"].entry), project.is_untouched) == (
        student.kit / name,
        False,
    )


@pytest.mark.parametrize(
    ("entry", "problem"),
    [
        ('{"format": 99}', "has format 99.*check.py"),
        ('{"format": 1}', "has format 1.*check.py"),
        ("{}", "is damaged"),
    ],
)
def test_an_archive_that_cannot_be_used(entry, problem, tmp_path):
    with zipfile.ZipFile(tmp_path / "checker.pyz", "w") as archive:
        archive.writestr("assignment.json", entry)
    with pytest.raises(InputError, match=problem):
        KitManifest.read(tmp_path / "checker.pyz", {})


def test_the_first_check_of_a_whole_kit_needs_no_jdk(tmp_path):
    assert Student(tmp_path).project().languages == ("python",)
