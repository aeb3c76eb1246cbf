"""A source as tokens and statements that can be edited, and what a language adds to that."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from typing import NamedTuple, Protocol

from grader.languages.outline import Word
from grader.languages.registry import LANGUAGES, language_of, outline
from grader.model.hand_in import SourceFile

_DOUBLE_SIGN = re.compile(r"\+\+|--|&&|\|\||->|[-+*/%<>=!]=")


class Token(NamedTuple):
    kind: str
    """`string`, `number`, `name` or `sign`."""
    text: str
    start: int
    end: int


class StatementRange(NamedTuple):
    """Where a statement stands in the text."""

    start: int
    end: int
    block: int
    """The same number for statements that follow one another."""
    parent: int | None
    """Where the statement starts that it is a part of. None at the top of a function."""
    is_simple: bool


class Expression(NamedTuple):
    start: int
    end: int
    role: str
    """`condition`, `iterable`, `returned`, `value` of an assignment, or any other `part`."""
    tightness: int = 0
    """The higher, the more tightly it holds together."""
    needs: int = 0
    """The tightness of what can stand in its place without brackets."""


@dataclass(frozen=True, eq=False)
class Function:
    """Or, without a name, all that stands outside functions."""

    name: str
    start: int
    end: int
    parameters: tuple[str, ...]
    variables: tuple[str, ...]
    """The other local ones."""
    fields: tuple[str, ...]
    expressions: tuple[Expression, ...]


class Phrase(NamedTuple):
    """Code from elsewhere, in the names of the function that it is meant for."""

    weight: float
    role: str
    """That of an `Expression`, or `statement`."""
    text: str
    tightness: int


class TextChange(NamedTuple):
    start: int
    end: int
    text: str


class Edit(NamedTuple):
    weight: float
    """How often such an edit mends a beginner's slip; 1 is as often as turning + into -."""
    changes: tuple[TextChange, ...]


class UsualSlip(NamedTuple):
    """A beginner's slip that explains an error elsewhere."""

    name: str
    """Of its hint, in the catalogue `causes`."""
    line: int
    word: str = ""
    """The variable or function that it concerns."""


class Editing(Protocol):
    """The module `edits` of a language's folder."""

    TRIES: int
    """How many edits are tried. Later ones seldom mend anything, and each costs a build."""
    KEYWORDS: frozenset[str]
    ALTERNATIVES: tuple[str, ...]
    """Each lists words or signs that are mistaken for one another."""
    REWRITES: tuple[tuple[float, str, str], ...]
    """Against slips that only this language invites: a weight, a pattern and what replaces it."""
    STATEMENT: str
    """The template of a simple statement, such as a call."""

    def statements(self, text: str) -> list[StatementRange]:
        """Those inside functions, in the order of their starts. Of a script, all."""

    def functions(self, text: str) -> list[Function]:
        """An outer one comes before those within it."""

    def usual_slip(self, source: "Editable", line: int, error: str) -> UsualSlip | None:
        """`line` is that of the error, or 0 if it is in another file."""

    def silent_slips(self, source: "Editable", unanswered: Collection[str]) -> Iterable[UsualSlip]:
        """Those that raise no error. `unanswered` names functions that gave a test nothing."""

    def slips(self, source: "Editable", line: int) -> Iterable[Edit]:
        """Many more edits than `idioms`, for a search that has the tries for them."""

    def hollow(self, text: str) -> str:
        """The same names, but functions do nothing and objects equal everything."""

    def idioms(self, source: "Editable", line: int) -> Iterable[Edit]:
        """Such edits of a line as take more than a pattern."""

    def repairs(self, source: "Editable", line: int, error: str) -> Iterable[Edit]:
        """Edits that may make the source build. `error` is the compiler's text."""


