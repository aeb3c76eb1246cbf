from grader.course.similarity.works import files_by_language
from grader.model.hand_in import HandIn, SourceFile
from tests.support.intake import EXPLORER


def chosen(files):
    groups = files_by_language(
        HandIn("", tuple(SourceFile(*file) for file in files.items())), EXPLORER
    )
    return {language: [file.path for file in group] for language, group in groups.items()}


def test_java_follows_the_names_of_types_and_skips_the_library():
    assert chosen(
        {
            "Both.java": "class Pen { Ink ink; } class Paper {}",
            "Explorer.java": "class Explorer { Maze z; Pen pen; }",
            "Ink.java": "enum Ink {}",
            "Maze.java": "interface Maze {}",
            "Sheet3.java": "class Sheet3 { Explorer e; }",
            "check.py": "x = 1",
        }
    ) == {"java": ["Explorer.java", "Both.java", "Ink.java"]}


def test_python_follows_imports():
    assert chosen(
        {
            "explorer.py": "import labyrinth\nfrom tools import pen\nclass Explorer: walk = 1",
            "labyrinth.py": "",
            "tools/__init__.py": "",
            "tools/pen.py": "",
            "walk.py": "",
        }
    ) == {"python": ["explorer.py", "tools/pen.py", "tools/__init__.py"]}


def test_without_an_explorer_all_but_the_library_counts():
    files = {"Forscher.java": "class Forscher {}", "Maze.java": "interface Maze {}"}
    assert chosen(files) == {"java": ["Forscher.java"]}
