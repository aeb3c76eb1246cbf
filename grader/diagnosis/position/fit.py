"""How well a reckoning predicts what a run showed: its map, its crash or its wall hit."""

import re
from collections.abc import Callable, Iterable, Set

from grader.diagnosis.crashes import is_index_error, may_be_a_lookup
from grader.diagnosis.map.cells import cells_showing, returned_rows
from grader.diagnosis.map.shape import at_origin, drawn_floor
from grader.diagnosis.position.tracking import CORRECT, Reckoning
from grader.diagnosis.trail import early_visits, fatal_wall, sets_marks
from grader.model.attempt import Attempt
from grader.model.run import Ending
from reference.direction import Cell, Direction
from reference.grid import WALL

MAX_WALKS = 400
_BACK = int(Direction.BACK)
LOOSE_FIT = 0.85
"""The crash could have come there, but also earlier."""

Pose = tuple[int, int, int]
"""Heading, x and y, as the program believes them."""

Landing = Callable[[int, int], Cell]
"""Where a program draws a cell that lies outside its map."""


def can_be_predicted(attempt: Attempt) -> bool:
    ending = attempt.run.ending
    told_something = ending in (Ending.RETURNED, Ending.RAISED) or (
        ending is Ending.HIT_WALL and not sets_marks(attempt)
    )
    return told_something and attempt.walks <= MAX_WALKS


