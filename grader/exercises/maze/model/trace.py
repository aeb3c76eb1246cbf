"""What a program did and believed on the counter-example, for the replay's debugger."""

from dataclasses import dataclass

from reference.direction import Cell, Heading


@dataclass(frozen=True)
class TracedStep:
    """The stretch from one walk to the next, or from the start to the first walk."""

    lines: tuple[tuple[str, int], ...] = ()
    """Path and line, each once, in the order in which they last ran. The next walk is last."""
    variables: tuple[tuple[str, str], ...] = ()
    """Position and heading once it has noted the walk, then the values that `lines` used."""
    position: Cell | None = None
    """Where the program believes it is. It may lie outside the maze."""
    heading: Heading | None = None
    wrong: tuple[str, ...] = ()
    """Those of `variables` that should hold the true position or heading, and do not."""


@dataclass(frozen=True)
class Trace:
    steps: tuple[TracedStep, ...]
    """Entry n follows n walks. It may end before the run does."""
    position_names: tuple[str, ...] = ()
    heading_names: tuple[str, ...] = ()
    """The variables that were found to hold them."""
