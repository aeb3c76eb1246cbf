"""Holds the branches of a wrong decision against what they do in right ones."""

from collections import defaultdict
from collections.abc import Collection, Hashable, Sequence
from dataclasses import dataclass
from typing import Any

from grader.diagnosis.execution import Node
from grader.diagnosis.suspicion import Span, Traced
from grader.diagnosis.weights import Against

Edge = tuple[int, int]


@dataclass(eq=False, kw_only=True)
class Choice(Span[Traced]):
    """A span in which the program chose its next step. None is to stop."""

    setting: Hashable
    """Only choices in the same setting are compared."""
    situation: Hashable
    """Finer than that: choices in the same situation call for the same lines."""
    taken: Hashable
    allowed: Collection[Hashable]
    is_wrong_step: bool
    """If not, it is right, or something beside the step is wrong."""


class Contrast:
    def __init__(self, wrong: Sequence[Choice[Any]], right: Sequence[Choice[Any]]) -> None:
        self._program = wrong[0].execution.program
        self._outcomes: defaultdict[int, list[tuple[Choice[Any], set[Edge]]]] = defaultdict(list)
        """For each branch, the right decisions in which it ran, and the ways that it went."""
        for decision in right:
            for number, edges in self._branches(decision).items():
                self._outcomes[number].append((decision, edges))
        self._situations = {decision.situation for decision in right}
        executions = {decision.execution for decision in (*wrong, *right)}
        self._ever_ran = {node.number for each in executions for node in each.nodes}
        self._has_stopped = any(decision.taken is None for decision in right)
        self._evidence: dict[Span[Any], dict[Edge, float]] = {d: self._weigh(d) for d in wrong}

    def evidence(self, span: Span[Any], node: Node) -> float:
        return self._evidence[span].get(node.edge, 0)

    def innocent(self, wrong: Choice[Any]) -> set[Node]:
        """Branches that tell situations apart, and have done so here as everywhere."""
        proven = set()
        for number, edges in self._branches(wrong).items():
            outcomes = self._outcomes[number]
            peers = [each for d, each in outcomes if d.situation == wrong.situation]
            alike = [e for d, e in outcomes if d.setting == wrong.setting]
            differs = any(each.isdisjoint(edges) for _, each in outcomes)
            if differs and any(len(s) > 2 and all(e == edges for e in s) for s in (peers, alike)):
                proven.add(number)
        return {node for node in wrong.nodes if node.number in proven}

    def _branches(self, decision: Choice[Any]) -> dict[int, set[Edge]]:
        branches: dict[int, set[Edge]] = {}
        for node in decision.nodes:
            if self._program.is_choice(node.number):
                branches.setdefault(node.number, set()).add(node.edge)
        return branches

    def _weigh(self, wrong: Choice[Any]) -> dict[Edge, float]:
        has_peers = wrong.situation in self._situations
        weights: defaultdict[Edge, float] = defaultdict(float)
        fading = 1.0
        for number, edges in self._branches(wrong).items():
            alike = [
                (decision, each)
                for decision, each in self._outcomes[number]
                if decision.setting == wrong.setting
            ]
            peers = [each for c, each in alike if c.situation == wrong.situation or not has_peers]
            for edge in sorted(edges):
                if peers and all(edge not in each for each in peers):
                    # Here it has always gone the other way. The first such branch counts most.
                    weights[edge] += (
                        fading
                        * len(peers)
                        / (len(peers) + 2)
                        * (1 if has_peers else Against.OTHER_SITUATION)
                    )
                    fading *= Against.LATER
                otherwise = [c.taken in wrong.allowed for c, each in alike if edge not in each]
                if otherwise and all(otherwise) and wrong.is_wrong_step:
                    weights[edge] += Against.OTHER_WAY_FITS
                weights[edge] += self._never_taken(number, wrong) * (
                    Against.DEAD_ARM if has_peers else Against.DEAD_ARM_UNHANDLED
                )
        return weights

    def _never_taken(self, number: int, wrong: Choice[Any]) -> float:
        """An arm that has never run may be the rule that should have applied."""
        program = self._program
        for arm in program.arms(number):
            if arm[0] not in self._ever_ran:
                would_step = any(
                    f"{program.watched.step}()" in program.effects(each) for each in arm
                )
                # If no run gets as far as the end, it is no wonder that the stop has not run.
                return (
                    1
                    if self._has_stopped or would_step or None in wrong.allowed
                    else Against.DEAD_STOP
                )
        return 0
