"""The edits that are tried on a task's files, and the places that a fix points at."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cache

from grader.diagnosis.edits.borrowing import BorrowedEdits, phrases_for
from grader.diagnosis.edits.candidates import MAX_CHARACTERS, weighted_edits
from grader.diagnosis.edits.size import dead_statements
from grader.diagnosis.places import MAX_LINES, MAX_PLACES
from grader.exercises.tests.feedback.search import Suspects
from grader.languages.editing import Edit, Editable, Function, Phrase, Vocabulary
from grader.model.finding import Place
from grader.model.hand_in import Files, SourceFile
from grader.model.matching_lines import LineMatcher
from grader.model.run import Location

_CONSTANT = 0.3
"""The weight of a line that sets one."""
_SELF = re.compile(r"\bself\b")


class ModelVocabulary(Vocabulary):
    """Without a model, as in a kit, it has the student's own phrases only."""

    def __init__(self, model: Files, own: Iterable[SourceFile]) -> None:
        sources = (Editable(f, Vocabulary()) for f in own if len(f.text) <= MAX_CHARACTERS)
        self._unwritten = {f.name for s in sources for f in s.functions if _is_stub(s, f)}
        files = (file for file in model if len(file.text) <= MAX_CHARACTERS)
        self._models = [Editable(file, Vocabulary()) for file in files]
        self.words = tuple(each.name for source in self._models for each in source.functions)
        if model and not any("self" in file.text for file in model):
            self.idle = _SELF

    def phrases(self, source: Editable, function: Function) -> Sequence[Phrase]:
        """A function that is not begun gets none: that would be the solution, and no fix."""
        is_begun = function.name not in self._unwritten
        return phrases_for(source, function, self._models) if is_begun else ()


class TaskEditor:
    def __init__(self, vocabulary: Vocabulary, own: Collection[str]) -> None:
        """`own` has the paths that may be edited."""
        self._vocabulary, self._own = vocabulary, own

    def __call__(self, files: Files, suspects: Suspects) -> Iterator[tuple[float, SourceFile]]:
        borrowed = cache(BorrowedEdits)

        def further(source: Editable, line: int) -> Iterable[Edit]:
            return *source.language.slips(source, line), *borrowed(source).on(line)

        editable = [file for file in files if file.path in self._own]
        dead = {file.path: dead_statements(file) for file in editable}
        edits = weighted_edits(
            editable, {**_constants(editable, suspects), **suspects}, self._vocabulary, further
        )
        return (e for e in edits if dead_statements(e[1]) <= dead[e[1].path])


def _is_stub(source: Editable, function: Function) -> bool:
    texts = [source.file.text[each.start : each.end] for each in function.expressions]
    return len(texts) <= 2 and {*function.parameters, *function.variables}.isdisjoint(texts)


def _constants(files: Sequence[SourceFile], suspects: Suspects) -> dict[Location, float]:
    """Where values are set outside functions that a suspect line uses. They run before any call."""
    found: dict[Location, float] = {}
    for source in (Editable(f, Vocabulary()) for f in files if len(f.text) <= MAX_CHARACTERS):
        path = source.file.path
        used = {t.text for at in suspects if at.path == path for t in source.tokens_on(at.line)}
        outside = (e for f in source.functions if not f.name for e in f.expressions)
        for value in (each for each in outside if each.role == "value"):
            first, last = source.line_of(value.start), source.line_of(value.end)
            if any(t.text in used for t in source.tokens_on(first)[:1] if t.kind == "name"):
                found |= {Location(path, n): _CONSTANT for n in range(first, last + 1)}
    return found


def carried_over(suspects: Suspects, before: Files, after: Files) -> Suspects:
    """By the numbers that their lines have after an edit."""
    found = {}
    for old, new in zip(before, after, strict=True):
        matcher = LineMatcher(old.text.split("\n"), new.text.split("\n"))
        for _, first, last, new_first, new_last in matcher.get_opcodes():
            for was, now in zip(range(first, last), range(new_first, new_last), strict=False):
                found[Location(old.path, was + 1)] = Location(old.path, now + 1)
    return {found[at]: weight for at, weight in suspects.items() if at in found}


def places_of_fix(
    before: Files, after: Files, ran: Collection[Location], named: Collection[Place] = ()
) -> tuple[Place, ...]:
    """Where it changes the functions in which the lines that `ran` stand, or else anywhere.

    Places that another finding has `named` are left out, unless no other is left.
    """
    places, near = [], []
    for old, new in zip(before, after, strict=True):
        if old == new:
            continue
        source = Editable(old, Vocabulary())
        functions = {_function_on(source, at.line) for at in ran if at.path == old.path}
        for first, last in _changed(source, new.text.split("\n")):
            places.append(Place(old.path, first, min(last, first + MAX_LINES // MAX_PLACES - 1)))
            near += places[-1:] if _function_on(source, first) in functions else []
    fresh = ([each for each in own if each not in named] for own in (near, places))
    return tuple(dict.fromkeys(next(filter(None, fresh), near or places)))[:MAX_PLACES]


def _function_on(source: Editable, line: int) -> Function | None:
    return source.function_at(source.span(line)[1] - 1)


def _changed(source: Editable, new: list[str]) -> Iterator[tuple[int, int]]:
    """An added line counts for the one above it. At the head of a block, for the one below."""
    for tag, first, last, added, _ in LineMatcher(source.file.text.split("\n"), new).get_opcodes():
        if code := [
            n for n in range(first + 1, last + 1) if tag != "equal" and source.tokens_on(n)
        ]:
            yield code[0], code[-1]
        elif tag in ("insert", "replace"):
            above = next((n for n in range(first, 0, -1) if _is_code(source, n)), 0)
            lines = range(first + 1, source.line_count + 1)
            below = next((n for n in lines if _is_code(source, n)), 0)
            depth = len(new[added]) - len(new[added].lstrip())
            is_first = not above or (below and len(source.indent(above)) < depth)
            yield (line := (below if is_first else above) or 1), line


def _is_code(source: Editable, line: int) -> bool:
    return any(token.kind != "string" for token in source.tokens_on(line))
