"""Intake as the built-in assignment has it."""

from functools import partial

from grader.exercises.maze.request import ExplorerRequest
from grader.intake import collect
from grader.intake.wanted import Wanted

EXPLORER = ExplorerRequest()
MAZE_ALONE = Wanted({"maze": EXPLORER})
collect_hand_ins = partial(collect.collect_hand_ins, wanted=MAZE_ALONE)
read_hand_in = partial(collect.read_hand_in, wanted=MAZE_ALONE)
