"""What a language's `tracing` module makes of a hand-in: a copy that records what it does.

The copy runs like any hand-in. A kind of exercise adds a `Watcher`, which reports the calls that
matter to it, divides the run into steps, and hands out the events as JSON, deflated and in base64.
Each event is a list, and `depth` counts the student's calls that are under way:

    [statement, depth]                            it begins
    [statement, depth, n, object, value, text]    its nth write is done
    [statement, depth, n, object]                 the same, of an object whose content is known
    [name, depth, argument, answer]               a call that the watcher has seen
    ["end", 0]                                    the method is over, and nothing was cut off

`object` numbers a list, an array or the like, and is 0 for a plain value. `text` is the
value in the language's notation, cut short, and is left out for numbers and the like. A statement
that repeats very often within one step falls silent, but for its last write.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from enum import Enum, auto
from pathlib import Path

from grader.model.hand_in import SourceFile

SHARED = "."
"""Begins the name of a variable that outlives a call: a field, an attribute or a global."""
OPAQUE = "…"
"""Stands for a value that is not recorded, such as what the watcher hands in."""


class Kind(Enum):
    PLAIN = auto()
    BRANCH = auto()
    LOOP = auto()
    FUNCTION = auto()
    """It writes the parameters."""
    RETURN = auto()
    BREAK = auto()
    CONTINUE = auto()
    VALUE = auto()
    """One case of an expression that chooses among several."""


@dataclass(frozen=True)
class Write:
    name: str
    in_part: bool = False
    """It changes an element, or calls a method that may."""
    code: str = field(default="", compare=False)
    """As the student has written it, where that says more than the name: `self.row`."""


Target = tuple[Write, str]
"""A write, and the expression that gives the value afterwards."""


@dataclass(frozen=True)
class TracedStatement:
    """What the rewriter knows of a statement without running it."""

    path: str
    line: int
    last_line: int
    """Of a branch, a loop or a function: the last line of its head."""
    kind: Kind
    parent: int | None
    """The number of the statement that holds it. None outside all functions and branches."""
    arm: int = 0
    """Which of the parent's bodies it stands in."""
    reads: frozenset[str] = frozenset()
    writes: tuple[Write, ...] = ()
    calls: frozenset[str] = frozenset()
    name: str = ""
    """Of a function."""
    texts: frozenset[str] = frozenset()
    """The content of its string and character literals."""
    is_table: bool = False
    """It spells out the elements of an array, a list or a dictionary."""
    operations: int = 0
    """Its operators, literals, indices and calls: the things in it that can be wrong."""


@dataclass(frozen=True)
class TracedCopy:
    files: tuple[SourceFile, ...]
    """Those that were rewritten, and the tracer."""
    statements: tuple[TracedStatement, ...]
    constants: dict[str, str] = field(default_factory=dict)
    """How the language spells `None`, `True` and `False`."""


@dataclass(frozen=True)
class Watcher:
    """A kind's part of the traced copy, in one language."""

    source: Path
    """It goes beside the tracer: as `_watcher_` in Python, in `gradertrace` in Java."""
    is_entry: Callable[[str, str, int], bool]
    """By a function's name, its declared result type, if any, and its number of parameters."""
    argument: str
    """What an entry point gets in place of its first argument, which is `{value}` of `{type}`."""
    on_leaving: str
    """A statement that runs however an entry point ends."""
