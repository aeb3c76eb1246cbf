"""What each statement of a hand-in could do, with all that it holds and calls."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache

from grader.languages.tracing import SHARED, Kind, TracedCopy, Write

JUMP = "jump"
"""An effect, beside `name()` of a watched action and the names of written variables."""

_JUMPS = (Kind.RETURN, Kind.BREAK, Kind.CONTINUE)


@dataclass(frozen=True)
class WatchedCalls:
    """What the calls mean that a kind's watcher reports."""

    step: str = ""
    """The one that ends a step of the run."""
    actions: tuple[str, ...] = ()
    """Those that change something outside the hand-in, `step` among them."""
    answered_by: Mapping[str, str] = field(default_factory=dict)
    """For a question, the action that decides its answer within one step."""


class Program:
    def __init__(self, copy: TracedCopy, watched: WatchedCalls) -> None:
        self.watched = watched
        self.statements = statements = copy.statements
        self.constants = copy.constants
        self.spellings = {w.name: w.code for each in statements for w in each.writes if w.code}
        self.children: defaultdict[int | None, list[int]] = defaultdict(list)
        self._functions: defaultdict[str, list[int]] = defaultdict(list)
        for number, statement in enumerate(statements):
            self.children[statement.parent].append(number)
            if statement.kind is Kind.FUNCTION:
                self._functions[statement.name].append(number)
        self.roots = [self.lineage(number)[-1] for number in range(len(statements))]
        """For each statement its function, or else the outermost statement around it."""
        self._written_in_functions = {
            write.name for each in statements if each.parent is not None for write in each.writes
        } | {w.name for each in statements if each.kind is Kind.FUNCTION for w in each.writes}
        self.is_choice = [each.kind in (Kind.BRANCH, Kind.LOOP) for each in statements].__getitem__
        self.effects = cache(self._effects)
        self.builds_on_itself = cache(self._builds_on_itself)
        self.within = cache(self._within)

    def lineage(self, number: int) -> list[int]:
        """The statement, the one that holds it, and so on."""
        numbers = [number]
        while (parent := self.statements[numbers[-1]].parent) is not None:
            numbers.append(parent)
        return numbers

    def varies(self, name: str) -> bool:
        """Whether it is more than a constant with a name."""
        return name in self._written_in_functions

    def _builds_on_itself(self, name: str) -> bool:
        """Whether its new value may come of its old one, as that of a parameter may."""
        sources, size = {name}, 0
        while size != (size := len(sources)):
            for each in self.statements:
                if any(write.name in sources for write in each.writes):
                    if name in each.reads or (
                        each.kind is Kind.FUNCTION and Write(name) in each.writes
                    ):
                        return True
                    sources |= each.reads
                    called = (f for call in each.calls for f in self._functions.get(call, ()))
                    inside = (self.statements[n] for f in called for n in self.within(f))
                    if name.startswith(SHARED) and any(name in other.reads for other in inside):
                        return True
        return False

    def arms(self, number: int) -> list[list[int]]:
        arms: defaultdict[int, list[int]] = defaultdict(list)
        for each in self.children[number]:
            arms[self.statements[each].arm].append(each)
        return list(arms.values())

    def _within(self, number: int) -> list[int]:
        return [number, *(each for child in self.children[number] for each in self.within(child))]

    def _effects(self, number: int) -> frozenset[str]:
        own = [self.statements[each] for each in self.within(number)]
        effects = {write.name for statement in own for write in statement.writes}
        if any(statement.kind in _JUMPS for statement in own):
            effects.add(JUMP)
        called = {name for statement in own for name in statement.calls}
        pending = list(called)
        while pending:
            for function in self._functions.get(pending.pop(), ()):
                for statement in map(self.statements.__getitem__, self.within(function)):
                    effects.update(w.name for w in statement.writes if w.name.startswith(SHARED))
                    pending += statement.calls - called
                    called |= statement.calls
        return frozenset(effects | {f"{name}()" for name in called & {*self.watched.actions}})