class Observation:
    """One run, prepared for being held against many reckonings."""

    def __init__(self, attempt: Attempt) -> None:
        self.attempt = attempt
        self._size = attempt.maze.grid.width, attempt.maze.grid.height
        stays = list(early_visits(attempt, MAX_WALKS + 1))
        self._turns = [int(v.heading.direction_to(v.taken)) for v in stays if v.taken is not None]
        self._open = [[v.heading.turned(d) in v.exits for d in Direction] for v in stays]
        wall = fatal_wall(attempt)
        self._fatal_turn = None if wall is None else int(stays[-1].heading.direction_to(wall))
        rows = returned_rows(attempt)
        self._floor, self._walls = drawn_floor(rows), cells_showing(rows, WALL)
        self._canvas = max(1, *map(len, rows)), len(rows)
        self._overran = is_index_error(attempt)
        failure = attempt.run.failure
        # A Python list takes negative indices, and Java's message gives index and length.
        self._negative_is_fine = failure is not None and "." not in failure.kind
        numbers = re.findall(r"-?\d{1,9}", failure.text[:100]) if failure else []
        self._reported = tuple(map(int, numbers[:2])) if self._overran else ()
        self._may_be_the_compass = self._reported[1:] in ((), (4,)) and may_be_a_lookup(attempt)

    def fit(self, reckoning: Reckoning) -> float:
        """From 0, for a reckoning that this run rules out, to 1."""
        poses = self._track(reckoning)
        if self.attempt.run.ending is Ending.RAISED:
            return self._fit_crash(reckoning, poses)
        if len(poses) <= len(self._turns):
            return 0
        if self.attempt.run.ending is Ending.HIT_WALL:
            return self._fit_wall_hit(reckoning, poses)
        return self._fit_map(reckoning, poses)

    def first_wrong_step(self, reckoning: Reckoning) -> int:
        pairs = zip(self._track(reckoning), self._track(CORRECT), strict=False)
        wrong = (step for step, (believed, real) in enumerate(pairs) if believed[1:] != real[1:])
        return next(wrong, len(self._turns))

    def _track(self, reckoning: Reckoning) -> list[Pose]:
        """It ends early where the program would throw."""
        moves, heading, (x, y) = reckoning.moves, reckoning.heading, reckoning.start
        poses = [(heading, x, y)]
        for turn in self._turns:
            move = moves[heading][turn]
            if move is None:
                break
            heading, x, y = move[0], x + move[1], y + move[2]
            poses.append((heading, x, y))
        return poses

    def _fit_map(self, reckoning: Reckoning, poses: list[Pose]) -> float:
        stood = {(x, y) for _, x, y in poses}
        if (
            self._floor
            and len(stood) == len(self._floor)
            and at_origin(stood) == at_origin(self._floor)
        ):
            return 1
        width, height = self._canvas
        inside = {(x, y) for x, y in stood if 0 <= x < width and 0 <= y < height}
        # A wrong reckoning may draw walls over where it has stood, but hardly over most of it.
        if len(inside & self._walls) > 0.7 * len(inside) + 1:
            return 0
        best = 0.0
        for landing in (None, self._wrapped, self._in_flat_array):
            for floor, walls in self._drawings(reckoning, poses, landing):
                best = max(best, _overlap(floor, self._floor), _overlap(walls, self._walls))
                if best == 1:
                    return 1
            if all(0 < x < width - 1 and y > 0 for x, y in stood):
                break
        return best

    def _wrapped(self, x: int, y: int) -> Cell:
        return x % self._canvas[0], y % self._canvas[1]

    def _in_flat_array(self, x: int, y: int) -> Cell:
        return x % self._canvas[0], y + x // self._canvas[0]

    def _drawings(
        self, reckoning: Reckoning, poses: list[Pose], landing: Landing | None
    ) -> Iterable[tuple[set[Cell], set[Cell]]]:
        """Floor and walls as drawn by noting only where it stands, or also what it sees."""
        width, height = self._canvas
        stood, seen_open = set(), set()
        all_round: dict[Cell, bool] = {}
        in_front: dict[Cell, bool] = {}
        for (heading, x, y), open_sides in zip(poses, self._open, strict=False):
            here = landing(x, y) if landing else (x, y)
            stood.add(here)
            all_round[here] = in_front[here] = True
            for direction, move in enumerate(reckoning.moves[heading]):
                is_open = open_sides[direction]
                _, dx, dy = move or (0, 0, 0)
                cell = landing(x + dx, y + dy) if landing else (x + dx, y + dy)
                all_round[cell] = is_open
                if direction != _BACK:
                    in_front[cell] = is_open
                if is_open:
                    seen_open.add(cell)

        def visible(cells: Iterable[Cell]) -> set[Cell]:
            return {(x, y) for x, y in cells if 0 <= x < width and 0 <= y < height}

        yield visible(stood), set()
        yield visible(stood | seen_open), set()
        for notes in (all_round, in_front):
            floor = visible(cell for cell, is_open in notes.items() if is_open)
            yield floor, visible(notes) - floor

    def _fit_crash(self, reckoning: Reckoning, poses: list[Pose]) -> float:
        walks = len(self._turns)
        if len(poses) > walks and self._overran_flat_array(poses):
            return 1
        if len(poses) < walks or (self._overran and any(map(self._is_outside, poses[:walks]))):
            return 0
        if len(poses) == walks:
            return self._may_be_the_compass
        if self._overran and self._is_outside(poses[-1]):
            return self._is_the_reported_end(poses[-1])
        if not any(self._trips(reckoning, poses[-1], d) for d in range(4)):
            return 0
        # It looks at neighbours. Some look at all four, some not back, some only at open ones.
        earlier = {
            (direction, open_sides[direction])
            for pose, open_sides in zip(poses[:-1], self._open, strict=False)
            for direction in range(4)
            if self._trips(reckoning, pose, direction)
        }
        if all(direction == Direction.BACK for direction, _ in earlier):
            return 1
        now_open = any(self._open[-1][d] and self._trips(reckoning, poses[-1], d) for d in range(4))
        return 1 if now_open and not any(is_open for _, is_open in earlier) else LOOSE_FIT

    def _overran_flat_array(self, poses: list[Pose]) -> bool:
        width, height = self._size
        if not self._reported or self._reported[-1] in self._size:
            return False
        indices = [y * width + x for _, x, y in poses]
        fits = [0 <= index < width * height for index in indices]
        return indices[-1] in self._reported and all(fits[:-1]) and not fits[-1]

    def _trips(self, reckoning: Reckoning, pose: Pose, direction: int) -> bool:
        move = reckoning.moves[pose[0]][direction]
        if move is None:
            return self._may_be_the_compass
        target = move[0], pose[1] + move[1], pose[2] + move[2]
        return self._overran and self._is_outside(target) and self._is_the_reported_end(target)

    def _is_outside(self, pose: Pose) -> bool:
        width, height = self._size
        if self._negative_is_fine:
            return not (-width <= pose[1] < width and -height <= pose[2] < height)
        return not (0 <= pose[1] < width and 0 <= pose[2] < height)

    def _is_the_reported_end(self, pose: Pose) -> bool:
        _, x, y = pose
        if len(self._reported) == 2 and self._reported[1] in self._size:
            return self._reported in zip((x, y), self._size, strict=True)
        return not self._reported or (self._reported[0] < 0) == (x < 0 or y < 0)

    def _fit_wall_hit(self, reckoning: Reckoning, poses: list[Pose]) -> float:
        """A search with its own memory runs into a wall where it believes its way back to be."""
        way: list[Cell] = []
        known: set[Cell] = set()
        for _, x, y in poses:
            if way[-2:-1] == [(x, y)]:
                way.pop()
            elif (x, y) in known:
                return 0
            else:
                way.append((x, y))
                known.add((x, y))
        heading, x, y = poses[-1]
        move = None if self._fatal_turn is None else reckoning.moves[heading][self._fatal_turn]
        return move is not None and way[-2:-1] == [(x + move[1], y + move[2])]


def _overlap(one: Set[Cell], other: Set[Cell]) -> float:
    shared = len(one & other)
    return shared / (len(one) + len(other) - shared) if shared else 0
