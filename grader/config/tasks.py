"""The `[[tasks]]` tables. Paths are relative to the config file."""

import re
from typing import Annotated, Literal
from unicodedata import normalize

from msgspec import Meta, field

from grader.config.section import Section

Points = Annotated[float, Meta(gt=0, le=10_000)]
Paths = tuple[str, ...] | str
MAX_TASKS = 50
PATH_KEYS = ("tests", "hidden_tests", "solution", "starter", "given")
_KEYS_OF_OWN_TESTS = (*PATH_KEYS, "forbid", "weights")
_KEYS_OF_STREAMS = ("tolerance", "ignore_case", "ignore_prompts")
_KEYS = {"maze": (), "tests": _KEYS_OF_OWN_TESTS, "io": (*_KEYS_OF_OWN_TESTS, *_KEYS_OF_STREAMS)}


class TaskTable(Section, frozen=True):
    name: Annotated[str, Meta(min_length=1, max_length=60)]
    points: Points
    kind: Literal["tests", "io", "maze"] = "tests"
    tests: Paths = ()
    """Files or folders. Students get these."""
    hidden_tests: Paths = ()
    solution: str | None = None
    """The model solution's folder or file. Its files name what is asked for."""
    starter: str | None = None
    given: Paths = ()
    """Code and data that students get and cannot replace: every program runs with these copies."""
    forbid: tuple[str, ...] = ()
    weights: dict[str, Annotated[float, Meta(ge=0, le=1e6)]] = field(default_factory=dict)
    """By a pattern for the names of tests. A test that none matches weighs 1."""
    tolerance: Annotated[float, Meta(ge=0, le=1e6)] = 0
    ignore_case: bool = False
    ignore_prompts: bool = False

    def __post_init__(self) -> None:
        # It names a folder of the kit, on any system.
        if not re.fullmatch(r"\w([\w .-]*\w)?", normalize("NFC", self.name)):
            raise ValueError("name may have letters, digits, and between them spaces, . and -")
        for key in _KEYS["io"]:
            if getattr(self, key) and key not in _KEYS[self.kind]:
                raise ValueError(f'a task of kind "{self.kind}" takes no `{key}`')
        if _KEYS[self.kind] and not self.solution:
            raise ValueError(f"the task `{self.name}` needs a `solution`, which is graded first")
        if _KEYS[self.kind] and not (self.tests or self.hidden_tests):
            raise ValueError(f"the task `{self.name}` has no `tests`")

    @property
    def paths(self) -> tuple[str, ...]:
        """All files and folders that it names."""
        return tuple(path for key in PATH_KEYS for path in listed(getattr(self, key)))


def listed(paths: Paths | None) -> tuple[str, ...]:
    """One path may stand without brackets."""
    return (paths,) if isinstance(paths, str) else paths or ()


def check_tasks(tasks: tuple[TaskTable, ...]) -> None:
    if len(tasks) > MAX_TASKS:
        raise ValueError(f"a sheet may have {MAX_TASKS} tasks at most")
    if len({normalize("NFC", task.name).casefold() for task in tasks}) < len(tasks):
        raise ValueError("two tasks have the same name")
    if sum(task.kind == "maze" for task in tasks) > 1:
        raise ValueError('only one task can be of kind "maze"')
