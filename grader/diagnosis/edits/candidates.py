"""Lists the edits that are worth a try, the likeliest first, and makes those of statements."""

import difflib
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import pairwise

from grader.diagnosis.edits.tokens import NEARBY_LINES, TokenEdits
from grader.languages.editing import (
    Edit,
    Editable,
    StatementRange,
    TextChange,
    Vocabulary,
    replacement,
)
from grader.model.hand_in import SourceFile
from grader.model.run import Location

MAX_CHARACTERS = 40_000
"""A larger file is not a beginner's, and would make each try slow."""
_MAX_TOKENS_ON_A_LINE = 120
_LESS_THAN = re.compile(r"([\w.]+\([\w.]+\)|\w+) *<=? *([^\W\d]\w*)\b(?![.(])")
_OWN_CALL = re.compile(r"[\w.]+\([\w., ]*\)\W*")
_IDLE = re.compile(
    r"(?m)^ *([\w.]+) *(?:= *\1|[-+]= *0) *;?$|\b([\w.]+) *(?:[<>]=?|[=!]=) *\2 *[):]"
)
"""Such as `x = x`, `x += 0` and `x < x`."""
_COPIES_TRIED = 8


def near_suspects(
    files: Sequence[SourceFile], suspects: Sequence[Location], vocabulary: Vocabulary
) -> Iterator[SourceFile]:
    """Each is one file with one edit. `suspects` has the likeliest line first."""
    weights = {at: 1 / (3 + rank) for rank, at in reversed([*enumerate(suspects)])}
    ranked = {at: weights[at] for at in suspects}
    return (file for _, file in weighted_edits(files, ranked, vocabulary))


def weighted_edits(
    files: Sequence[SourceFile],
    suspects: Mapping[Location, float],
    vocabulary: Vocabulary,
    further: Callable[[Editable, int], Iterable[Edit]] = lambda source, line: (),
) -> Iterator[tuple[float, SourceFile]]:
    """The likeliest first. A line's weight is a factor on those of its edits."""
    weighted = []
    for file in files:
        lines = [(at.line, weight) for at, weight in suspects.items() if at.path == file.path]
        if not lines or len(file.text) > MAX_CHARACTERS:
            continue
        source = Editable(file, vocabulary)
        lines = [each for each in lines if len(source.indices_on(each[0])) <= _MAX_TOKENS_ON_A_LINE]
        idioms = partial(source.language.idioms, source), partial(vocabulary.idioms, source)
        edits = _on_lines(lines, *idioms, TokenEdits(source).on, StatementEdits(source).on)
        edits += [*_repeated(source, edits), *_on_lines(lines, partial(further, source))]
        weighted += [(source, edit) for edit in edits]
    return _in_order(weighted)


def _on_lines(
    lines: Iterable[tuple[int, float]], *finders: Callable[[int], Iterable[Edit]]
) -> list[Edit]:
    return [
        Edit(edit.weight * weight, edit.changes)
        for line, weight in lines
        for find in finders
        for edit in find(line)
    ]


def _repeated(source: Editable, edits: Iterable[Edit]) -> Iterator[Edit]:
    """One wrong idea stands on several lines, so the same change is made on each of them."""
    alike: dict[tuple[str, str], dict[TextChange, float]] = defaultdict(dict)
    for weight, (change, *others) in edits:
        if not others and "\n" not in change.text:
            alike[source.file.text[change.start : change.end], change.text][change] = weight
    for weights in alike.values():
        line = source.line_of(max(weights, key=weights.__getitem__).start)
        near = tuple(c for c in weights if abs(source.line_of(c.start) - line) <= NEARBY_LINES)
        if len(near) > 1:
            yield Edit(0.6 * max(weights.values()), near)


def against_error(
    file: SourceFile, line: int, error: str, vocabulary: Vocabulary
) -> Iterator[SourceFile]:
    """Edits of a file that does not build, given the compiler's first error."""
    source = Editable(file, vocabulary)
    if len(file.text) > MAX_CHARACTERS or len(source.indices_on(line)) > _MAX_TOKENS_ON_A_LINE:
        return iter(())
    edits = *source.language.repairs(source, line, error), *_typos(source, line, error)
    return (file for _, file in _in_order((source, edit) for edit in edits))


