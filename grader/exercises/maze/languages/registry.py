"""The languages that an Explorer can be written in."""

from grader.exercises.maze.languages.base import MazeLanguage
from grader.exercises.maze.languages.java.language import JavaMaze
from grader.exercises.maze.languages.python.language import PythonMaze

MAZE_LANGUAGES: dict[str, MazeLanguage] = {"java": JavaMaze(), "python": PythonMaze()}
