"""The mazes that an assignment is graded on."""

from dataclasses import dataclass, replace
from fractions import Fraction

from grader.exercises.maze.model.symbols import PLAIN, Symbols
from grader.messages import Message
from reference.grid import Grid


@dataclass(frozen=True)
class SuiteMaze:
    name: str
    """Unique in the suite. It gives nothing away about a hidden maze."""
    grid: Grid
    expected: str
    group: str = ""
    hidden: bool = False
    points: Fraction = Fraction(0)
    """Its share of the 100 points. A probe has none."""
    symbols: Symbols = PLAIN
    """Those that a hand-in has to draw it with. `grid` and `expected` have `#` and space."""


@dataclass(frozen=True)
class Suite:
    mazes: tuple[SuiteMaze, ...]
    """In running order: public before hidden, and within each the smallest first."""
    examples: tuple[Grid, Grid]
    """What `Examples.example01()` and `example02()` return."""
    notices: tuple[Message, ...] = ()
    """What the TA should know about how the maze files were read."""
    symbols: Symbols = PLAIN

    def drawn_with(self, wall: str, floor: str) -> "Suite":
        symbols = Symbols(wall, floor)
        mazes = tuple(replace(maze, symbols=symbols) for maze in self.mazes)
        return replace(self, mazes=mazes, symbols=symbols)

    @property
    def example_texts(self) -> list[str]:
        """As the library holds them. It takes the first character for its wall."""
        return [self.symbols.write(example.text) for example in self.examples]
