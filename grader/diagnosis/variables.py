"""The values with which a stretch of a traced run did its work, for a debugger."""

from collections.abc import Sequence

from grader.diagnosis.execution import Execution, Frame, Node
from grader.diagnosis.program import Program
from grader.languages.tracing import OPAQUE, SHARED, Kind
from grader.model.run import Location

THEN = " → "
MAX_VARIABLES = 20
_MAX_VALUES = 4
_MAX_CHARACTERS = 70


def label_of(name: str, program: Program) -> str:
    return program.spellings.get(name) or name.removeprefix(SHARED)


def variables_in(
    execution: Execution, nodes: list[Node], end: int, accused: Sequence[Location]
) -> dict[str, str]:
    """Those that the nodes use, each with the values that were read and its value at `end`.

    Those of the `accused` lines come first. One last entry names all that do not fit.
    """
    program = execution.program
    values: dict[str, list[str | None]] = {}
    frames: dict[str, tuple[str, Frame]] = {}
    ranks: dict[str, int] = {}
    for node in nodes:
        statement = node.statement
        written = [write.name for write in statement.writes]
        place = Location(statement.path, statement.line)
        rank = accused.index(place) if place in accused else len(accused)
        for name in (*sorted(statement.reads), *written):
            if not (place in accused or program.varies(name)):
                continue
            label = label_of(name, program)
            seen = values.setdefault(label, [])
            # Two functions may each have a variable of this name.
            if label in frames and frames[label] != (name, node.frame):
                seen.append(execution.text_of(*frames[label], node.time))
            frames[label] = name, node.frame
            if name not in written and statement.kind is not Kind.FUNCTION:
                seen.append(execution.text_of(name, node.frame, node.time))
            ranks[label] = min(rank, ranks.get(label, rank))
    texts = {
        label: text
        for label in values
        if (text := _in_turn([*values[label], execution.text_of(*frames[label], end)]))
    }
    # A map or another long value says little, and pushes the rest out of view.
    shown = sorted(texts.items(), key=lambda item: (ranks[item[0]], OPAQUE in item[1]))
    if rest := shown[MAX_VARIABLES:]:
        shown[MAX_VARIABLES:] = [(", ".join(label for label, _ in rest), OPAQUE)]
    return dict(shown)


def _in_turn(texts: list[str | None]) -> str:
    """As `0 → 1`, or as `… → 3 → 4` if there are many."""
    known = [text for text in texts if text and text != OPAQUE]
    kept = changes = [
        text for text, before in zip(known, [None, *known], strict=False) if text != before
    ]
    while len(kept) > _MAX_VALUES or (kept[1:] and sum(map(len, kept)) > _MAX_CHARACTERS):
        kept = kept[1:]
    return THEN.join(kept if kept is changes else [OPAQUE, *kept])
