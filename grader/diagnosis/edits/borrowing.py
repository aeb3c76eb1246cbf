"""Edits that use the model solution's expressions and statements, in the student's own names."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from difflib import get_close_matches
from functools import cache, lru_cache
from itertools import product
from math import prod

from grader.diagnosis.edits.candidates import StatementEdits
from grader.languages.editing import (
    Edit,
    Editable,
    Expression,
    Function,
    Phrase,
    StatementRange,
    TextChange,
    Token,
    replacement,
)

MAX_TOKENS = 32
"""Of what is borrowed at once. More would be the model's solution, and not a fix."""
_WORD = re.compile(r""""[^"\n]*"|'[^'\n]*'|\w+|[-+*/<>=!]=|[^\s)\]]""")
_NAMES_TRIED, _RENAMINGS_TRIED, _MAX_VARIABLES, _MAX_PHRASES = 3, 4, 5, 120
_MAX_TOKENS_OF_A_TABLE, _MAX_CHARACTERS_OF_A_TABLE, _WORDS_OF_TWO_ENTRIES = 300, 3000, 8
_FAINTEST = 0.02
Renamings = dict[str, list[tuple[float, str]]]


class Worth:
    """Factors on the weight of a borrowed phrase."""

    SAME_ROLE = 1.6  # A condition for a condition, and so on.
    OTHER_ROLE = 0.5  # Among returned values, assigned ones and parts.
    OWN = 0.4  # It is the student's own, from elsewhere in the function.
    OTHER_FUNCTION = 0.3  # The model has it in a function of another name.
    UNLIKE = 0.12  # The least, for having nothing in common with what it replaces.
    ADDED = 0.5  # A statement that is added.
    MISSPELT = 40  # The weight of giving a function the name that the tests ask for.
    NEW_WORDS = 6  # With so many, the weight is halved.


def phrases_for(source: Editable, function: Function, models: Sequence[Editable]) -> list[Phrase]:
    """What the model and the student say, as it could stand in that function."""
    found: dict[tuple[str, str], Phrase] = {}
    theirs = [(model, each) for model in models for each in model.functions]
    has_namesake = any(each.name == function.name for _, each in theirs)
    lacking = {each.name for _, each in theirs} - {token.text for token in source.tokens}
    origins = [(source, function, Worth.OWN)] + [
        (model, each, 1 if each.name == function.name else Worth.OTHER_FUNCTION)
        for model, each in theirs
        if each.name == function.name or not has_namesake or each.name in lacking
    ]
    for origin, owner, worth in origins:
        renamings = {} if origin is source else _renamings(origin, owner, source, function)
        for start, end, role, tightness in _parts_of(origin, owner):
            tokens = origin.tokens_in(start, end)
            is_small = len(tokens) <= MAX_TOKENS or (
                origin is not source and _is_nearly_in(source, function, origin, tokens)
            )
            if is_small and not any(each.text in lacking for each in tokens):
                for weight, text in _renamed(origin, tokens, renamings):
                    known = found.get((role, text))
                    if not known or known.weight < worth * weight:
                        found[role, text] = Phrase(worth * weight, role, text, tightness)
    return sorted(found.values(), key=lambda phrase: -phrase.weight)[:_MAX_PHRASES]


def _is_nearly_in(source: Editable, own: Function, model: Editable, tokens: list[Token]) -> bool:
    """Whether the student has that long value but for an entry or two, as of a table."""
    if len(tokens) > _MAX_TOKENS_OF_A_TABLE:
        return False
    theirs = _words(model.file.text[tokens[0].start : tokens[-1].end])
    values = (e for e in own.expressions if e.role == "value" and e.end - e.start > MAX_TOKENS)
    texts = (
        source.file.text[each.start : each.end][:_MAX_CHARACTERS_OF_A_TABLE] for each in values
    )
    return any(len(theirs ^ _words(text)) <= _WORDS_OF_TWO_ENTRIES for text in texts)


class BorrowedEdits:
    def __init__(self, source: Editable) -> None:
        self._source, self._statements = source, StatementEdits(source)
        self._by_line: dict[int, list[tuple[Function, Expression]]] = defaultdict(list)
        for function in source.functions:
            for each in function.expressions:
                self._by_line[source.line_of(each.start)].append((function, each))
        self._words_of = cache(
            lambda function: [(p, _words(p.text)) for p in source.phrases(function)]
        )

    def on(self, line: int) -> Iterator[Edit]:
        source = self._source
        for function, expression in self._by_line.get(line, ()):
            yield from self._for_expression(function, expression)
        for function in source.functions:
            if function.name and source.line_of(function.start) == line:
                yield from self._for_name(function.name)
        for statement in source.statements:
            is_here = source.line_of(statement.start) == line
            if is_here and (owner := source.function_at(statement.start)):
                yield from self._for_statement(owner, statement)

    def _for_name(self, name: str) -> Iterator[Edit]:
        """A function's name may be a misspelling of one that the model has."""
        source = self._source
        uses = [token for token in source.tokens if token.text == name]
        lacking = sorted({*source.vocabulary.words} - {each.name for each in source.functions})
        for other in (
            get_close_matches(name, lacking, 1) if name not in source.vocabulary.words else ()
        ):
            yield Edit(Worth.MISSPELT, tuple(TextChange(t.start, t.end, other) for t in uses))

    def _for_expression(self, function: Function, old: Expression) -> Iterator[Edit]:
        words = _words(self._source.file.text[old.start : old.end])
        for phrase, new in self._words_of(function):
            if phrase.role == old.role != "part":
                worth = Worth.SAME_ROLE
            elif {phrase.role, old.role} <= {"returned", "value", "part"} or (
                "part" not in (phrase.role, old.role) and "condition" in (phrase.role, old.role)
            ):
                worth = Worth.OTHER_ROLE * (phrase.role != "statement")
            else:
                continue
            if (weight := worth * phrase.weight * _fit(words, new)) >= _FAINTEST:
                text = f"({phrase.text})" if phrase.tightness < old.needs else phrase.text
                yield replacement(weight, old.start, old.end, text)

    def _for_statement(self, function: Function, old: StatementRange) -> Iterator[Edit]:
        source = self._source
        words, indent = _words(source.text_of(old)), source.indent(source.line_of(old.start))
        body = source.file.text[function.start : function.end]
        for phrase, new in self._words_of(function):
            if phrase.role != "statement" or phrase.weight == Worth.OWN:
                continue
            text = phrase.text.replace("\n", f"\n{indent}")
            yield replacement(phrase.weight * _fit(words, new), old.start, old.end, text)
            if text not in body:
                weight = Worth.ADDED * phrase.weight * _brevity(len(new))
                for after in (False, True):
                    yield Edit(weight, (self._statements.insertion(old, text, after),))


