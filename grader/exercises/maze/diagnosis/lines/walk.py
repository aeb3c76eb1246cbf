"""Which lines are behind a wrong turn, a wrong mark or a wrong stop."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from itertools import islice

from grader.diagnosis.contrast import Contrast
from grader.diagnosis.dependence import Slice
from grader.diagnosis.execution import Node
from grader.diagnosis.program import JUMP, Program
from grader.diagnosis.suspicion import Scores, Span, flattened, merged, strongest, suspicion
from grader.exercises.maze.conformance import Rule
from grader.exercises.maze.diagnosis.lines.decisions import BY_MEMORY, Decision
from grader.exercises.maze.diagnosis.lines.idle import idle_nodes
from grader.exercises.maze.diagnosis.lines.weights import Steer
from grader.exercises.maze.diagnosis.tracing import MARK, WALK, TracedWalk
from grader.languages.tracing import SHARED, Kind
from reference.direction import Direction

_LACKS_ONE = ("entrance", "exit", "turning")


def walk_scores(
    wrong: Sequence[Decision], right: Sequence[Decision], trusted: Collection[str]
) -> Scores:
    contrast, first = Contrast(wrong, right), wrong[0]
    noting = {node for decision in wrong for node in _bookkeeping(decision, trusted)}
    for decision in wrong:
        is_move = decision.is_wrong_step
        decision.criteria = list(_behind_move(decision) if is_move else _behind_marks(decision))
        decision.innocent = contrast.innocent(decision) | noting

    def evidence(span: Span[TracedWalk], node: Node) -> float:
        # A branch that books the last walk goes by that walk, so its way says nothing of this one.
        return 0 if node in noting else contrast.evidence(span, node)

    scores = flattened(suspicion(wrong, right, trusted, evidence))
    for number in scores if first.situation in BY_MEMORY else ():
        # What it has entered into its memory steers it.
        if any(write.in_part for write in first.execution.program.statements[number].writes):
            scores[number] *= Steer.MEMORY
    scores = merged(
        (scores, 1),
        (_sorting_in_one_line(first, trusted), Steer.SORTING),
        (strongest((node, 1) for node in idle_nodes(first)), Steer.IDLE),
        (_noting_without_a_walk(first), Steer.NO_WALK),
    )
    if first.is_wrong_step:
        for number in _rules_tried(first) & scores.keys():
            scores[number] *= Steer.RULE_TRIED
        makers, pick = _makers_of_the_direction(first), _pick_in_one_call(first)
        return merged((scores, 1), (makers, Steer.DIRECTION), (pick, Steer.PICK))
    if first.choice.fault == "none":
        return scores
    return merged((_at_the_marks(first, right, scores), 1), (scores, Steer.BEHIND_MARKS))


def steering(decision: Decision) -> Iterator[Node]:
    """The branches that could have led to another walk, or to none."""
    program = decision.execution.program
    return (n for n in decision.nodes if program.is_choice(n.number) and _steers(program, n.number))


def _sorting_in_one_line(decision: Decision, trusted: Collection[str]) -> Scores:
    """If it takes the cell for the wrong kind: `d = isJunction() ? junction() : path()` and its
    test. That is no branch, so right decisions are no contrast to it."""
    execution, program = decision.execution, decision.execution.program
    has_marked = any(call.name == "mark" for call in execution.calls[decision.step])
    if has_marked == decision.choice.visit.at_junction:
        return strongest(())
    for node in decision.nodes:
        is_plain = node.statement.kind in (Kind.PLAIN, Kind.RETURN) and len(node.results) > 1
        if is_plain and MARK in program.effects(node.number):
            test = Slice(execution, [(node.results[0], 1)], decision.window, trusted).relevance
            return strongest([(node, 1), *(e for e in test.items() if e[0].time > node.time)])
    return strongest(())


def _noting_without_a_walk(decision: Decision) -> Scores:
    """If no line calls walk: the call belongs where the program first updates a field."""
    program = decision.execution.program
    if any("walk" in statement.calls for statement in program.statements):
        return strongest(())
    updating = (
        (node, 1.0)
        for node in decision.nodes
        for write in node.statement.writes
        if write.name.startswith(SHARED) and write.name in node.statement.reads
        if not write.in_part
    )
    return strongest(islice(updating, 1))


def _steers(program: Program, number: int) -> bool:
    effects = program.effects(number)
    in_walking_code = not program.effects(program.roots[number]).isdisjoint((WALK, MARK))
    return WALK in effects or (JUMP in effects and in_walking_code)


def _bookkeeping(decision: Decision, trusted: Collection[str]) -> set[Node]:
    """What only takes note of the last walk, or works out the value for that."""
    execution = decision.execution
    effects = {n: execution.program.effects(n.number) - {JUMP} for n in decision.nodes}
    noting = {node for node, names in effects.items() if names and names.issubset(trusted)}
    # Calls that are over before it looks at this cell, and whose result becomes its bearings.
    looks = min((call.time for call in execution.calls[decision.step]), default=0)
    early = execution.nodes[decision.window[0] : looks]
    given = [(n, 1.0) for n in early if any(w.name in trusted for w in n.statement.writes)]
    flows = Slice(execution, given, (decision.window[0], looks)).flows
    frames = {n.frame for _, n in flows if n.statement.kind is Kind.RETURN and n in effects}
    return noting | {node for node in early if node.frame in frames}


def _behind_move(decision: Decision) -> Iterator[tuple[Node, float]]:
    calls = decision.execution.calls[decision.step]
    if not decision.choice.visit.at_junction:
        # A mark shows that it has taken the cell for a junction, and all else follows from that.
        marked = next((call.node.time for call in calls if call.name == "mark"), 0)
        if tests := [(node, 1.0) for node in steering(decision) if node.time < marked]:
            yield from tests
            return
    yield from ((call.node, 1) for call in calls if call.name in ("walk", "hit"))
    yield from ((node, Steer.BRANCH) for node in steering(decision))


def _rules_tried(decision: Decision) -> set[int]:
    """Where a rule should have applied: the branches beside its first mark that came after it."""
    marks = [call.node for call in decision.execution.calls[decision.step] if call.name == "mark"]
    if not marks or decision.situation not in (Rule.TURN_ROUND.name, Rule.STOP.name):
        return set()
    later = (node for node in decision.nodes if node.time > marks[0].time)
    return {
        n.number for n in later if n.frame is marks[0].frame and n.statement.kind is Kind.BRANCH
    }


def _makers_of_the_direction(decision: Decision) -> Scores:
    """Where it had to choose among exits: what made, picked and returned the direction."""
    execution, choice = decision.execution, decision.choice
    walks = [call for call in execution.calls[decision.step] if call.name in ("walk", "hit")]
    if not walks or None in choice.allowed or choice.situation == Rule.TURN_ROUND.name:
        return strongest(())
    chain = execution.direction_carriers(walks[-1])
    returns = [node for node in chain if node.statement.kind is Kind.RETURN]
    picking = [n.holder for n in chain if n.holder and n.holder.statement.kind is Kind.BRANCH]
    return strongest((node, 1) for node in (*returns, *chain[-1:], *picking[-1:]))


def _pick_in_one_call(decision: Decision) -> Scores:
    """Where the fewest marks were due: the `min` or `max` that has picked the exit."""
    execution = decision.execution
    walks = [call for call in execution.calls[decision.step] if call.name == "walk"]
    if not walks or not decision.choice.situation.startswith(Rule.FEWEST_MARKS.name):
        return strongest(())
    makers = execution.direction_carriers(walks[-1])[-1:]
    return strongest((node, 1) for node in makers if node.statement.calls & {"min", "max"})


def _behind_marks(decision: Decision) -> Iterator[tuple[Node, float]]:
    execution, program, choice = decision.execution, decision.execution.program, decision.choice
    for call in execution.calls[decision.step]:
        if call.name == "mark":
            is_stray = call.argument not in (Direction.BACK, choice.taken)
            yield call.node, 1 if is_stray or choice.fault == "extra" else Steer.RIGHT_MARK
        elif call.name == "walk":
            yield call.node, Steer.WALK
    if choice.fault == "none":
        yield from ((node, Steer.BRANCH) for node in steering(decision))
    if choice.fault in (*_LACKS_ONE, "none"):
        for node in decision.nodes:
            if program.is_choice(node.number) and MARK in program.effects(node.number):
                yield node, 1 if choice.fault == "none" else Steer.MARKING_BRANCH


def _at_the_marks(decision: Decision, right: Sequence[Decision], scores: Scores) -> Scores:
    """The calls of mark that are wrong, and the gap where one is missing."""
    execution, program, fault = (
        decision.execution,
        decision.execution.program,
        decision.choice.fault,
    )
    weights = [
        (node, weight) for node, weight in decision.criteria if "mark" in node.statement.calls
    ]
    # A mark right after the walk lands in the next cell.
    weights += [(c.node, 1) for c in execution.calls[decision.step + 1][:1] if c.name == "mark"]
    on_paths = {n for each in right if not each.choice.visit.at_junction for n, _ in each.edges}
    first_call = execution.calls[decision.step][0].node.time
    own = [n for n in decision.nodes if n.number not in on_paths and n.time >= first_call]
    own = [node for node in own if node.statement.kind is not Kind.FUNCTION]
    if not on_paths:
        walking = execution.steps[decision.step].node
        own = [node for node in own if node.frame is not walking.frame or not node.frame.caller]
    if fault == "entrance":
        weights += [(node, Steer.GAP) for node in own[:2]]
    elif fault in _LACKS_ONE:
        weights += [(node, Steer.LAST) for node in own[-1:]] + [
            (node, Steer.LAST_BUT_ONE) for node in own[-2:]
        ]
    found = strongest(weights)
    if fault == "exit" and own:
        # If it is missing after every rule, it belongs at the end of the code for a junction.
        in_function = [node for node in own if node.frame is own[-1].frame]
        end = max(number for node in in_function for number in program.within(node.number))
        found[end] = max(found[end], Steer.GAP)
    marks = [n for n, statement in enumerate(program.statements) if "mark" in statement.calls]
    if fault in _LACKS_ONE and len(marks) <= 3:
        # The one that is missing may stand in another branch.
        for number in set(marks) - {number for number, _ in decision.edges}:
            found[number] = max(found[number], Steer.GAP)
    return merged(
        (found, 1),
        (
            defaultdict(float, {n: s**Steer.SHARPENING for n, s in scores.items()}),
            Steer.BEST_OF_SLICE,
        ),
    )
