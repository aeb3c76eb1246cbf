"""Small faults in a correct program, to see whether tests notice them."""

import re
from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import NamedTuple

from grader.diagnosis.edits.candidates import MAX_CHARACTERS, StatementEdits
from grader.diagnosis.edits.tokens import TokenEdits
from grader.languages.editing import Edit, Editable, Vocabulary
from grader.model.hand_in import SourceFile

_MAIN = re.compile(r"\s*if __name__ *==|.*\bvoid main *\(")
_DECLARATION = re.compile(
    r"\s*(@|(import|from|package|def|class|global|public|private|protected) )"
)
_REMOVAL = 0.5


class Mutant(NamedTuple):
    file: SourceFile
    line: int
    old: str
    new: str
    """The line afterwards. Empty if its statement is gone."""


def mutants(files: Sequence[SourceFile], *, in_main: bool) -> list[Mutant]:
    """Each line's likeliest slip, then each line's second, and so on."""
    by_line: list[list[Mutant]] = []
    for file in files:
        if len(file.text) <= MAX_CHARACTERS:
            by_line += _by_line(Editable(file, Vocabulary()), in_main)
    # If only the first few are tried, they should come from all over the program.
    spread = [each for start in range(7) for each in by_line[start::7]]
    return list(dict.fromkeys(m for rank in zip_longest(*spread) for m in rank if m))


def _by_line(source: Editable, in_main: bool) -> Iterator[list[Mutant]]:
    tokens, statements = TokenEdits(source), StatementEdits(source)
    lines, main_indent = source.file.text.split("\n"), None
    for line, text in enumerate(lines, start=1):
        if not (own := source.tokens_on(line)):
            continue
        if main_indent is not None and len(source.indent(line)) > main_indent:
            continue
        main_indent = len(source.indent(line)) if _MAIN.match(text) and not in_main else None
        # A declaration has nothing to mutate, but for a value or a body on its line.
        is_bare = _DECLARATION.match(text) and not re.search(r"=.*;|\{.*\}", text)
        if _MAIN.match(text) or is_bare or own[0].kind == "string":
            continue
        found = [
            (edit, source.edited(edit).text.split("\n")[line - 1])
            for edit in tokens.of_values(line)
        ]
        found += [
            (Edit(_REMOVAL, (statements.removal(each),)), "")
            for each in source.statements
            if each.is_simple and source.text_of(each) == text.strip() != "pass"
            if source.line_of(each.start) == line
        ]
        found.sort(key=lambda pair: -pair[0].weight)
        yield [Mutant(source.edited(e), line, text.strip(), new.strip()) for e, new in found[:6]]
