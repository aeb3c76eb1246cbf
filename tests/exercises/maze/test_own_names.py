"""A course's own symbols and Java package, from grade.toml to the pages and the kit."""

import json
import os
import re
import subprocess
from itertools import permutations

import pytest

from grader.config.load import load_config
from grader.config.maze import JAVA_PACKAGE
from grader.errors import InputError
from grader.exercises.maze.languages.java.names import moved_to
from grader.exercises.maze.mazes.read import parse_maze
from grader.exercises.maze.model.symbols import Symbols
from tests.student.kit.kits import Student, kit_of, unwrapped
from tests.support.course import Course
from tests.support.sheet import RING, TEE, java_text, needs_jdk, python_text

AWKWARD = [Symbols(*pair) for pair in permutations('# .X\\"`+-█', 2)]
BLOCKS = Symbols("█", "\\")


def table(wall="#", floor=" ", **more):
    keys = {"wall": wall, "floor": floor, **more}
    return "[maze]\n" + "".join(
        f"{key} = {json.dumps(v, ensure_ascii=False)}\n" for key, v in keys.items()
    )


def with_symbols(source, symbols):
    def literal(found):
        return found[1] + json.dumps(symbols.write(found[2]))[1:-1] + found[1]

    return re.sub(r"""(['"])([# ])\1""", literal, source)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (table(wall="XX"), "maze: wall must be one character"),
        (table(floor=""), "maze: floor must be one character"),
        (table(floor="#"), "must be different"),
        (table(floor="\n"), "but is U+000A"),
        (table(floor="\u00a0"), "but is U+00A0"),
        (table(wall="\u0301"), "but is U+0301"),
        (table(wall="🧱"), "Java char, which U+1F9F1 does not"),
        (table(java_package="edu/example"), 'must be like "edu.example.sheet7"'),
        (table(java_package="edu.7"), "no digit first"),
        (table(java_package="edu."), "names with dots between them"),
        (table(java_package="edu.new.maze"), "`new`, which is a keyword"),
        (table(java_package="java.maze"), "cannot begin with `java`"),
        (table(java_package="a" * 101), "100 characters at most"),
        ('tasks = []\n[[criteria]]\nname = "a"\npoints = 1\n' + table("X"), "has no effect"),
    ],
    ids=lambda value: ascii(value)[-30:],
)
def test_a_bad_name_is_refused_with_its_cause(tmp_path, content, cause):
    (tmp_path / "grade.toml").write_text(content, "utf-8")
    with pytest.raises(InputError, match=re.escape(cause)):
        load_config(tmp_path / "grade.toml")


def test_only_the_courses_symbols_read_as_wall_and_floor_and_no_text_is_lost():
    text = '# .X\\"`+-█?\n'
    for symbols in AWKWARD:
        assert symbols.read("".join(symbols)) == "# "
        assert sorted(symbols.read(text)) == sorted(text)
        assert symbols.write(symbols.read(text)) == text


def test_a_maze_file_has_the_courses_symbols_or_the_plain_ones_or_thin_walls():
    thin = "+---+---+---+\n|           |\n+   +   +   +\n|           |\n+---+---+---+"
    for symbols in AWKWARD:
        for text in symbols.write(RING.text), f"Ring\n----\n{RING.text}", thin:
            assert parse_maze(text, "ring", symbols).grid == RING, (symbols, text)
    with pytest.raises(InputError, match=r"column 3: 'o' is neither `X` \(a wall\) nor `\.`"):
        parse_maze("XXXXX\nX.o.X\nXXXXX", "bad", Symbols("X", "."))


@pytest.mark.parametrize("package", ["a", "edu.example.cs1.sheet7", f"{JAVA_PACKAGE}.next"])
def test_the_library_moves_to_any_package(package):
    form = "package {0};\n\nimport {0}.model.Maze;"
    assert moved_to(package, form.format(JAVA_PACKAGE)) == form.format(package)


def test_a_change_of_symbols_grades_again_and_names_the_old_ones(tmp_path):
    dotted = with_symbols(python_text(), Symbols("X", "."))
    course = Course.create(tmp_path, plain=python_text(), dotted=dotted)
    course.grade_here()
    assert course.scores() == {"plain": 100, "dotted": 30}
    course.configure(table("X", "."))
    results = {result.id: result for result in course.grade_here().results}
    assert course.scores() == {"plain": 30, "dotted": 100}
    assert results["plain"].history[-1].causes == ("rubric",)
    (finding,) = course.results()["plain"]["findings"]
    assert finding["message"].endswith('shows "#" instead of "X".')
    assert '"X" for a wall and "." for an open cell' in finding["hint"]
    page = (course.out / course.results()["plain"]["report"]).read_text("utf-8")
    assert all(part in page for part in ("wall (X)", "open (.)", ">#␣␣␣#<", "#   #"))


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    """In German, in no package, and with symbols that a source has to escape."""
    course = Course.create(tmp_path_factory.mktemp("course"))
    course.configure('lang = "de"\n' + table(*BLOCKS, java_package=""))
    course.write("mazes/ring.txt", BLOCKS.write(RING.text))
    return course


