"""Finds a heading by what the position does with it, where its turns are too few or too wrong."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from grader.exercises.maze.diagnosis.lines.reckoning import Compass, Reckoning, spelled
from grader.exercises.maze.diagnosis.lines.tracks import Track, tracks
from grader.exercises.maze.diagnosis.tracing import WALK, TracedWalk
from grader.exercises.maze.diagnosis.trail import HEADINGS, OFFSETS
from grader.languages.tracing import SHARED
from reference.direction import START_HEADING


def steering_track(executions: Sequence[TracedWalk], position: Track) -> Track | None:
    """The plain value that is read most often by what sets the position and the branches around."""
    program = executions[0].program
    own = {name for part in range(len(position.names)) for name in position.names_behind(part)}
    setters = (n for n, s in enumerate(program.statements) if own & {w.name for w in s.writes})
    around = {each for number in setters for each in program.lineage(number)}
    reads = Counter(
        name
        for number in around
        if WALK not in program.effects(number)
        for name in program.statements[number].reads - own
    )
    states = (state for execution in executions for state in execution.at_steps)
    variables = sorted({variable for state in states for variable in state if variable[1] in reads})
    plain = [
        track
        for track in tracks(executions, variables)
        if track.phase is position.phase
        and track.label == track.names[0].removeprefix(SHARED)
        and not any(type(after) is bool for *_, after in track.changes)  # A flag is only a part.
    ]
    return max(plain, key=lambda track: reads[track.names[0]], default=None)


def by_spelling(reading: Reckoning) -> Reckoning | None:
    """For a heading that holds words such as "north"."""
    values = dict.fromkeys(value for u in reading.updates.values() for value in (u.before, u.after))
    compass = {value: heading for value in values if (heading := spelled(value)) is not None}
    # Of "sued" and "Sued", the one that came first is meant.
    first = {heading: value for value, heading in reversed(compass.items())}
    is_spelled = reading.start in compass
    return replace(reading, compass={v: h for h, v in first.items()}) if is_spelled else None


def by_moves(reading: Reckoning) -> Reckoning | None:
    """Each value stands for the way that the position goes with it, if that is always the same."""
    updates = reading.updates.values()
    moves = {(u.after, u.move) for u in updates if u.move in OFFSETS}
    compass: Compass = {value: HEADINGS[OFFSETS.index(move)] for value, move in moves if move}
    if not (moves and len(moves) == len(compass) == len(set(compass.values()))):
        return None
    # What only repeats the argument of walk is a relative direction.
    if len(compass) > 1 and len({(u.direction, u.after) for u in updates}) == len(
        {u.direction for u in updates}
    ):
        return None
    if compass.keys() == {reading.start}:
        compass = {}  # One value alone cannot show that the start is wrong.
    if reading.start not in compass and START_HEADING not in compass.values():
        compass[reading.start] = START_HEADING
    return replace(reading, compass=compass) if reading.start in compass else None
