"""The installed command, away from the checkout. These tests need a package index."""

import json
import re
import shutil
import subprocess
import sys
import zipfile
from hashlib import sha256

import pytest

from grader.resources import PACKAGE
from tests.intake.packing import write_tree, zipped
from tests.student.kit.kits import STARTERS
from tests.support.course import GRADE, Course
from tests.support.printed import Terminal, commands_in_markdown, commands_in_page
from tests.support.sheet import RING, TEE, java_text, needs_jdk, python_text

PACKAGED = ("grader", "reference", "fixtures", "Dockerfile", "README.md", "pyproject.toml")
PACKAGED += ("maze_grader_pytest.py",)
WRONG = {
    "python": python_text(before="assert maze.width() != 7, 'no seven'"),
    "java": java_text(before='if (maze.width() == 7) throw new IllegalStateException("no seven");'),
}
OWN_TESTS = {
    "my/tests/test_fizz.py": "from fizz import fizz\n\ndef test_it():\n    assert fizz() == 3\n",
    "my/solution/fizz.py": "def fizz():\n    return 3\n",
}
OWN_CLASS = {"ada/fizz.py": "def fizz():\n    return 1 + 2\n", "bob/fizz.py": "def fizz(): ...\n"}
WORKSHEET = """Identifier,Full name,Status,Grade,Maximum grade,Last modified (grade)
Participant 1,Ada Invented,Submitted for grading,,100.00,-
Participant 2,Bob Invented,Submitted for grading,,100.00,-
"""


def run(*command, cwd):
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done


def source_in(folder):
    copy = folder / "source"
    copy.mkdir()
    for name in PACKAGED:
        original = PACKAGE.parent / name
        (shutil.copytree if original.is_dir() else shutil.copy)(original, copy / name)
    shutil.copy(PACKAGE.parent / ".gitignore", copy)
    return copy


def contents(wheel):
    with zipfile.ZipFile(wheel) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    """By way of the source distribution, so that it is complete too."""
    folder = tmp_path_factory.mktemp("built")
    run(sys.executable, "-m", "build", "--outdir", folder, cwd=source_in(folder))
    shutil.rmtree(folder / "source")
    return next(folder.glob("*.whl"))


@pytest.fixture(scope="module")
def venv(wheel, tmp_path_factory):
    """With the wheel installed, and nothing of the checkout."""
    venv = tmp_path_factory.mktemp("installed") / "venv ä"
    run(sys.executable, "-m", "venv", "--without-pip", venv, cwd=venv.parent)
    pip = sys.executable, "-m", "pip", "--python", venv / "bin" / "python"
    run(*pip, "install", "--no-compile", wheel, cwd=venv.parent)
    return venv


@pytest.mark.skipif(not shutil.which("git"), reason="git is not installed")
@pytest.mark.slow
def test_a_git_url_installs_the_same_files(wheel, tmp_path):
    source = source_in(tmp_path)
    run("git", "init", cwd=source)
    run("git", "add", ".", cwd=source)
    run("git", "-c", "user.name=T", "-c", "user.email=t@example.org", "commit", "-m.", cwd=source)
    run(sys.executable, "-m", "pip", "wheel", "--no-deps", f"git+{source.as_uri()}", cwd=tmp_path)
    assert contents(tmp_path / wheel.name) == contents(wheel)


@needs_jdk
def test_grade_works_in_an_empty_folder(venv, tmp_path):
    empty, hand_ins = tmp_path / "empty", tmp_path / "hand-ins"
    for folder in (empty, hand_ins):
        folder.mkdir()
    (hand_ins / "j.java").write_text(java_text())
    (hand_ins / "p.py").write_text(python_text())
    installed = next(venv.glob("lib/*/site-packages"))
    theft = f"import importlib, sys; sys.path.append({str(installed)!r})"
    theft += "; importlib.import_module('reference.explorer')"
    (hand_ins / "thief.py").write_text(python_text(before=theft))

    run(venv / "bin" / "grade", hand_ins, cwd=empty)

    results = json.loads((empty / "reports" / "results.json").read_text("utf-8"))
    assert [each["score"] for each in results["submissions"]] == [100, 100, 0]
    assert len(results["submissions"][0]["mazes"]) >= 30


