"""Mistakes in the walk that fixtures/explorers lacks. `finding` should lead, or a variant of it."""

import random

from fixtures.explorers.base import AHEAD, BACK, LEFT, RIGHT, START, DepthFirst, Mapper, Tremaux
from fixtures.explorers.correct import OwnMarks, RandomTies, Recursive


class MarksAfterWalking(Tremaux):
    finding = "wrong_marks_exit"
    pending = None

    def mark_exit(self, direction):
        self.pending = direction

    def walk(self, direction):
        super().walk(direction)
        if self.pending is not None:
            self.mark(self.pending)
        self.pending = None


class MarksAheadOnEntering(Tremaux):
    finding = "wrong_marks"

    def mark_entrance(self):
        self.mark(AHEAD)


class MarksTheExitTwice(Tremaux):
    finding = "wrong_marks_extra"

    def mark_exit(self, direction):
        self.mark(direction)
        self.mark(direction)


class NeverMarks(Tremaux):
    finding = "no_marks_circles"

    def mark(self, direction):
        pass


class CountsWallsAsExits(Tremaux):
    finding = "hit_wall"

    def leave_known_junction(self, exits):
        return min(self.order, key=self.marks)


class HasNoStopRule(Tremaux):
    finding = "never_stops_rule"

    def is_finished(self, exits):
        return False


class SpinsAtTheEnd(Tremaux):
    finding = "never_stops_spins"

    def is_finished(self, exits):
        while super().is_finished(exits):
            pass


class TakesAWallAtTheEnd(HasNoStopRule):
    finding = "never_stops_wall"

    def leave_known_junction(self, exits):
        unused = [direction for direction in exits if self.marks(direction) < 2]
        return min(unused or self.order, key=self.marks)


class MakesASecondTour(Recursive):
    finding = "third_walk"

    def explore_maze(self, maze):
        text = super().explore_maze(maze)
        self.floor = {START}
        self.explore()
        return text


class InvertsTheTurnRoundRule(Tremaux):
    finding = "needless_turn_back_known"

    def must_turn_round(self, before):
        return before[BACK] > 0 and not self.is_finished(before)


class TurnsRoundInBends(Tremaux):
    finding = "needless_turn_back_path"

    def follow_path(self, exits):
        return exits[0] if AHEAD in exits or not self.walks else BACK


class GoesStraightInBends(Tremaux):
    finding = "hit_wall"

    def follow_path(self, exits):
        return exits[0] if len(exits) == 1 or not self.walks else AHEAD


class SpinsAtDeadEnds(Tremaux):
    finding = "dead_end"

    def follow_path(self, exits):
        while self.exits() == [BACK]:
            pass
        return exits[0]


class CrashesAtDeadEnds(Tremaux):
    finding = "dead_end_crash"

    def follow_path(self, exits):
        return min(direction for direction in exits if direction != BACK)


class RandomWithoutTurningRound(RandomTies):
    finding = "no_turn_back"

    def must_turn_round(self, before):
        return False


class RandomAmongOpenExits(RandomTies):
    finding = "no_fewest_marks"

    def leave_known_junction(self, exits):
        return self.random.choice([d for d in exits if self.marks(d) < 2])


class TakesTheFirstExit(Tremaux):
    finding = "no_fewest_marks"

    def leave_known_junction(self, exits):
        return exits[0]


class OwnMarksWithoutTurningRound(OwnMarks):
    finding = "no_turn_back"

    def must_turn_round(self, before):
        return False


class OwnMarksWithoutFewest(OwnMarks):
    finding = "no_fewest_marks"

    def leave_known_junction(self, exits):
        return next(direction for direction in exits if self.marks(direction) < 2)


class FollowsTheWallHome(Mapper):
    finding = "wall_follower"

    def explore(self):
        self.order = (RIGHT, AHEAD, LEFT, BACK)
        while not self.walks or self.cell != START:
            self.walk(self.exits()[0])


class FollowsTheWallWithMarks(Tremaux):
    finding = "wall_follower"

    def leave_junction(self, exits):
        self.mark_entrance()
        choice = min(exits)
        self.mark_exit(choice)
        return None if self.marks(choice) > 2 else choice


class WalksAtRandomUntilDone(DepthFirst):
    finding = "third_walk"

    def explore(self):
        choose, unvisited = random.Random(1).choice, set()
        while unvisited := (unvisited | set(map(self.neighbour, self.exits()))) - self.floor:
            exits = self.exits()
            self.walk(choose(self.onward() or [d for d in exits if d != BACK] or exits))


class NeverBacksUp(DepthFirst):
    finding = "stopped_early"

    def explore(self):
        while onward := self.onward():
            self.walk(onward[0])


class ForgetsThatItHasTurned(Recursive):
    finding = "hit_wall"

    def explore(self):
        for direction in self.exits():
            if self.neighbour(direction) not in self.floor:
                self.walk(direction)
                self.explore()
                self.walk(BACK)


class SearchGivesUp(DepthFirst):
    finding = "stopped_early_cap"

    def has_seen_enough(self):
        return self.walks == 100
