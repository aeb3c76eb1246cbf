"""Builds the suite that a config describes."""

from collections import Counter
from dataclasses import dataclass, replace
from fractions import Fraction
from pathlib import Path

from msgspec import structs

from grader.config.load import Config, built_in_config
from grader.errors import InputError
from grader.exercises.maze.model.suite import Suite, SuiteMaze
from grader.exercises.maze.staff.suite.members import Member, Members
from grader.messages import message
from grader.model.result import MAX_SCORE
from reference.explorer import Explorer
from reference.grid import Grid
from reference.maze import Maze

FOLDER_GROUP = "mazes"
_EXAMPLES = ("example01", "example02")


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
    examples = [
        _named_example(config, key, members) or _built_in(key, members) for key in _EXAMPLES
    ]
    return _assemble(config, [share], members, [example.grid for example in examples])


def load_public_suite(config: Config) -> Suite:
    """The public groups alone, sharing all the points. Reads neither seed nor hidden maze."""
    return _load_groups(config, with_hidden=False)


def _load_groups(config: Config, *, with_hidden: bool) -> Suite:
    source = config if config.settings.groups else built_in_config()
    for name, count in Counter(group.name for group in source.settings.groups).items():
        if count > 1:
            raise InputError(f"{source.path}: {count} groups are named `{name}`")
    # The built-in groups may come with the course's own examples, in its own symbols.
    settings = structs.replace(source.settings, maze=config.settings.maze)
    members = Members(replace(source, settings=settings))
    shares = [
        # By way of the text, so that a weight of 0.1 is a tenth.
        _Share(group.name, Fraction(str(group.weight)), group.hidden, members.of_group(group))
        for group in source.settings.groups
        if with_hidden or not group.hidden
    ]
    if not shares:
        raise InputError(f"{source.path}: every group is hidden, so there is no public maze")
    examples = [_graded_example(config, key, shares, members) for key in _EXAMPLES]
    # This is most of the loading time, and for the built-in mazes a test does it instead.
    if not source.is_built_in:
        _check_against_reference(shares)
    return _assemble(config, shares, members, examples)


def _assemble(
    config: Config, shares: list[_Share], members: Members, examples: list[Grid]
) -> Suite:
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
    known = {*examples, *(maze.grid for maze in mazes if not maze.hidden)}
    exposed = [
        message("notices.hidden_is_known", name=maze.name)
        for maze in mazes
        if maze.hidden and maze.grid in known
    ]
    notices = {str(notice): notice for notice in members.notices + exposed}
    return Suite(tuple(mazes), (examples[0], examples[1]), tuple(notices.values()))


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


def _graded_example(config: Config, key: str, shares: list[_Share], members: Members) -> Grid:
    """What students get as `Examples.example01()` is the maze that is graded under that name."""
    example = _named_example(config, key, members)
    for share in shares:
        for index, member in enumerate(share.members):
            if member.name != key:
                continue
            if example and example.grid != member.grid:
                share.members[index] = member = replace(example, name=key)
                _check_against_reference([replace(share, members=[member])])
                members.notices.append(message("notices.own_example", name=key, path=member.origin))
            return member.grid
    return (example or _built_in(key, members)).grid


def _named_example(config: Config, key: str, members: Members) -> Member | None:
    name = getattr(config.settings.examples, key)
    return None if name is None else members.of_file(config.resolve(name))


def _built_in(key: str, members: Members) -> Member:
    config = built_in_config()
    return members.of_file(config.resolve(getattr(config.settings.examples, key)))