def test_kit_and_packages_are_the_same_from_the_wheel_and_from_the_checkout(venv, tmp_path):
    def made_by(name, grade):
        course = Course.create(tmp_path / name)
        for arguments in (["kit", "--out", "kit"], ["package", "gradescope"], ["package", "vpl"]):
            run(*grade, *arguments, cwd=course.folder)
        files = (path for path in course.folder.rglob("*") if path.is_file())
        return {
            path.relative_to(course.folder): sha256(path.read_bytes()).digest() for path in files
        }

    assert made_by("wheel", [venv / "bin/grade"]) == made_by("checkout", GRADE)


@needs_jdk
@pytest.mark.parametrize(
    ("example", "work", "folder"),
    [
        ("picture-maze", "ada-invented/*.py", "python"),
        ("way-out", "greta-invented/WayOut.java", "java/way-out/src/wayout"),
    ],
)
@pytest.mark.slow
def test_an_example_grades_its_class_and_makes_a_kit(venv, tmp_path, example, work, folder):
    grade, course, kit = venv / "bin/grade", tmp_path / "course", tmp_path / "kit"
    run(grade, "init", course, "--example", example, cwd=tmp_path)
    run(grade, "submissions", cwd=course)
    table = (course / "submissions/README.md").read_text("utf-8")
    deserved = re.findall(r"^\| (\w+-invented) \| ([\d.]+) \|", table, re.MULTILINE)
    assert Course(course).scores() == {name: float(score) for name, score in deserved}

    run(grade, "kit", "--out", kit, cwd=course)
    for lang in ("en", "de"):
        own_text = (course / f"sheet/task-sheet.{lang}.md").read_text("utf-8").partition("{{")[0]
        assert (kit / f"docs/task-sheet.{lang}.md").read_text("utf-8").startswith(own_text)
    given = {file.name for file in course.glob("tasks/given/*")}
    assert given <= {file.name for file in kit.rglob("*")}
    for file in course.glob(f"submissions/{work}"):
        shutil.copy(file, kit / folder)
    assert "PASSED" in run(venv / "bin/python", "check.py", cwd=kit).stdout


@pytest.fixture(scope="module")
def week(venv, tmp_path_factory):
    """The folder in which a TA has typed the README's commands: `sheet`, `course` and `kit`."""
    folder = tmp_path_factory.mktemp("week")
    write_tree(folder, {"submissions/ada/explorer.py": python_text(), **OWN_TESTS})
    terminal = Terminal(venv, folder)
    readme = (PACKAGE.parent / "README.md").read_text("utf-8")
    # Its code spans only name commands, but for the `pip install` that `venv` has done.
    for command in commands_in_markdown(readme, with_spans=False):
        if command == "python3 dev.py test":
            continue  # That is what is running now.
        if command.startswith("grade init"):
            terminal.folder = folder
        # In a checkout, dev.py stands for the installed command.
        status, said = terminal.type(
            command.removeprefix("python3 dev.py "), interrupt_after="Ctrl-C"
        )
        # The server may not have begun to listen for Ctrl-C.
        assert status == 0 or ("Ctrl-C" in said and "Traceback" not in said), f"{command}\n{said}"
        if command == "cd sheet":
            terminal.folder = folder / "sheet"
            write_tree(terminal.folder / "submissions", OWN_CLASS)
        elif command.endswith("&& cd course"):
            terminal.folder = folder / "course"
            hand_in_and_shrink(terminal.folder)
    return folder