@pytest.fixture(scope="module")
def kit(course):
    return kit_of(load_config(course.folder / "grade.toml"))


def in_no_package(**changes):
    return (
        java_text(**changes).replace(f"package {JAVA_PACKAGE};", "").replace(f"{JAVA_PACKAGE}.", "")
    )


# The example's start has a wall behind it, and a way to its left or ahead.
SEES_WALLS = """
    Maze example = examples.Examples.example01();
    if (!example.isWall(way(3)) || example.isWall(way(0)) && example.isWall(way(1))) return null;
"""


@needs_jdk
def test_java_is_graded_in_the_courses_package(course):
    right = in_no_package(before=SEES_WALLS, members="static void main() { Check.main(); }")
    course.write("submissions/right/Explorer.java", with_symbols(right, BLOCKS))
    course.write("submissions/plain/Explorer.java", java_text())
    course.grade_here()
    right, plain = (course.results()[name] for name in ("right", "plain"))
    assert (right["score"], right["findings"], plain["score"]) == (100, [], 30)
    symbols, *remarks = plain["findings"]
    assert symbols["message"].endswith('steht "#" statt "█" (U+2588).')
    hints = " ".join(remark["hint"] for remark in remarks)
    assert "eine Klasse ohne Paket" in hints and "mit model.Maze." in hints


@needs_jdk
def test_the_kit_says_what_is_graded(kit):
    texts = {path: content.decode() for path, content in kit.items() if path[-3:] not in "jar pyz"}
    assert [path for path, text in texts.items() if "uniwue" in path + text] == []
    assert texts["mazes/tee.txt"] == BLOCKS.write(TEE.text) + "\n"
    assert texts["java/src/Explorer.java"].startswith("import model.Maze;")
    for starter in texts["java/src/Explorer.java"], texts["python/explorer.py"]:
        assert r'"\u2588" ist Wand, "\\" ist frei' in starter
    compile(texts["python/explorer.py"], "explorer.py", "exec")
    sheet = texts["task-sheet.en.html"]
    assert r"<code>█</code> (<code>\u2588</code>) for a wall, <code>\</code> for an open" in sheet
    assert BLOCKS.write("#   #") in sheet


def test_a_python_student_sees_the_courses_symbols(kit, tmp_path):
    student = Student(tmp_path, kit)
    student.solve()
    said = student.check_here("python", "--maze", "mazes/ring.txt", status=1)
    assert 'weder "█" (U+2588) noch "\\"' in unwrapped(said) and "██" * 7 in said
    main = "from labyrinth import Examples\nprint(Explorer().explore_maze(Examples.example01()))"
    student.write("python/explorer.py", f"{with_symbols(python_text(), BLOCKS)}\n{main}")
    assert student.run("python/explorer.py") == kit["python/example01.txt"].decode()


@needs_jdk
def test_a_java_student_checks_with_the_jdk_alone(kit, tmp_path):
    student = Student(tmp_path, kit)
    folder, path = student.kit / "java", f"out{os.pathsep}lib/labyrinth.jar"
    # Right on the tee alone.
    floor = "(maze.width() == 5 ? '\\\\' : ' ')"
    source = in_no_package(before=SEES_WALLS).replace("'#'", "'█'").replace("' '", floor)
    student.write("java/src/Explorer.java", source)

    def run(*command):
        return subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8")

    built = run(
        "javac",
        "-encoding",
        "UTF-8",
        "-cp",
        path,
        "-d",
        "out",
        "src/Explorer.java",
        "src/Main.java",
    )
    assert built.returncode == 0, built.stderr
    java = "java", "-Dfile.encoding=UTF-8", "-Dstdout.encoding=UTF-8", "-cp", path, "Main"
    assert run(*java, "../mazes/tee.txt").returncode == 0
    said = run(*java).stdout
    assert "1 von 2" in said and 'weder "█" (U+2588) noch "\\"' in said and "██::::::::::██" in said
