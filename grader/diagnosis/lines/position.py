"""Slips in how a program keeps its position and its heading."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from grader.diagnosis.lines.belief import Track, samples, true_steps
from grader.diagnosis.lines.dependence import Slice, writers
from grader.diagnosis.lines.execution import Execution, Node
from grader.diagnosis.lines.reckoning import Reckoning
from grader.diagnosis.lines.suspicion import Moment, Scores, merged, strongest, suspicion
from grader.diagnosis.map.cells import returned_rows
from grader.diagnosis.map.shape import drawn_floor
from grader.diagnosis.trail import cells_stood_on
from grader.languages.tracing import SHARED
from grader.model.run import Ending
from reference.direction import START, START_HEADING, Heading

_DECIDED_THE_WALK = 0.35


@dataclass(frozen=True)
class Faults:
    """Those of one kind: `start_heading`, `start_position`, `turn` or `move`."""

    kind: str
    reckoning: Reckoning
    wrong: list[Moment]
    right: list[Moment]

    @cached_property
    def scores(self) -> Scores:
        reckoning = self.reckoning
        tracks = filter(None, (reckoning.position, reckoning.heading))
        scores = suspicion(self.wrong, self.right, [n for track in tracks for n in track.names])
        first = self.wrong[0]
        if first.step:
            # Whichever way it chose to go, that is the way that it had to take note of.
            walk = first.execution.walks[first.step - 1].node
            for number in strongest(
                Slice(first.execution, [(walk, 1)], first.window).relevance.items()
            ):
                if all(number != node.number for node, _ in first.criteria):
                    scores[number] *= _DECIDED_THE_WALK
        if other := self.mirror_image:
            return merged((other.scores, 1), (scores, 0.9))
        return scores

    @cached_property
    def mirror_image(self) -> "Faults | None":
        """East and west exchanged look just like left and right exchanged."""
        compass = self.reckoning.compass
        if self.kind != "move" or not compass:
            return None
        flipped = {value: Heading(-heading % 4) for value, heading in compass.items()}
        mirrored = replace(self.reckoning, compass=flipped)
        for update in mirrored.updates.values():
            if update.after in flipped and update.move != flipped[update.after].step((0, 0)):
                return None
        return next(_in_steps(mirrored), None)


def position_faults(reckoning: Reckoning) -> list[Faults]:
    """The kind that shows first comes first. What a right map came of is no fault."""
    executions = reckoning.executions
    if reckoning.position is None or _moves_are_right(reckoning):
        return _start_position(reckoning)
    found = [*_start_heading(reckoning), *_in_steps(reckoning)]
    found = [f for f in found if not all(_drew_its_walk(m.execution) for m in f.wrong)]
    found.sort(key=lambda f: (executions.index(f.wrong[0].execution), f.wrong[0].step))
    return found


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


def _drew_its_walk(execution: Execution) -> bool:
    attempt = execution.attempt
    if attempt.run.ending is not Ending.RETURNED:
        return False
    floor = drawn_floor(returned_rows(attempt))
    return set(cells_stood_on(attempt)) <= floor <= attempt.maze.grid.open_cells


def _start_heading(reckoning: Reckoning) -> list[Faults]:
    heading, compass = reckoning.heading, reckoning.compass or {}
    if not heading or compass.get(reckoning.start) == START_HEADING:
        return []
    return [Faults("start_heading", reckoning, _at_the_start(reckoning, heading), [])]


def _start_position(reckoning: Reckoning) -> list[Faults]:
    """Another origin is no fault where the drawing makes up for it."""
    position = reckoning.position
    starts = {values[0] for values in position.values if values} if position else set()
    if not position or len(starts) != 1 or starts & {START, None} or max(*starts) > 2:
        return []
    if any(_drew_its_walk(each) for each in reckoning.executions if len(each.walks) > 1):
        return []
    return [Faults("start_position", reckoning, _at_the_start(reckoning, position), [])]


def _at_the_start(reckoning: Reckoning, track: Track) -> list[Moment]:
    runs = [run for run, values in enumerate(track.values) if values]
    return [_moment(reckoning.executions[run], 0, track, range(len(track.names))) for run in runs]


def _in_steps(reckoning: Reckoning) -> Iterator[Faults]:
    judged = list(reckoning.judged())
    for kind, track in (("turn", reckoning.heading), ("move", reckoning.position)):
        steps = [(run, step, is_right) for run, step, each, is_right in judged if each == kind]
        if not track or all(is_right for *_, is_right in steps):
            continue
        times = [[time for time, _ in samples(each, track.phase)] for each in reckoning.executions]
        right = [
            Moment(reckoning.executions[run], step, (times[run][step - 1], times[run][step]))
            for run, step, is_right in steps
            if is_right
        ]
        # The first of each run, then the second: a run that is lost goes on to strange things.
        wrong = [(run, step) for run, step, is_right in steps if not is_right]
        wrong.sort(key=lambda key: sum(run == key[0] and step < key[1] for run, step in wrong))
        moments = [
            _moment(
                reckoning.executions[run], step, track, _wrong_parts(reckoning, kind, run, step)
            )
            for run, step in wrong[:20]
        ]
        yield Faults(kind, reckoning, moments, right)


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


def _moment(execution: Execution, step: int, track: Track, parts: range | list[int]) -> Moment:
    """From before a walk until the program has taken note of it."""
    times = [0, *(time for time, _ in samples(execution, track.phase))]
    start, end = times[step], times[step + 1]
    criteria: list[tuple[Node, float]] = []
    for part in parts:
        function, name = track.variables[part]
        reader = execution.nodes[end - 1]
        while reader.frame.function != function and reader.frame.caller:
            reader = reader.frame.caller
        fields = re.findall(r"\.\w+", track.label.split("\n")[part])
        for each in (name, *fields):
            found = writers(execution, each, reader, end, start)
            criteria += [(node, share) for node, share in found if node.time >= start]
        # A local variable may hide the field that was meant, or the other way round.
        twin = name.removeprefix(SHARED) if name.startswith(SHARED) else SHARED + name
        for node in execution.nodes[start:end]:
            if any(write.name == twin for write in node.statement.writes):
                criteria.append((node, 0.9))
    if step:
        criteria.append((execution.walks[step - 1].node, 0.4 if criteria else 1))
    return Moment(execution, step, (start, end), criteria)
