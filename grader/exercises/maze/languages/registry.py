"""The languages that an Explorer can be written in."""

from functools import cache

from grader.config.maze import JAVA_PACKAGE
from grader.exercises.maze.languages.base import MazeLanguage
from grader.exercises.maze.languages.java.language import JavaMaze
from grader.exercises.maze.languages.python.language import PythonMaze


@cache
def maze_languages(java_package: str) -> dict[str, MazeLanguage]:
    return {"java": JavaMaze(java_package), "python": PythonMaze()}


MAZE_LANGUAGES = maze_languages(JAVA_PACKAGE)
