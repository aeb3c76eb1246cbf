"""Builds the suite that a config describes."""

from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path

from grader.config.load import Config, built_in_config
from grader.errors import InputError
from grader.mazes.suite.members import Member, Members
from grader.model.result import MAX_SCORE
from grader.model.suite import Suite, SuiteMaze
from reference.explorer import Explorer
from reference.grid import Grid
from reference.maze import Maze

FOLDER_GROUP = "mazes"


@dataclass(frozen=True)
class _Share:
    group: str
    weight: Fraction
    hidden: bool
    members: list[Member]


def load_suite(config: Config, mazes_dir: Path | None = None) -> Suite:
    """With `mazes_dir`, the maze files there replace the groups: all public, all of one weight."""
    if mazes_dir is None:
        return _load_groups(config, with_hidden=True)
    members = Members(config)
    share = _Share(FOLDER_GROUP, Fraction(1), False, members.of_folder(mazes_dir))
    _check_against_reference([share])
    return _assemble(config, [share], members)


def load_public_suite(config: Config) -> Suite:
    """The public groups alone, sharing all the points. Reads neither seed nor hidden maze."""
    return _load_groups(config, with_hidden=False)


def _load_groups(config: Config, *, with_hidden: bool) -> Suite:
    source = config if config.settings.groups else built_in_config()
    for name, count in Counter(group.name for group in source.settings.groups).items():
        if count > 1:
            raise InputError(f"{source.path}: {count} groups are named `{name}`")
    members = Members(source)
    shares = [
        # By way of the text, so that a weight of 0.1 is a tenth.
        _Share(group.name, Fraction(str(group.weight)), group.hidden, members.of_group(group))
        for group in source.settings.groups
        if with_hidden or not group.hidden
    ]
    if not shares:
        raise InputError(f"{source.path}: every group is hidden, so there is no public maze")
    # This is most of the loading time, and for the built-in mazes a test does it instead.
    if not source.is_built_in:
        _check_against_reference(shares)
    return _assemble(config, shares, members)


def _assemble(config: Config, shares: list[_Share], members: Members) -> Suite:
    _refuse_duplicate_names([member for share in shares for member in share.members])
    total = sum(share.weight for share in shares)
    mazes = [
        SuiteMaze(
            member.name,
            member.grid,
            member.grid.text,
            share.group,
            share.hidden,
            MAX_SCORE * share.weight / total / len(share.members),
        )
        for share in shares
        for member in share.members
    ]
    mazes.sort(key=lambda maze: (maze.hidden, maze.grid.width * maze.grid.height, maze.name))
    examples = _example(config, "example01", members), _example(config, "example02", members)
    known = {*examples, *(maze.grid for maze in mazes if not maze.hidden)}
    exposed = [
        f"the hidden maze `{maze.name}` is the same as a public maze or an example"
        for maze in mazes
        if maze.hidden and maze.grid in known
    ]
    return Suite(tuple(mazes), examples, tuple(dict.fromkeys(members.notices + exposed)))


def _refuse_duplicate_names(members: list[Member]) -> None:
    # The kit writes mazes to files, and many file systems ignore letter case.
    first: dict[str, Member] = {}
    for member in members:
        other = first.setdefault(member.name.casefold(), member)
        if other is not member:
            raise InputError(
                f"{member.origin}: the maze name `{member.name}` is already taken by "
                f"{other.origin}; rename a file, or give a recipe another `seed`"
            )


def _check_against_reference(shares: list[_Share]) -> None:
    """The expected map is the grid itself, provided that the sheet's method arrives at it."""
    for member in (member for share in shares for member in share.members):
        if Explorer().explore_maze(Maze(member.grid)) != member.grid.text:
            raise InputError(f"{member.origin}: the reference Explorer does not map this maze")


def _example(config: Config, key: str, members: Members) -> Grid:
    if getattr(config.settings.examples, key) is None:
        config = built_in_config()
    return members.of_file(config.resolve(getattr(config.settings.examples, key))).grid
