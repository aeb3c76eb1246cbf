"""Lists the edits that are worth a try, the likeliest first."""

import difflib
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import partial

from grader.diagnosis.edits.statements import StatementEdits
from grader.diagnosis.edits.tokens import NEARBY_LINES, TokenEdits
from grader.languages.editing import Edit, Editable, TextChange, Vocabulary, replacement
from grader.model.hand_in import SourceFile
from grader.model.run import Location

MAX_CHARACTERS = 40_000
"""A larger file is not a beginner's, and would make each try slow."""
_MAX_TOKENS_ON_A_LINE = 120


def near_suspects(
    files: Sequence[SourceFile], suspects: Sequence[Location], vocabulary: Vocabulary
) -> Iterator[SourceFile]:
    """Each is one file with one edit. `suspects` has the likeliest line first."""
    weighted = []
    for file in files:
        ranked = [(rank, at.line) for rank, at in enumerate(suspects) if at.path == file.path]
        if not ranked or len(file.text) > MAX_CHARACTERS:
            continue
        source = Editable(file, vocabulary)
        tokens, statements = TokenEdits(source), StatementEdits(source)
        edits = [
            edit._replace(weight=edit.weight / (3 + rank))
            for rank, line in ranked
            if len(source.indices_on(line)) <= _MAX_TOKENS_ON_A_LINE
            for find in (partial(source.language.idioms, source), tokens.on, statements.on)
            for edit in find(line)
        ]
        weighted += [(source, edit) for edit in (*edits, *_repeated(source, edits))]
    return _in_order(weighted)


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
    return _in_order((source, edit) for edit in edits)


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


def _in_order(weighted: Iterable[tuple[Editable, Edit]]) -> Iterator[SourceFile]:
    seen = set()
    for source, edit in sorted(weighted, key=lambda each: -each[1].weight):
        if (edited := source.edited(edit)) != source.file and edited not in seen:
            seen.add(edited)
            yield edited