def hand_in_and_shrink(course):
    """Two mazes are enough, and both hand-ins fail on one."""
    config = (course / "grade.toml").read_text("utf-8").partition("\n[[groups]]")[0]
    config += '\n[[groups]]\nname = "all"\nmazes = ["mazes/tee.txt", "mazes/ring.txt"]\n'
    download = {
        "Ada Invented_1_assignsubmission_file/explorer.py": WRONG["python"],
        "Bob Invented_2_assignsubmission_file/Explorer.java": WRONG["java"],
    }
    files = {"grade.toml": config, "mazes/ring.txt": RING.text, "mazes/tee.txt": TEE.text}
    write_tree(course, files | {"download.zip": zipped(download), "worksheet.csv": WORKSHEET})


@pytest.fixture(scope="module")
def student(week):
    """With the kit, and a Python that has no maze-grader."""
    run(sys.executable, "-m", "venv", week / "own python", cwd=week)
    cache = {"MAZE_GRADER_CACHE": str(week / "cache"), "PIP_COMPILE": "0"}
    terminal = Terminal(week / "own python", week / "kit", **cache)
    assert terminal.type("python -m pip install pytest")[0] == 0
    return terminal


def as_typed(command, week, javac):
    """Where it is typed, and what. Java's commands and lines of code go to the Java starter."""
    if command.startswith("Check.main"):
        main = week / "kit/java/src/de/uniwue/gdp/labyrinth/Main.java"
        main.write_text(re.sub(r"(?m)^( +)Check\.main.*", rf"\1{command}", main.read_text()))
        build = f"{javac} {main.relative_to(week / 'kit/java')}"
        return "java", f"{build} && java -cp out:lib/labyrinth.jar de.uniwue.gdp.labyrinth.Main"
    return (
        ("java", command.replace(";", ":")) if command.startswith("java") else ("python", command)
    )


def guide_commands(week):
    texts = (path.read_text("utf-8") for path in sorted(week.glob("kit/docs/student-guide.*.md")))
    commands = commands_in_markdown("\n".join(texts))
    return commands, next(each for each in commands if each.startswith("javac"))


@needs_jdk
def test_the_readmes_commands_lead_to_grades(week):
    assert (week / "reports/index.html").is_file()
    assert Course(week / "sheet").scores() == {"ada": 100, "bob": 0}
    assert Course(week / "course").scores() == {"Ada Invented_1": 50, "Bob Invented_2": 50}
    sheets = [path.read_text("utf-8") for path in week.glob("course/**/*.csv")]
    assert any(re.search(r"Participant 1\b.*\b50", sheet) for sheet in sheets)


@needs_jdk
@pytest.mark.slow
def test_every_command_of_the_guide_passes_correct_work(week, student):
    write_tree(week / "kit", {STARTERS["python"]: python_text(), STARTERS["java"]: java_text()})
    shutil.make_archive(week / "kit/work", "zip", week / "kit/python")
    commands, javac = guide_commands(week)
    assert "--release 17" in javac
    blanks = {"MAZE|NAME": "ring", "FOLDER|ORDNER": ".", "FILE|DATEI": "../work"}
    for blank, value in blanks.items():
        commands = [re.sub(rf"\b({blank})\b", value, each) for each in commands]
    for command in dict.fromkeys(commands):
        folder, command = as_typed(command, week, javac)
        student.folder = week / "kit" / folder
        status, said = student.type(command, interrupt_after="Ctrl-C")
        assert status == 0, f"{command}\n{said}"
        if not re.fullmatch(r"javac [^&]*|.* pip install .*", command):
            assert re.search(r"PASSED|BESTANDEN|\d passed", said), f"{command}\n{said}"


@needs_jdk
@pytest.mark.parametrize(("language", "name"), [("python", "Ada"), ("java", "Bob")])
@pytest.mark.slow
def test_every_command_of_a_page_shows_the_failure(week, student, language, name):
    write_tree(week / "kit", {STARTERS[language]: WRONG[language]})
    (page,) = week.glob(f"course/reports/students/{name}*.html")
    commands = commands_in_page(page.read_text("utf-8"))
    assert len(commands) >= 2
    for command in commands:
        student.folder = week / "kit" / language
        command = as_typed(command, week, guide_commands(week)[1])[1]
        said = student.type(command, typed="continue\n")[1]
        assert "no seven" in said, f"{command}\n{said}"
