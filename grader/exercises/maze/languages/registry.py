"""The languages that an Explorer can be written in."""

from functools import cache

from grader.config.maze import JAVA_PACKAGE
from grader.exercises.maze.languages.java.guest import JavaMaze
from grader.exercises.maze.languages.python.language import PythonMaze
from grader.runner.session import GuestLanguage


@cache
def maze_languages(java_package: str) -> dict[str, GuestLanguage]:
    return {"java": JavaMaze(java_package), "python": PythonMaze()}


MAZE_LANGUAGES = maze_languages(JAVA_PACKAGE)