@lru_cache(maxsize=4096)
def _words(text: str) -> frozenset[tuple[str, int]]:
    """Each with the number of its occurrence."""
    words = _WORD.findall(text)
    return frozenset((word, words[:at].count(word)) for at, word in enumerate(words))


def _brevity(words: int) -> float:
    return 1 / (1 + (words / Worth.NEW_WORDS) ** 2)


def _fit(old: frozenset[object], new: frozenset[object]) -> float:
    shared, longer = len(old & new), max(len(old), len(new), 1)
    return (Worth.UNLIKE + shared / longer) * _brevity(longer - shared)


def _parts_of(source: Editable, function: Function) -> Iterator[tuple[int, int, str, int]]:
    yield from (each[:4] for each in function.expressions)
    for each in source.statements:
        is_docstring = source.file.text[each.start] in "\"'"
        if source.function_at(each.start) is function and not is_docstring:
            yield each.start, each.end, "statement", 0


def _renamings(model: Editable, theirs: Function, source: Editable, own: Function) -> Renamings:
    """For each of the model's variables, those of the student that are used most like it."""
    uses, own_uses = _uses(model, theirs), _uses(source, own)
    partners = dict(zip(theirs.parameters, own.parameters, strict=False))

    def likeness(name: str, other: str) -> float:
        shared = len(uses[name] & own_uses[other]) / (len(uses[name] | own_uses[other]) or 1)
        if theirs.name == own.name and name in partners:
            return 1 if partners[name] == other else 0.5 * shared
        is_given = theirs.name == own.name and other in own.parameters
        return (0.1 + shared + 0.3 * (name == other)) * (0.3 if is_given else 1)

    renamings = {}
    for names, others in (
        ((*theirs.parameters, *theirs.variables), (*own.parameters, *own.variables)),
        (theirs.fields, own.fields),
    ):
        for name in names:
            rated = [(likeness(name, other), other) for other in others]
            # The student may lack such a variable, and get it with the statement that sets it.
            rated += [(0.12, name)] * (name not in others and name not in partners)
            best = sorted(rated, key=lambda pair: -pair[0])[:_NAMES_TRIED]
            renamings[name] = [(score / best[0][0], other) for score, other in best if score]
    return renamings


def _uses(source: Editable, function: Function) -> defaultdict[str, set[tuple[int, str]]]:
    """By name, the words that stand before and after it."""
    tokens = source.tokens_in(function.start, function.end)
    uses = defaultdict[str, set[tuple[int, str]]](set)
    names = {*function.parameters, *function.variables, *function.fields}
    texts = ["" if token.text in names else token.text for token in tokens]
    for at, token in enumerate(tokens):
        if token.text in names:
            line = source.line_of(token.start)
            near = (by for by in (-1, 1, 2) if 0 <= at + by < len(tokens))
            same_line = (by for by in near if source.line_of(tokens[at + by].start) == line)
            uses[token.text].update((by, texts[at + by]) for by in same_line)
    return uses


def _renamed(
    origin: Editable, tokens: list[Token], renamings: Renamings
) -> list[tuple[float, str]]:
    if not tokens:
        return []
    start, text = tokens[0].start, origin.file.text[tokens[0].start : tokens[-1].end]
    indent = origin.indent(origin.line_of(start))
    holes = [
        (token.text, token.start - start, token.end - start)
        for at, token in enumerate(tokens)
        if token.text in renamings
        if at < 2 or tokens[at - 1].text != "." or tokens[at - 2].text in ("self", "this")
    ]
    holes += [
        (found[1], token.start - start + found.start(1), token.start - start + found.end(1))
        for token in tokens
        if token.kind == "string" and token.text[0] in "fF"
        for found in re.finditer(r"\{(?:self\.)?(\w+)", token.text)
        if found[1] in renamings
    ]
    names = list(dict.fromkeys(name for name, *_ in holes))
    choices = product(*map(renamings.__getitem__, names)) if len(names) <= _MAX_VARIABLES else ()
    apart = (each for each in choices if len({new for _, new in each}) == len(each))
    rated = sorted(((prod(w for w, _ in each), each) for each in apart), key=lambda p: -p[0])
    found = []
    for weight, choice in rated[:_RENAMINGS_TRIED]:
        new = text
        for name, begin, end in sorted(holes, key=lambda hole: -hole[1]):
            new = new[:begin] + choice[names.index(name)][1] + new[end:]
        found.append((weight, new.replace(f"\n{indent}", "\n")))
    return found
