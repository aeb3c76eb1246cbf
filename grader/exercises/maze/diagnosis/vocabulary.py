"""The trial edits that only an Explorer invites."""

import re
from collections.abc import Iterable, Iterator

from grader.languages.editing import Editable, StatementRange, Vocabulary
from reference.direction import Direction

_DIRECTIONS = tuple(direction.name for direction in Direction)
_MAZE_CALL = re.compile(r"([\w.]+)\.(?:walk|marks?|isWall|is_wall)\(")
_LAST_ARGUMENT = re.compile(r"(?:[(,] *|return +)([\w.]+)\)?;?$")
_MAZE = "de.uniwue.gdp.labyrinth.model.Maze"
_WRAP = (0.8, r"(\w+)( *>=? *[34]\W+\1) *= *0", r"\1\2 -= 4")
_IMPORTS = {"Maze": _MAZE, "Direction": f"{_MAZE}.Direction"}
# Another word for `walk` or `mark` can pass by accident, and would teach nothing.
_ALTERNATIVES: dict[str, dict[str, float]] = {"walk": {}, "mark": {}}
_ALTERNATIVES |= dict.fromkeys(_DIRECTIONS, dict.fromkeys(_DIRECTIONS, 0.7))
_REWRITES = {
    ".java": (
        (0.8, r"(?<== )([\w.]+ *[+-] *\d)(?=;)", r"Math.floorMod(\1, 4)"),
        (0.8, r"(?<== )([\w.]+ *[+-] *\d+0)(?=;)", r"Math.floorMod(\1, 360)"),
        (0.5, r"(?<=[(&| ])(?<![!=] )(\w+\.isWall\()", r"!\1"),
        _WRAP,
    ),
    ".py": (
        (0.5, r"(?<!not )(\w+\.(?:is_wall|isWall)\()", r"not \1"),
        (0.8, r"(?<== )([\w.]+ *[+-] *[\w.]+)$", r"(\1) % 4"),
        (0.8, r"(?<== )([\w.]+ *[+-] *\d+0)$", r"(\1) % 360"),
        _WRAP,
    ),
}


class MazeVocabulary(Vocabulary):
    getters = ("width", "height")
    words = ("walk", "mark", "marks", "isWall", "is_wall", *getters, *_DIRECTIONS)
    imports, alternatives, rewrites = _IMPORTS, _ALTERNATIVES, _REWRITES
    opposites, texts = (("LEFT", "RIGHT"),), ("#",)
    constant = re.compile(rf"(?:\w+\.)*\b({'|'.join(_DIRECTIONS)})\b")
    repeatable = re.compile(r"\.mark\(")

    def forgotten(self, source: Editable, before: StatementRange) -> Iterator[tuple[str, float]]:
        if maze := _MAZE_CALL.search(source.file.text):
            if taken := _LAST_ARGUMENT.search(source.text_of(before)):
                yield f"{maze[1]}.mark({taken[1]})", 0.6
            named = self.constant.search(source.file.text)
            back = named[0].removesuffix(named[1]) + "BACK" if named else int(Direction.BACK)
            yield f"{maze[1]}.mark({back})", 0.5

    def in_place_of(self, statement: str, calls: Iterable[str]) -> Iterator[tuple[str, float]]:
        """A bare walk() where the student's own method would also have updated the position."""
        if ".walk(" in statement and (taken := _LAST_ARGUMENT.search(statement)):
            for call in calls:
                if not _MAZE_CALL.match(call):
                    passed = self.constant.search(call)
                    yield (call.replace(passed[0], taken[1]), 1.5) if passed else (call, 0.5)
