"""The mazes that an assignment is graded on."""

from dataclasses import dataclass
from fractions import Fraction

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


@dataclass(frozen=True)
class Suite:
    mazes: tuple[SuiteMaze, ...]
    """In running order: public before hidden, and within each the smallest first."""
    examples: tuple[Grid, Grid]
    """What `Examples.example01()` and `example02()` return."""
    notices: tuple[str, ...] = ()
    """What the TA should know about how the maze files were read."""
