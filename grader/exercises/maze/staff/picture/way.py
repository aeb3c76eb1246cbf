"""The way from entrance to exit, and the two moves that reshape it without breaking it."""

from collections.abc import Iterator
from heapq import heappop, heappush
from itertools import pairwise
from typing import NamedTuple

from grader.exercises.maze.staff.dice import Dice
from grader.exercises.maze.staff.picture.read import Picture

WHITE, BLACK, TAKEN = range(3)
NOWHERE = -1
_COST_OF_WHITE = 8


class Push(NamedTuple):
    """Leads the way from `one` to `other` round their two neighbours at `step`."""

    one: int
    other: int
    step: int

    def onward(self) -> tuple["Push", "Push", "Push"]:
        """The pushes that this one makes possible: straight on and to either side."""
        one, other, step = self
        return (
            Push(one + step, other + step, step),
            Push(one, one + step, one - other),
            Push(other, other + step, other - one),
        )


class Way:
    """Pixels are indices, row by row, into the picture with a frame of one pixel round it."""

    def __init__(self, picture: Picture, dice: Dice) -> None:
        self.stride = stride = picture.width + 2
        self.steps = (-stride, 1, stride, -1)
        self.colours = bytearray([TAKEN] * stride)
        for at in range(0, len(picture.black), picture.width):
            self.colours += bytes([TAKEN, *picture.black[at : at + picture.width], TAKEN])
        self.colours += bytes([TAKEN] * stride)
        self.free = self.colours.copy()
        """The colour of each pixel that the way could still take."""
        self.entrance, self.exit = stride + 1, len(self.free) - stride - 2
        self.after = [NOWHERE] * len(self.free)
        self._lay_first_way(dice)

    def pixels(self) -> Iterator[int]:
        pixel = self.entrance
        while pixel != NOWHERE:
            yield pixel
            pixel = self.after[pixel]

    def uncovered(self) -> list[int]:
        return [pixel for pixel, colour in enumerate(self.free) if colour == BLACK]

    def links(self, one: int, other: int) -> bool:
        return self.after[one] == other or self.after[other] == one

    def gain(self, push: Push) -> int:
        """How many black pixels the push would cover, or -1 if something is in its way."""
        one, other = self.free[push.one + push.step], self.free[push.other + push.step]
        return -1 if TAKEN in (one, other) else one + other

    def push(self, push: Push) -> None:
        one, other, step = push
        if self.after[one] != other:
            one, other = other, one
        self._link(one, one + step, other + step, other)

    def pushes_onto(self, pixel: int) -> list[Push]:
        """The pushes that start from the way and would cover `pixel`."""
        after = self.after
        return [
            Push(pixel - step, pixel - step + side, step)
            for step in self.steps
            for side in ((1, -1) if abs(step) > 1 else (self.stride, -self.stride))
            if after[pixel - step] == pixel - step + side
            or after[pixel - step + side] == pixel - step
        ]

    def flip_into(self, pixel: int, dice: Dice) -> int | None:
        """Folds a corner of the way over onto `pixel`, and returns the pixel that it left."""
        corners = []
        for step in self.steps:
            before = pixel + step
            corner = self.after[before]
            if corner != NOWHERE and self.after[corner] == corner - step:
                corners.append((before, corner, corner - step))
        if not corners:
            return None
        before, corner, behind = dice.pick(corners)
        self._link(before, pixel, behind)
        self.after[corner], self.free[corner] = NOWHERE, self.colours[corner]
        return corner

    def _link(self, *pixels: int) -> None:
        for pixel, following in pairwise(pixels):
            self.after[pixel] = following
            self.free[pixel] = self.free[following] = TAKEN

    def _lay_first_way(self, dice: Dice) -> None:
        """The cheapest way, where white is dear and chance keeps it from running straight."""
        before = [NOWHERE] * len(self.free)
        before[self.entrance] = self.entrance
        queue = [(0, self.entrance)]
        while before[self.exit] == NOWHERE:
            cost, pixel = heappop(queue)
            for step in self.steps:
                colour = self.free[pixel + step]
                if colour != TAKEN and before[pixel + step] == NOWHERE:
                    before[pixel + step] = pixel
                    toll = dice.between(4, 8) * (_COST_OF_WHITE if colour == WHITE else 1)
                    heappush(queue, (cost + toll, pixel + step))
        pixel = self.exit
        while pixel != self.entrance:
            self._link(before[pixel], pixel)
            pixel = before[pixel]
