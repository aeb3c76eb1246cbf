"""Edits that change a word, a number or a sign."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import combinations, islice
from pathlib import PurePosixPath

from grader.languages.editing import Edit, Editable, TextChange, Token, replacement

_ALTERNATIVES: dict[str, dict[str, float]] = {
    "+": {"-": 1.2},
    "-": {"+": 1.2},
    "+=": {"-=": 1.2, "=": 0.5},
    "-=": {"+=": 1.2},
    "=": {"+=": 0.15},
    "*": {"+": 0.2},
    "/": {"%": 0.5},
    "%": {"/": 0.3},
    "<": {"<=": 0.9, ">": 0.7},
    "<=": {"<": 1, ">=": 0.5},
    ">": {">=": 0.9, "<": 0.5},
    ">=": {">": 0.9, "<=": 0.3, "==": 0.3},
    "==": {">=": 0.6, "!=": 0.5, "<=": 0.3},
    "!=": {"==": 0.6, "<": 0.2},
    "width": {"height": 1.5},
    "height": {"width": 1.5},
    "min": {"max": 1},
    "max": {"min": 1},
}
_PAIRS = (("+=", "-="), ("++", "--"), ("+", "-"))
_REWRITES = (
    (1.0, r"(\[[^\[\]]+\])(\[[^\[\]]+\])", r"\2\1"),
    (1.0, r"= *([+-]) *(?=\d)", r"\1= "),
    (1.5, r"(?<![\w=+(] )(\w+)(?=\.(?:replace|strip|trim|concat)\()", r"\1 = \1"),
    (0.6, r"(\+= *[^;\"']+)(?=;|$)", r'\1 + "\\n"'),
)
_STRUCTURE = ("if", "elif", "while", "=")
_SIBLINGS_TRIED = 4
NEARBY_LINES = 8


class TokenEdits:
    def __init__(self, source: Editable) -> None:
        self._source, self._tokens = source, source.tokens
        self._usual = {**_ALTERNATIVES, **source.vocabulary.alternatives}
        pairs = (*_PAIRS, *source.vocabulary.opposites)
        self._opposites = dict(pairs) | {other: one for one, other in pairs}
        self._counts = Counter(token.text for token in self._tokens)
        self._kinds = {token.text: token.kind for token in self._tokens}
        self._settings: dict[str, set[tuple[str, str]]] = defaultdict(set)
        """By word, the pairs of tokens between which it stands."""
        for index, token in enumerate(self._tokens):
            if token.kind != "sign" and token.text not in source.language.KEYWORDS:
                self._settings[token.text].add(self._around(index))

    def on(self, line: int) -> Iterator[Edit]:
        indices = self._source.indices_on(line)
        for index in indices:
            token = self._tokens[index]
            for text, weight in sorted(self._alternatives(index).items()):
                yield replacement(weight, token.start, token.end, text)
            yield from self._off_by_one(index)
            yield from self._exchanges(index)
        yield from self._swaps([self._tokens[index] for index in indices])
        own = self._source.vocabulary.rewrites.get(PurePosixPath(self._source.file.path).suffix, ())
        for weight, pattern, new in (*self._source.language.REWRITES, *own, *_REWRITES):
            yield from self._source.rewrites(line, weight, pattern, new)

    def of_values(self, line: int) -> Iterator[Edit]:
        """Those of one sign, number or word that are likely to change a result."""
        for index in self._source.indices_on(line):
            token = self._tokens[index]
            if token.kind != "string" and token.text not in _STRUCTURE:
                is_own_name = token.kind == "name" and token.text in self._settings
                for text, weight in sorted(self._alternatives(index).items()):
                    # Most other names just crash, which any test notices.
                    share = 0.2 if is_own_name and token.text not in self._usual else 1
                    yield replacement(share * weight, token.start, token.end, text)
                yield from self._off_by_one(index)

    def _around(self, index: int) -> tuple[str, str]:
        before, after = (self._tokens[(index + by) % len(self._tokens)] for by in (-1, 1))
        return before.text, after.text

    def _alternatives(self, index: int) -> dict[str, float]:
        token = self._tokens[index]
        # Such edits can pass by accident, and would teach nothing.
        if self._usual.get(token.text) == {} or (token.text == "+" and self._is_in_long_sum(token)):
            return {}
        found = dict(self._siblings(index))
        for family in map(str.split, self._source.language.ALTERNATIVES):
            if token.text in family:
                found |= dict.fromkeys(family, 0.2 if "while" in family else 1.0)
        if token.text.isdecimal() and len(token.text) < 6:
            value = int(token.text)
            step = 90 if value and value % 90 == 0 else 1
            found |= {str(value + step): 0.7, str(value - step): 0.7 if value else 0.2}
            found |= {"-1": 0.4} if value == 1 else {}
        elif token.kind == "string" and (len(token.text) < 5 or "n" in token.text[1:3]):
            quote, symbols = token.text[0], (" ", "\\n", "", *self._source.vocabulary.texts)
            found |= {f"{quote}{symbol}{quote}": 0.4 for symbol in symbols} | found
        found.update(self._usual.get(token.text, {}))
        found.pop(token.text, None)
        return found

    def _is_in_long_sum(self, token: Token) -> bool:
        on_line = [each.text for each in self._source.tokens_on(self._source.line_of(token.start))]
        return on_line.count("+") >= 2 and on_line.count("(") >= 3 and "[" not in on_line

    def _siblings(self, index: int) -> list[tuple[str, float]]:
        """Words that the student uses as they use this one, like `x` and `y`."""
        token, here = self._tokens[index], self._around(index)
        if token.text not in self._settings or token.text in self._usual:
            return []
        weights = [
            (other, self._likeness(token.text, other) * (1 if here in settings else 0.5))
            for other, settings in self._settings.items()
            if other != token.text and self._kinds[other] == token.kind
        ]
        weights.sort(key=lambda pair: -pair[1])
        return [pair for pair in weights[:_SIBLINGS_TRIED] if pair[1] > 0.1]

    def _likeness(self, one: str, other: str) -> float:
        if one.lower() == other.lower():
            return 3
        first, second = self._settings[one], self._settings[other]
        shared = len(first & second) / len(first | second)
        fewer, more = sorted((self._counts[one], self._counts[other]))
        # A word that stands only once may be a misspelling of any other.
        balance = 1 if self._counts[one] == 1 else fewer / more
        return float((shared * balance) ** 0.5)

    def _off_by_one(self, index: int) -> Iterator[Edit]:
        token, (before, after) = self._tokens[index], self._around(index)
        if token.text in ("+", "-") and after.isdecimal():
            is_infix = before in (")", "]") or before in self._settings
            if is_infix:
                yield replacement(1, self._tokens[index - 1].end, self._tokens[index + 1].end, "")
            else:
                yield replacement(1, token.start, token.end, "")
        elif token.kind == "name" and before in ("[", "<", "<=") and after in ("]", ";", ":"):
            yield replacement(0.25, token.end, token.end, " - 1")
            yield replacement(0.2, token.end, token.end, " + 1")

    def _exchanges(self, index: int) -> Iterator[Edit]:
        """Two branches that are each right for the other, as when up and down are mixed up."""
        token = self._tokens[index]
        if opposite := self._opposites.get(token.text):
            line = self._source.line_of(token.start)
            lines = range(line + 1, min(line + NEARBY_LINES, self._source.line_count + 1))
            later = (each for near in lines for each in self._source.tokens_on(near))
            for other in islice((each for each in later if each.text == opposite), 2):
                changes = TextChange(*token[2:], opposite), TextChange(*other[2:], token.text)
                yield Edit(0.8, changes)

    def _swaps(self, tokens: list[Token]) -> Iterator[Edit]:
        words = dict.fromkeys(
            t.text for t in tokens if t.kind == "name" and t.text in self._settings
        )
        for one, other in combinations(list(words)[:12], 2):
            weight = 2 if other in self._usual.get(one, ()) else self._likeness(one, other)
            if weight > 0.3:
                swapped = {one: other, other: one}
                changes = (
                    TextChange(t.start, t.end, swapped[t.text]) for t in tokens if t.text in swapped
                )
                yield Edit(weight, tuple(changes))
