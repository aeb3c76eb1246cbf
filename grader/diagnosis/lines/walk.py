"""Which lines are behind a wrong turn, a wrong mark or a wrong stop."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence

from grader.diagnosis.lines.decisions import Decision
from grader.diagnosis.lines.execution import Node
from grader.diagnosis.lines.program import JUMP, MARK, WALK, Program
from grader.diagnosis.lines.suspicion import Moment, Scores, merged, suspicion
from reference.direction import Direction


def walk_scores(
    wrong: Sequence[Decision], right: Sequence[Decision], trusted: Collection[str]
) -> Scores:
    for decision in wrong:
        is_move = decision.choice.fault == "move"
        decision.criteria = list(_behind_move(decision) if is_move else _behind_marks(decision))
    contrast = Contrast(wrong, right)
    scores = suspicion(wrong, right, trusted, contrast.evidence)
    return merged((scores, 1), (_skipped_marks(wrong[0], scores), 0.8))


class Contrast:
    """What the branches of a program do in its right decisions."""

    def __init__(self, wrong: Sequence[Decision], right: Sequence[Decision]) -> None:
        self._program = wrong[0].execution.program
        self._right = right
        executions = {decision.execution for decision in (*wrong, *right)}
        self.ever_ran = {node.number for each in executions for node in each.nodes}
        self._has_stopped = any(decision.choice.taken is None for decision in right)
        self._evidence = {decision: self._weigh(decision) for decision in wrong}

    def evidence(self, moment: Moment, node: Node) -> float:
        assert isinstance(moment, Decision)
        return self._evidence[moment].get(node.edge, 0)

    def _weigh(self, wrong: Decision) -> dict[tuple[int, int], float]:
        program, choice = self._program, wrong.choice
        peers = [each for each in self._right if each.choice.situation == choice.situation]
        alike = Counter(edge for each in peers for edge in each.edges)
        weights: defaultdict[tuple[int, int], float] = defaultdict(float)
        fading = 1.0
        for edge in dict.fromkeys(node.edge for node in wrong.nodes):
            number = edge[0]
            if not program.is_choice(number):
                continue
            otherwise = sum(times for other, times in alike.items() if other[0] == number)
            if otherwise and not alike[edge]:
                weights[edge] += fading * otherwise / (otherwise + 2)
                fading *= 0.5
            if dead := [arm for arm in program.arms(number) if arm[0] not in self.ever_ran]:
                would_walk = any(WALK in program.effects(each) for each in dead[0])
                is_the_stop = not (self._has_stopped or would_walk or None in choice.allowed)
                weights[edge] += (0.15 if peers else 0.8) * (0.5 if is_the_stop else 1)
            elsewhere = [
                each.choice.taken in choice.allowed
                for each in self._right
                if each.choice.visit.at_junction == choice.visit.at_junction
                and edge not in each.edges
                and any(other == number for other, _ in each.edges)
            ]
            if elsewhere and all(elsewhere) and choice.fault == "move":
                weights[edge] += 0.3
        return weights


def _behind_move(decision: Decision) -> Iterator[tuple[Node, float]]:
    """The walk, and every branch that could have led to another walk or to none."""
    execution, program = decision.execution, decision.execution.program
    calls = execution.calls[decision.step]
    yield from ((call.node, 1) for call in calls if call.name in ("walk", "hit"))
    for node in decision.nodes:
        if program.is_choice(node.number) and _may_steer(program, node):
            yield node, 0.8


def _may_steer(program: Program, node: Node) -> bool:
    effects = program.effects(node.number)
    in_walking_code = WALK in program.effects(program.roots[node.number])
    return WALK in effects or (JUMP in effects and in_walking_code)


def _behind_marks(decision: Decision) -> Iterator[tuple[Node, float]]:
    execution, program, choice = decision.execution, decision.execution.program, decision.choice
    lacks_one = choice.fault in ("entrance", "exit", "turning", "none")
    for call in execution.calls[decision.step]:
        if call.name == "mark":
            is_stray = call.direction not in (Direction.BACK, choice.taken)
            yield call.node, 1 if is_stray or choice.fault == "extra" else 0.6
        elif call.name == "walk":
            yield call.node, 0.9 if choice.fault in ("exit", "turning") else 0.5
    for call in execution.calls[decision.step + 1][:1] if lacks_one else ():
        if call.name == "mark":
            # It marks after the walk, in the next cell.
            decision.window = decision.window[0], call.time
            yield call.node, 1
    for node in decision.nodes if lacks_one else ():
        if program.is_choice(node.number) and MARK in program.effects(node.number):
            yield node, 1 if choice.fault == "none" else 0.6


def _skipped_marks(decision: Decision, scores: Scores) -> Scores:
    """A mark that is missing may stand in another branch close by."""
    program = decision.execution.program
    ran = {number for number, _ in decision.edges}
    marks = [n for n, statement in enumerate(program.statements) if "mark" in statement.calls]
    skipped: Scores = defaultdict(float)
    if decision.choice.fault in ("entrance", "exit", "turning") and len(marks) <= 3:
        for number in set(marks) - ran:
            skipped[number] = max(scores.get(each, 0) for each in program.lineage(number))
    return skipped