def _typos(source: Editable, line: int, error: str) -> Iterator[Edit]:
    tokens = source.tokens_on(line)
    counts = Counter(token.text for token in source.tokens if token.kind == "name")
    known = sorted({*counts, *source.language.KEYWORDS, *source.vocabulary.words})
    for token in tokens:
        if token.kind == "name" and counts[token.text] <= 2 and token.text in error:
            others = [word for word in known if word != token.text]
            alike = [word for word in others if word.lower() == token.text.lower()]
            for word in alike + difflib.get_close_matches(token.text, others, n=2, cutoff=0.75):
                yield replacement(3, token.start, token.end, word)
        elif token.text == "=":
            yield replacement(1.5, token.start, token.end, "==")
    for opening, closing in ("()", "[]"):
        surplus = sum((token.text == opening) - (token.text == closing) for token in tokens)
        for token in reversed(tokens):
            if surplus > 0 and (token.kind != "sign" or token.text in ")]"):
                yield replacement(3.5, token.end, token.end, closing)
            elif surplus < 0 and token.text == closing:
                yield replacement(3.5, token.start, token.end, "")


def _in_order(weighted: Iterable[tuple[Editable, Edit]]) -> Iterator[tuple[float, SourceFile]]:
    seen = set()
    for source, edit in sorted(weighted, key=lambda each: -each[1].weight):
        if (edited := source.edited(edit)) != source.file and edited not in seen:
            seen.add(edited)
            if not _adds_idle_code(source, edit, edited.text):
                yield edit.weight, edited


def _adds_idle_code(source: Editable, edit: Edit, new: str) -> bool:
    """A statement that does nothing can pass only by what it has replaced."""
    old = source.file.text
    start = old.rfind("\n", 0, max(min(change.start for change in edit.changes), 0)) + 1
    kept = len(old) - (old + "\n").index("\n", min(max(c.end for c in edit.changes), len(old)))
    old, new = old[start : len(old) - kept], new[start : len(new) - kept]
    patterns = (each for each in (_IDLE, source.vocabulary.idle) if each.search(new))
    return any(len(each.findall(new)) > len(each.findall(old)) for each in patterns)