class Vocabulary:
    """What a kind of exercise adds to the edits. This one adds nothing."""

    words: tuple[str, ...] = ()
    """Of the exercise's own interface, against misspellings."""
    getters: tuple[str, ...] = ()
    """Methods whose brackets are often left out."""
    imports: Mapping[str, str] = {}
    """Java's qualified names, by the simple one."""
    alternatives: Mapping[str, Mapping[str, float]] = {}
    """For a word, the weights of those that it may stand for. With none, it is left alone."""
    opposites: tuple[tuple[str, str], ...] = ()
    texts: tuple[str, ...] = ()
    """What a short string literal may have been meant to hold."""
    rewrites: Mapping[str, tuple[tuple[float, str, str], ...]] = {}
    """By a source's suffix, as `Editing.REWRITES`."""
    constant = re.compile("(?!)")
    """Matches a named value, in which statements that are otherwise alike may differ."""
    repeatable = re.compile("(?!)")
    """Matches a statement that is worth adding to a block which has it already."""
    idle = re.compile("(?!)")
    """Matches a question whose answer is thrown away. No edit may add one."""

    def idioms(self, source: "Editable", line: int) -> Iterable[Edit]:
        """As `Editing.idioms`."""
        return ()

    def phrases(self, source: "Editable", function: Function) -> Sequence[Phrase]:
        """What else the function might say, the likeliest first."""
        return ()

    def forgotten(self, source: "Editable", before: StatementRange) -> Iterable[tuple[str, float]]:
        """Calls that may be missing there, though they stand nowhere else, with their weights."""
        return ()

    def in_place_of(self, statement: str, calls: Iterable[str]) -> Iterable[tuple[str, float]]:
        """What may have been meant instead, given the student's most frequent calls."""
        return ()


@dataclass(frozen=True)
class Editable:
    file: SourceFile
    vocabulary: Vocabulary

    @cached_property
    def language(self) -> Editing:
        return LANGUAGES[language_of(self.file.path) or ""].editing()

    @cached_property
    def tokens(self) -> list[Token]:
        """Without comments."""
        tokens: list[Token] = []
        for word in outline(self.file).words():
            last = tokens[-1] if tokens and tokens[-1].end == word.start else None
            if last and _DOUBLE_SIGN.fullmatch(last.text + word.text):
                tokens[-1] = last._replace(text=last.text + word.text, end=word.end)
            elif word.text != "\n":
                tokens.append(Token(_kind(word), *word[:3]))
        return tokens

    @cached_property
    def statements(self) -> list[StatementRange]:
        return self.language.statements(self.file.text)

    @cached_property
    def functions(self) -> list[Function]:
        return self.language.functions(self.file.text)

    @cached_property
    def phrases(self) -> Callable[[Function], Sequence[Phrase]]:
        return cache(lambda function: self.vocabulary.phrases(self, function))

    def function_at(self, offset: int) -> Function | None:
        """The innermost."""
        return next((f for f in reversed(self.functions) if f.start <= offset < f.end), None)

    def tokens_in(self, start: int, end: int) -> list[Token]:
        first, last = (bisect_left(self.tokens, at, key=lambda t: t.start) for at in (start, end))
        return self.tokens[first:last]

    @cached_property
    def _line_starts(self) -> list[int]:
        return [0, *(found.end() for found in re.finditer("\n", self.file.text + "\n"))]

    @property
    def line_count(self) -> int:
        return len(self._line_starts) - 1

    def line_of(self, offset: int) -> int:
        return bisect_right(self._line_starts, offset)

    def span(self, line: int) -> tuple[int, int]:
        """Without its line break."""
        line = max(1, min(line, self.line_count))
        return self._line_starts[line - 1], self._line_starts[line] - 1

    def indent(self, line: int) -> str:
        text = self.file.text[slice(*self.span(line))]
        return text[: len(text) - len(text.lstrip())]

    def indices_on(self, line: int) -> range:
        """Of the tokens on that line."""
        start, end = self.span(line)
        first, last = (
            bisect_right(self.tokens, at, key=lambda t: t.start) for at in (start - 1, end)
        )
        return range(first, last)

    def tokens_on(self, line: int) -> list[Token]:
        return [self.tokens[index] for index in self.indices_on(line)]

    def text_of(self, statement: StatementRange) -> str:
        return self.file.text[statement.start : statement.end]

    def rewrites(self, line: int, weight: float, pattern: str, new: str) -> Iterator[Edit]:
        """One edit for each match of a regular expression in the code of that line."""
        if tokens := self.tokens_on(line):
            starts = {token.start for token in tokens}
            for found in re.compile(pattern).finditer(
                self.file.text, tokens[0].start, tokens[-1].end
            ):
                if found.start() in starts:
                    yield replacement(weight, *found.span(), found.expand(new))

    def edited(self, edit: Edit) -> SourceFile:
        text = self.file.text
        for start, end, new in sorted(edit.changes, reverse=True):
            text = text[:start] + new + text[end:]
        return SourceFile(self.file.path, text)


def replacement(weight: float, start: int, end: int, text: str) -> Edit:
    return Edit(weight, (TextChange(start, end, text),))


def _kind(word: Word) -> str:
    if word.is_string:
        return "string"
    return "number" if word.text[0].isdigit() else "name" if word.text.isidentifier() else "sign"
