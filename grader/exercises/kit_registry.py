"""The kinds of exercise as a kit has them. The other registry needs code that no kit gets."""

from grader.exercises.io.public import PublicPrograms
from grader.exercises.maze.kit.public import PublicMazes
from grader.exercises.tests.public import PublicTests
from grader.student.check.public_task import PublicKinds

PUBLIC_KINDS: PublicKinds = {"maze": PublicMazes, "tests": PublicTests, "io": PublicPrograms}