class StatementEdits:
    """Removes, moves or adds a statement. What is added is the student's own wording."""

    def __init__(self, source: Editable) -> None:
        self._source, self._constant = source, source.vocabulary.constant
        self._value = re.compile(rf"""{self._constant.pattern}|\b\d+\b|"[^"]*"|'[^']*'""")
        self._by_start = {statement.start: statement for statement in source.statements}
        self._blocks: dict[int, list[StatementRange]] = defaultdict(list)
        for statement in source.statements:
            self._blocks[statement.block].append(statement)
        self._neighbours: dict[tuple[str, bool], Counter[str]] = defaultdict(Counter)
        """By the shape of a statement and the side (True is after), what stands beside it."""
        for block in self._blocks.values():
            for one, other in pairwise(block):
                for anchor, beside, after in ((one, other, True), (other, one, False)):
                    if beside.is_simple:
                        self._neighbours[self._shape(anchor), after][source.text_of(beside)] += 1
        simple = [source.text_of(each) for each in source.statements if each.is_simple]
        calls = Counter(text for text in simple if _OWN_CALL.fullmatch(text))
        self._calls = [call for call, _ in calls.most_common(_COPIES_TRIED)]

    def on(self, line: int) -> Iterator[Edit]:
        for statement in self._source.statements:
            if self._source.line_of(statement.start) == line:
                yield from self._moves(statement)
                yield from self._additions(statement)
                if statement.is_simple:
                    yield Edit(0.5, (self.removal(statement),))
                    text = self._source.text_of(statement)
                    for other, weight in self._source.vocabulary.in_place_of(text, self._calls):
                        yield replacement(weight, statement.start, statement.end, other)

    def _moves(self, statement: StatementRange) -> Iterator[Edit]:
        block = self._blocks[statement.block]
        place = block.index(statement)
        targets = [(0.7, each, True) for each in block[place + 1 : place + 2]]
        targets += [(0.7, each, False) for each in block[max(place - 1, 0) : place]]
        if statement.is_simple:
            targets += [(0.3, each, True) for each in block[place + 2 : place + 4]]
            targets += [(0.3, each, False) for each in block[max(place - 3, 0) : max(place - 1, 0)]]
        if parent := self._by_start.get(statement.parent or -1):
            targets += [(0.9 if statement is block[-1] else 0.2, parent, True)]
            targets += [(0.7 if statement is block[0] else 0.2, parent, False)]
        for near, at_end in ((place - 1, True), (place + 1, False)):
            if 0 <= near < len(block):
                inner = [s for s in self._source.statements if s.parent == block[near].start]
                targets += [(0.5, inner[-at_end], at_end)] if inner else []
        text, indent = self._source.text_of(statement), self._indent(statement)
        for weight, anchor, after in targets:
            moved = text.replace(f"\n{indent}", f"\n{self._indent(anchor)}")
            yield Edit(weight, (self.removal(statement), self.insertion(anchor, moved, after)))

    def _additions(self, anchor: StatementRange) -> Iterator[Edit]:
        text = self._source.text_of(anchor)
        present = {self._source.text_of(each) for each in self._blocks[anchor.block]}
        own_constant = self._constant.search(text) if anchor.is_simple else None
        for after in (False, True):
            usual = self._neighbours[self._shape(anchor), after]
            copies = {copy: 0.4 + 0.2 * min(n, 3) for copy, n in usual.most_common(_COPIES_TRIED)}
            if own_constant:
                copies |= {self._constant.sub(own_constant[0], c): w for c, w in copies.items()}
            copies = dict.fromkeys(self._calls, 0.15) | copies
            for copy, weight in (copies | dict(self._forgotten(anchor, after))).items():
                if copy not in present or (
                    self._source.vocabulary.repeatable.search(copy) and copy != text
                ):
                    yield Edit(weight, (self.insertion(anchor, copy, after),))

    def _forgotten(self, anchor: StatementRange, after: bool) -> Iterator[tuple[str, float]]:
        """What beginners leave out, though it stands nowhere else in their code."""
        source, simple = self._source, self._source.language.STATEMENT.format
        if not after:
            yield from ((simple(c), w) for c, w in source.vocabulary.forgotten(source, anchor))
        parent = self._by_start.get(anchor.parent or -1)
        if after and parent and anchor is self._blocks[anchor.block][-1]:
            yield simple("break"), 0.4
            if smaller := _LESS_THAN.search(self._shape(parent)):
                yield simple(f"{smaller[2]} = {smaller[1]}"), 1

    def _shape(self, statement: StatementRange) -> str:
        return self._value.sub("_", self._source.text_of(statement).partition("\n")[0])

    def _indent(self, statement: StatementRange) -> str:
        return self._source.indent(self._source.line_of(statement.start))

    def _lines(self, statement: StatementRange) -> tuple[int, int] | None:
        """Where its lines begin and end, if no other code is on them."""
        first, last = map(self._source.line_of, (statement.start, statement.end - 1))
        tokens = self._source.tokens_on(first)[:1] + self._source.tokens_on(last)[-1:]
        if all(statement.start <= token.start < statement.end for token in tokens):
            return self._source.span(first)[0], self._source.span(last)[1]
        return None

    def removal(self, statement: StatementRange) -> TextChange:
        lines = self._lines(statement)
        start, end = (max(lines[0] - 1, 0), lines[1]) if lines else statement[:2]
        return TextChange(start, end, "")

    def insertion(self, anchor: StatementRange, text: str, after: bool) -> TextChange:
        if not (after or anchor.start):
            return TextChange(0, 0, f"{text}\n")
        if lines := self._lines(anchor):
            at = lines[1] if after else lines[0] - 1
            return TextChange(at, at, f"\n{self._indent(anchor)}{text}")
        at = anchor.end if after else anchor.start
        return TextChange(at, at, f" {text}" if after else f"{text} ")
