"""Holds the branches of a wrong decision against what they do in right ones."""

from collections import defaultdict
from collections.abc import Sequence

from grader.diagnosis.execution import Node
from grader.diagnosis.program import WALK
from grader.exercises.maze.diagnosis.lines.decisions import Decision
from grader.exercises.maze.diagnosis.lines.suspicion import Moment

Edge = tuple[int, int]


class Contrast:
    def __init__(self, wrong: Sequence[Decision], right: Sequence[Decision]) -> None:
        self._program = wrong[0].execution.program
        self._outcomes: defaultdict[int, list[tuple[Decision, set[Edge]]]] = defaultdict(list)
        """For each branch, the right decisions in which it ran, and the ways that it went."""
        for decision in right:
            for number, edges in self._branches(decision).items():
                self._outcomes[number].append((decision, edges))
        self._situations = {decision.choice.situation for decision in right}
        executions = {decision.execution for decision in (*wrong, *right)}
        self._ever_ran = {node.number for each in executions for node in each.nodes}
        self._has_stopped = any(decision.choice.taken is None for decision in right)
        self._evidence: dict[Moment, dict[Edge, float]] = {d: self._weigh(d) for d in wrong}

    def evidence(self, moment: Moment, node: Node) -> float:
        return self._evidence[moment].get(node.edge, 0)

    def innocent(self, wrong: Decision) -> set[Node]:
        """Branches that tell situations apart, and have done so here as everywhere."""
        choice, proven = wrong.choice, set()
        for number, edges in self._branches(wrong).items():
            outcomes = self._outcomes[number]
            peers = [each for d, each in outcomes if d.choice.situation == choice.situation]
            alike = [
                e for d, e in outcomes if d.choice.visit.at_junction == choice.visit.at_junction
            ]
            differs = any(each.isdisjoint(edges) for _, each in outcomes)
            if differs and any(len(s) > 2 and all(e == edges for e in s) for s in (peers, alike)):
                proven.add(number)
        return {node for node in wrong.nodes if node.number in proven}

    def _branches(self, decision: Decision) -> dict[int, set[Edge]]:
        branches: dict[int, set[Edge]] = {}
        for node in decision.nodes:
            if self._program.is_choice(node.number):
                branches.setdefault(node.number, set()).add(node.edge)
        return branches

    def _weigh(self, wrong: Decision) -> dict[Edge, float]:
        choice = wrong.choice
        has_peers = choice.situation in self._situations
        weights: defaultdict[Edge, float] = defaultdict(float)
        fading = 1.0
        for number, edges in self._branches(wrong).items():
            alike = [
                (decision.choice, each)
                for decision, each in self._outcomes[number]
                if decision.choice.visit.at_junction == choice.visit.at_junction
            ]
            peers = [each for c, each in alike if c.situation == choice.situation or not has_peers]
            for edge in sorted(edges):
                if peers and all(edge not in each for each in peers):
                    # Here it has always gone the other way. The first such branch counts most.
                    weights[edge] += (
                        fading * len(peers) / (len(peers) + 2) * (1 if has_peers else 0.6)
                    )
                    fading *= 0.5
                otherwise = [c.taken in choice.allowed for c, each in alike if edge not in each]
                if otherwise and all(otherwise) and choice.fault == "move":
                    weights[edge] += 0.3
                weights[edge] += self._never_taken(number, wrong) * (0.15 if has_peers else 0.8)
        return weights

    def _never_taken(self, number: int, wrong: Decision) -> float:
        """An arm that has never run may be the rule that should have applied."""
        program = self._program
        for arm in program.arms(number):
            if arm[0] not in self._ever_ran:
                would_walk = any(WALK in program.effects(each) for each in arm)
                # If no run gets as far as the end, it is no wonder that the stop has not run.
                return 1 if self._has_stopped or would_walk or None in wrong.choice.allowed else 0.5
        return 0
