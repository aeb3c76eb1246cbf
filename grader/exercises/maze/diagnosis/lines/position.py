"""Slips in how a program keeps its position and its heading."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from grader.diagnosis.crashes import is_index_error
from grader.diagnosis.dependence import carriers
from grader.diagnosis.execution import Node
from grader.diagnosis.suspicion import Scores, merged, strongest, suspicion
from grader.exercises.maze.diagnosis.lines.booking import booking
from grader.exercises.maze.diagnosis.lines.idle import idle_nodes
from grader.exercises.maze.diagnosis.lines.reading import stored_cells
from grader.exercises.maze.diagnosis.lines.reckoning import Reckoning, spelled
from grader.exercises.maze.diagnosis.lines.tracks import Track, samples, true_steps
from grader.exercises.maze.diagnosis.lines.weights import Book
from grader.exercises.maze.diagnosis.map.cells import returned_rows, symbol_mistakes, wrong_cells
from grader.exercises.maze.diagnosis.map.shape import drawn_floor, format_mistakes
from grader.exercises.maze.diagnosis.tracing import WALK, TracedWalk, WalkSpan
from grader.exercises.maze.diagnosis.trail import OFFSETS, cells_stood_on, sets_marks
from grader.exercises.maze.model.run import Ending
from grader.languages.tracing import Kind, Write
from reference.direction import START, START_HEADING, Heading


@dataclass(frozen=True)
class Faults:
    """Those of one kind: `start_heading`, `start_position`, `turn` or `move`."""

    kind: str
    reckoning: Reckoning
    wrong: list[WalkSpan]
    right: list[WalkSpan]

    @cached_property
    def scores(self) -> Scores:
        if other := self.mirror_image:
            turning, moving = (self, other) if self.kind == "turn" else (other, self)
            return merged((turning._own_scores(), 1), (moving._own_scores(), Book.OWN_READING))
        return self._own_scores()

    def _own_scores(self) -> Scores:
        scores = suspicion(self.wrong, self.right, self.reckoning.names, self._evidence)
        names, first = self.reckoning.names, self.wrong[0]
        idle = [
            (node, 1) for node in idle_nodes(first) if first.step and names & node.statement.reads
        ]
        others = [(self._gaps(), Book.GAP), (self._first_heading(), Book.FIRST_HEADING)]
        return merged((scores, 1), *others, (strongest(idle), Book.IDLE))

    def _gaps(self) -> Scores:
        """The ends of the code that may lack a case, or a statement that wraps the heading."""
        span, reckoning = self.wrong[0], self.reckoning
        update = reckoning.update(span.execution, span.step)
        stood_still = self.kind == "move" and update is not None and update.move == (0, 0)
        program, scores = span.execution.program, strongest(())
        if stood_still and reckoning.position:
            names = {*reckoning.position.names_behind(0), *reckoning.position.names_behind(1)}
            choices = [n.number for n, _ in span.criteria if program.is_choice(n.number)]
            moving = [
                n for n in choices if names & program.effects(n) and WALK not in program.effects(n)
            ]
            walk = span.execution.steps[span.step - 1].node
            after = [n.number for n in span.nodes if n.holder is walk.holder and n.time > walk.time]
            is_set = any(w.name in names for node in span.nodes for w in node.statement.writes)
            for number in (moving if moving or is_set else after)[-1:]:
                scores[program.within(number)[-1]] = 1
            # A case that no run has entered may be the one that was meant for this step.
            ran = {node.number for each in reckoning.executions for node in each.nodes}
            arms = (arm[0] for number in moving for arm in program.arms(number))
            unused = [arm for arm in arms if arm not in ran and names & program.effects(arm)]
            scores.update(dict.fromkeys(unused[:2], 1))
        may_lack_a_wrap = type(reckoning.start) is int and (stood_still or self._is_stray(span))
        if may_lack_a_wrap and reckoning.heading and update:
            sets = Write(reckoning.heading.names[0])
            for setter in (each for each in span.nodes if sets in each.statement.writes):
                handing = carriers(span.execution, setter, span.window[1], [update.after])
                for node in (setter, *handing):
                    beside, writes = program.within(node.frame.function), {*node.statement.writes}
                    last = [n for n in beside if writes.intersection(program.statements[n].writes)]
                    scores.update(dict.fromkeys(last[-1:], 1))
        return scores

    def _first_heading(self) -> Scores:
        """What sets it, if it leads one other way than south, and moves east or west go wrong."""
        reckoning, south = self.reckoning, OFFSETS[START_HEADING]
        truth = list(map(true_steps, reckoning.executions))
        moves = [(u, truth[run][step]) for (run, step), u in reckoning.updates.items() if u.move]
        ways = {update.move for update, _ in moves if update.after == reckoning.start}
        is_astray = len(ways) == 1 and ways < set(OFFSETS) - {south}
        is_askew = any(true[0] and update.move != true for update, true in moves)
        if not (reckoning.heading and is_astray and is_askew):
            return strongest(())
        nodes = (
            n for span in _at_the_start(reckoning, reckoning.heading) for n, _ in span.criteria
        )
        return strongest((node, 1) for node in nodes if node.statement.kind is Kind.PLAIN)

    def _is_stray(self, span: WalkSpan) -> bool:
        return (
            self.kind == "turn"
            and self.reckoning.stray_after(span.execution, span.step) is not None
        )

    def _evidence(self, span: WalkSpan, node: Node) -> float:
        """What sets the variable is suspect even if all steps run it. All the more so if the
        heading has left its range, and the branches that should bring it back have not."""
        weight = max((weight for each, weight in span.criteria if each is node), default=0)
        has_returned = weight == 1 and node.time < span.window[0]
        return (
            Book.STRAY
            if has_returned or (weight and self._is_stray(span))
            else Book.SETTER * weight
        )

    @cached_property
    def mirror_image(self) -> "Faults | None":
        """East and west exchanged look just like left and right exchanged."""
        compass = self.reckoning.compass
        if self.kind not in ("move", "turn") or not compass or any(map(spelled, compass)):
            return None
        flipped = {value: Heading(-heading % 4) for value, heading in compass.items()}
        mirrored = replace(self.reckoning, compass=flipped)
        if self.kind == "turn":
            is_so = all(is_right for *_, kind, is_right in mirrored.judged() if kind == "turn")
        else:
            known = (u for u in mirrored.updates.values() if u.after in flipped)
            is_so = all(u.move == flipped[u.after].step((0, 0)) for u in known)
        return next(_in_steps(mirrored), None) if is_so else None


def position_faults(reckoning: Reckoning) -> list[Faults]:
    """The kind that shows first comes first. What a right map came of is no fault."""
    executions = reckoning.executions
    if reckoning.position is None or _moves_are_right(reckoning):
        return _start_position(reckoning)
    if _counts_backwards(reckoning) and not any(map(_used_its_position, executions)):
        return []
    found = [*_start_heading(reckoning), *_in_steps(reckoning)]
    found = [f for f in found if not all(_drew_its_walk(m.execution) for m in f.wrong)]
    found.sort(key=lambda f: (executions.index(f.wrong[0].execution), f.wrong[0].step))
    first_in_run = {
        span.execution: faults
        for _, faults, span in sorted(
            ((m.step, f, m) for f in found for m in f.wrong if m.step), key=lambda t: -t[0]
        )
    }
    # What goes wrong only after something else has may be no fault of its own.
    return [f for f in found if not f.wrong[0].step or any(f is g for g in first_in_run.values())]


def _moves_are_right(reckoning: Reckoning) -> bool:
    truth = list(map(true_steps, reckoning.executions))
    updates = reckoning.updates.items()
    crashed = {
        (run, step) for run, step, kind, ok in reckoning.judged() if kind == "turn" and not ok
    }
    return all(
        update.move in (None, truth[run][step])
        or (
            update.move == (0, 0)
            and not reckoning.executions[run].calls[step]
            and (run, step) not in crashed
        )
        for (run, step), update in updates
    )


def _counts_backwards(reckoning: Reckoning) -> bool:
    """Along an axis, throughout. The drawing may make up for that."""
    truth = list(map(true_steps, reckoning.executions))
    pairs = {(u.move, truth[run][step]) for (run, step), u in reckoning.updates.items() if u.move}
    signs = ((1, -1), (-1, 1), (-1, -1))
    return any(all(move == (sx * x, sy * y) for move, (x, y) in pairs) for sx, sy in signs)


def _used_its_position(execution: TracedWalk) -> bool:
    """The run ended in a way that a wrong position can account for."""
    attempt = execution.attempt
    has_the_size = wrong_cells(attempt, returned_rows(attempt)) is not None
    return has_the_size or is_index_error(attempt.run.failure) or not sets_marks(attempt)


def _drew_its_walk(execution: TracedWalk) -> bool:
    attempt = execution.attempt
    if attempt.run.ending is not Ending.RETURNED:
        return False
    if format_mistakes(attempt) or symbol_mistakes(attempt):
        return True
    floor = drawn_floor(returned_rows(attempt))
    return set(cells_stood_on(attempt)) <= floor <= attempt.maze.grid.open_cells


def _start_heading(reckoning: Reckoning) -> list[Faults]:
    heading, compass = reckoning.heading, reckoning.compass or {}
    if not heading or reckoning.start is None or compass.get(reckoning.start) == START_HEADING:
        return []
    return [Faults("start_heading", reckoning, _at_the_start(reckoning, heading), [])]


def _start_position(reckoning: Reckoning) -> list[Faults]:
    """Another origin is no fault where the drawing makes up for it."""
    position = reckoning.position
    starts = {values[0] for values in position.values if values} if position else set()
    if not position or len(starts) != 1 or starts & {START, None} or max(*starts) > 2:
        return []
    runs = reckoning.executions
    if any(_drew_its_walk(each) for each in runs if len(each.steps) > 1):
        return []
    is_stored = any(
        len(cells := set(values)) > 2 and cells == stored_cells(each)
        for each, values in zip(runs, position.values, strict=True)
    )
    if not (is_stored or any(map(_used_its_position, runs))):
        return []
    return [Faults("start_position", reckoning, _at_the_start(reckoning, position), [])]


def _at_the_start(reckoning: Reckoning, track: Track) -> list[WalkSpan]:
    runs = [run for run, values in enumerate(track.values) if values and values[0] is not None]
    return [booking(reckoning, run, 0, track, range(len(track.names))) for run in runs]


def _in_steps(reckoning: Reckoning) -> Iterator[Faults]:
    judged = list(reckoning.judged())
    for kind, track in (("turn", reckoning.heading), ("move", reckoning.position)):
        steps = [(run, step, is_right) for run, step, each, is_right in judged if each == kind]
        if not track or all(is_right for *_, is_right in steps):
            continue
        times = [[time for time, _ in samples(each, track.phase)] for each in reckoning.executions]
        right = [
            WalkSpan(reckoning.executions[run], step, (times[run][step - 1], times[run][step]))
            for run, step, is_right in steps
            if is_right
        ]
        # The first of each run, then the second: a run that is lost goes on to strange things.
        wrong = [(run, step) for run, step, is_right in steps if not is_right]
        if not (wrong := [key for key in wrong if not _is_true_by_luck(reckoning, kind, *key)]):
            continue
        wrong.sort(key=lambda key: sum(run == key[0] and step < key[1] for run, step in wrong))
        spans = [
            booking(reckoning, run, step, track, _wrong_parts(reckoning, kind, run, step))
            for run, step in wrong[:20]
        ]
        yield Faults(kind, reckoning, spans, right)


def _is_true_by_luck(reckoning: Reckoning, kind: str, run: int, step: int) -> bool:
    """An earlier fault has cancelled this one out, so the step cannot serve to show it."""
    update, true = reckoning.updates[run, step], true_steps(reckoning.executions[run])[step]
    if kind == "move":
        return update.move == true
    facing = (reckoning.compass or {}).get(update.after)
    return facing is not None and facing.step((0, 0)) == true


def _wrong_parts(reckoning: Reckoning, kind: str, run: int, step: int) -> list[int]:
    update, compass = reckoning.updates[run, step], reckoning.compass
    if kind == "turn":
        return list(range(len(reckoning.heading.names))) if reckoning.heading else []
    due = (
        compass[update.after].step((0, 0))
        if compass
        else true_steps(reckoning.executions[run])[step]
    )
    return [axis for axis in (0, 1) if update.move and update.move[axis] != due[axis]]
