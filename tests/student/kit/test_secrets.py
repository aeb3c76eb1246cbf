"""The kit holds no solver, sample, hidden maze or seed, in any form."""

import ast
import base64
import io
import re
import shutil
import sys
import zipfile

import pytest

from grader.config.load import load_config
from grader.exercises.maze.staff.suite.load import load_suite
from grader.student.kit.launcher import dependencies
from tests.student.kit.kits import kit_of
from tests.support.course import ROOT, Course
from tests.support.sheet import HOOK

SEED = "5ecre75eed0123456789abcdef"
PRIVATE = {
    "secret.seed": SEED,
    "vault/hook-of-doom.txt": HOOK.text,
    "roster.csv": "name,id\nZebedee Quux,4711\n",
    "overrides.toml": "# Zebedee was ill\n",
}
HIDDEN_GROUP = """
[course]
roster = "roster.csv"
overrides = "overrides.toml"

[[groups]]
name = "undisclosed"
hidden = true
mazes = ["vault"]
generate = [{ kind = "braided", size = "23x17", count = 2 }]
"""
SOLVERS = (
    "reference/explorer.py",
    "grader/exercises/maze/staff/solve.py",
    "fixtures/explorers/[!_]*.py",
    "submissions/**/[eE]xplorer.*",
    "tests/data/explorers/corpus/*/*.*",
)
WINDOW = 40


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    course = Course.create(tmp_path_factory.mktemp("course"))
    for name, text in PRIVATE.items():
        course.write(name, text)
    course.write("grade.toml", (course.folder / "grade.toml").read_text() + HIDDEN_GROUP)
    return course


@pytest.fixture(scope="module")
def files(course):
    return dict(opened(kit_of(load_config(course.folder / "grade.toml"))))


def opened(files, prefix=""):
    """With every archive replaced by its content, whatever its name."""
    for name, content in files.items():
        if zipfile.is_zipfile(io.BytesIO(content)):
            with zipfile.ZipFile(io.BytesIO(content)) as archive:
                inner = {each: archive.read(each) for each in archive.namelist()}
            yield from opened(inner, f"{prefix}{name}/")
        else:
            yield prefix + name, content


def holding(files, grid):
    """Whatever separates the rows, and whichever character stands for an open cell."""
    rows = (re.escape(row).replace("\\ ", "[^#]") for row in grid.rows)
    pattern = re.compile("[^#]{0,12}".join(rows).encode())
    return [name for name, content in files.items() if pattern.search(content)]


def passages(content):
    """Long enough to be nobody else's, and the same however the code is laid out."""
    words = re.findall(rb"\w+|\S", content)
    return {tuple(words[at : at + WINDOW]) for at in range(len(words) - WINDOW)}


def modules(files):
    return {
        name.removeprefix("checker.pyz/")[:-3]
        .replace("/", ".")
        .removesuffix(".__init__"): ast.parse(code)
        for name, code in files.items()
        if name.startswith("checker.pyz/") and name.endswith(".py")
    }


def test_it_holds_every_public_maze_and_no_hidden_one(course, files):
    mazes = load_suite(load_config(course.folder / "grade.toml")).mazes
    assert sum(maze.hidden for maze in mazes) == 3
    for maze in mazes:
        places = holding(files, maze.grid)
        if maze.hidden:
            assert places == []
        else:
            assert {f"mazes/{maze.name}.txt", "checker.pyz/assignment.json"} <= set(places)


@pytest.mark.parametrize("secret", [SEED, "Zebedee", "undisclosed", "hook-of-doom", "23x17"])
def test_nothing_private_is_named(files, secret):
    plain = secret.encode()
    forms = (plain, plain.hex().encode(), base64.b64encode(plain)[:-4], secret.encode("utf-16-le"))
    everything = b"".join(name.encode() + content for name, content in files.items())
    assert [form for form in forms if form in everything] == []


def test_it_is_the_same_kit_without_the_secrets_at_hand(course, files, tmp_path):
    copy = course.copy_to(tmp_path / "elsewhere")
    for name in PRIVATE:
        (copy.folder / name).unlink()
    shutil.rmtree(copy.folder / "vault")
    assert dict(opened(kit_of(load_config(copy.folder / "grade.toml")))) == files


def test_it_shares_no_passage_with_any_solver(files):
    shipped = set().union(*map(passages, files.values()))
    assert passages((ROOT / "reference/grid.py").read_bytes()) <= shipped
    for pattern in SOLVERS:
        solvers = [path for path in ROOT.glob(pattern) if path.is_file()]
        assert solvers, pattern
        for path in solvers:
            # Each of them begins as the starter does.
            code = re.sub(rb"(?m)^\s*(package|import|from) .*", b"", path.read_bytes())
            assert not passages(code) & shipped, path


def test_no_python_in_it_steers_an_agent(files):
    def walks(node):
        called = node.func if isinstance(node, ast.Call) else None
        is_walk = isinstance(called, ast.Attribute) and called.attr == "walk"
        return is_walk and ast.unparse(called.value) not in ("ast", "os", "super()")

    assert any(map(walks, ast.walk(ast.parse((ROOT / "reference/explorer.py").read_bytes()))))
    trees = {name: ast.parse(code) for name, code in files.items() if name.endswith(".py")}
    assert [name for name, tree in trees.items() if any(map(walks, ast.walk(tree)))] == []


def test_it_holds_no_bytecode_but_the_library_and_its_check(files):
    compiled = {name.rpartition("/")[2] for name in files if name.endswith((".class", ".pyc"))}
    java = ROOT / "grader/exercises/maze/languages/java"
    sources = [*java.glob("programs/library/**/*.java"), *java.glob("check/*.java")]
    shared = "Entry", "OwnMaze", "MazeForm", "ClassFile", "Clock"
    allowed = {*shared, *(source.stem for source in sources)}
    assert {re.split(r"[$.]", name)[0] for name in compiled} <= allowed


def test_the_class_check_steers_no_agent(files):
    walks = {
        name.rpartition("/")[2]
        for name, code in files.items()
        if name.startswith("java/")
        and name.endswith(".java")
        and re.search(rb"\.walk\((?!root)", code)
    }
    # These only pass the Explorer's own call on.
    assert walks == {"ExampleMaze.java", "MazeForm.java", "OwnMaze.java"}


def imports(tree):
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and not node.level:
            inner = (f"{node.module}.{alias.name}" for alias in node.names)
            yield node.module
            yield from (m for m in inner if (ROOT / f"{m.replace('.', '/')}.py").exists())


def test_the_checker_imports_only_what_is_shipped_or_installed(files):
    shipped = modules(files)
    # These are imported only outside a kit, or for a sandbox that the self-check never asks for.
    elsewhere = (
        "grader.student.kit.",
        "grader.exercises.registry",
        "grader.runner.sandboxes.docker.",
        "python_calamine",
    )
    starts = ("grader.cli.check", "grader.cli.pytest_plugin", "grader.languages.", "kit_launcher")
    pending, wanted = [name for name in shipped if name.startswith(starts)], set()
    while pending:
        if (name := pending.pop()) not in wanted and not name.startswith(elsewhere):
            wanted.add(name)
            pending += imports(shipped[name]) if name in shipped else []
    installed = dependencies.COMMON | dependencies.ON_LINUX | dependencies.ELSEWHERE
    libraries = {name.replace("-", "_").replace("beautifulsoup", "bs") for name in installed}
    assert libraries <= {name.partition(".")[0] for name in wanted}, "the kit installs too much"
    provided = {*sys.stdlib_module_names, "markupsafe", "pytest", *libraries}
    assert {
        name for name in wanted - set(shipped) if name.partition(".")[0] not in provided
    } == set()


def test_it_holds_nothing_of_the_staff(files):
    assert any(ROOT.glob("grader/exercises/*/staff/*.py"))
    private = re.compile(r"/staff/|fixtures/|reference/explorer")
    assert list(filter(private.search, files)) == []
