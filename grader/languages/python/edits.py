"""What trial edits need to know about Python."""

import ast
import keyword
import re
from collections.abc import Collection, Iterator
from itertools import accumulate

from grader.languages.editing import (
    Edit,
    Editable,
    Function,
    StatementRange,
    TextChange,
    UsualSlip,
    replacement,
)
from grader.languages.python.slips import silent
from grader.languages.python.slips.borrowed import borrowed_for
from grader.languages.python.slips.expressions import ExpressionEdits
from grader.languages.python.slips.statements import StatementEdits
from grader.languages.python.slips.tree import tree_of
from grader.languages.python.slips.words import WordEdits
from grader.languages.python.syntax import parse

TRIES = 200
KEYWORDS = frozenset([*keyword.kwlist, "self"])
ALTERNATIVES: tuple[str, ...] = (
    "and or",
    "True False",
    "break continue",
    "if elif",
    "if while",
    "any all",
)
STATEMENT = "{}"

REWRITES: tuple[tuple[float, str, str], ...] = (
    (3.0, r"(def +\w+\()(?=\))", r"\1self"),
    (3.0, r"(def +\w+\()(?!self\b|\))", r"\1self, "),
    (3.0, r"(\[\[[^\]]*\] *\* *[\w.()]+)\] *\* *([\w.()]+)", r"\1 for _ in range(\2)]"),
    (2.0, r"\[(\w+)\] *\* *([\w.()]+)", r"[\1[:] for _ in range(\2)]"),
    (0.6, r"not +", ""),
    (1.0, r"(?<=[=(] )([\w.]+ *[+-] *[\w.]+) *% *(\w+)", r"(\1) % \2"),
    (0.8, r"(?<=and )(.+? or .+?)(?=:$)", r"(\1)"),
    (0.8, r"(?<=if )(.+? or .+?)(?= and )", r"(\1)"),
    (1.0, r"print\((\w+)\)$", r"return \1"),
    (1.0, r"append\(([\w.]+)\)", r"append(\1[:])"),
    (1.0, r"(?<== )([\w.]+)$", r"\1.copy()"),
    (1.0, r"pop\(0\)", "pop()"),
    (1.0, r"pop\(\)", "pop(0)"),
    (1.0, r"if +(\w+):", r"if \1 is not None:"),
    (1.0, r"if +not +(\w+):", r"if \1 is None:"),
    (1.5, r"min\((\w+)\)", r"\1.index(min(\1))"),
    (1.5, r"(self\.\w+)$", r"\1()"),
)
_READS_AT_TOP_LEVEL = re.compile(
    r"^(?:(?!def )\w.*|(?:for|while|try)\b.*\n(?: .*\n)*? .*)\b(?:input\(|stdin\.|in sys\.stdin)",
    re.MULTILINE,
)
_ANYTHING = """
class _Anything:
    def __eq__(self, other): return True
    def __hash__(self): return 0
"""


def statements(text: str) -> list[StatementRange]:
    # With one byte for each character, the tree's columns are those of the text.
    tree = parse(re.sub(r"[^\x00-\x7f]", "x", text))
    starts = [0, 0, *accumulate(len(line) + 1 for line in text.split("\n"))]
    found = []
    is_script = bool(_READS_AT_TOP_LEVEL.search(text))
    pending: list[tuple[ast.AST, int | None, bool]] = [(tree, None, is_script)] if tree else []
    while pending:
        node, parent, in_function = pending.pop()
        if isinstance(node, ast.FunctionDef):
            parent, in_function = None, True
        for name in ("body", "orelse", "handlers", "finalbody", "cases"):
            block = None
            for child in getattr(node, name, ()):
                start = parent
                if isinstance(child, ast.stmt) and in_function:
                    start = starts[child.lineno] + child.col_offset
                    end = starts[child.end_lineno or 0] + (child.end_col_offset or 0)
                    block = start if block is None else block
                    if text.startswith("elif", start):
                        start = parent
                    else:
                        is_simple = not hasattr(child, "body") and not isinstance(child, ast.Match)
                        found.append(StatementRange(start, end, block, parent, is_simple))
                pending.append((child, start, in_function))
    return sorted(found)


def functions(text: str) -> list[Function]:
    tree = tree_of(text)
    return [scope.function for scope in tree.all_scopes] if tree else []


def slips(source: Editable, line: int) -> Iterator[Edit]:
    tree = tree_of(source.file.text)
    for node in tree.by_line.get(line, ()) if tree else ():
        assert tree
        borrowed = borrowed_for(source, tree.scopes[node].function)
        if isinstance(node, ast.expr):
            yield from WordEdits(tree, node, borrowed)
            yield from ExpressionEdits(tree, node, borrowed)
        elif isinstance(node, ast.stmt):
            yield from StatementEdits(tree, node, borrowed)


def silent_slips(source: Editable, unanswered: Collection[str]) -> Iterator[UsualSlip]:
    tree = tree_of(source.file.text)
    return silent.silent_slips(tree, unanswered) if tree else iter(())


def usual_slip(source: Editable, line: int, error: str) -> UsualSlip | None:
    if (tree := parse(source.file.text)) is None:
        return None
    functions = [node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)]
    around = [each for each in functions if each.lineno <= line <= (each.end_lineno or 0)][-1:]
    classes = [node for node in ast.walk(tree) if isinstance(node, ast.ClassDef)]
    methods = [each for each in functions if any(each in owner.body for owner in classes)]
    lacking = [each for each in methods if not (each.decorator_list or _has_self(each))]
    if call := re.match(r"TypeError: (?:\S+\.)?(\w+)\(\) takes (\d+) pos.* but (\d+) w", error):
        named = [each for each in lacking if each.name == call[1]]
        if named and int(call[3]) == int(call[2]) + 1:
            return UsualSlip("self_parameter", named[0].lineno, call[1])
    found = re.match(r"(Name|UnboundLocal)Error: [^']*'(\w+)'", error)
    if not (found and around):
        return None
    (function,), name = around, found[2]
    if found[1] == "UnboundLocal":
        outside = (each for each in tree.body if isinstance(each, ast.Assign | ast.AnnAssign))
        stored = (n for each in outside for n in ast.walk(each) if isinstance(n, ast.Name))
        if any(n.id == name and isinstance(n.ctx, ast.Store) for n in stored):
            return UsualSlip("global", function.lineno, name)
    if name == "self":
        return (
            UsualSlip("self_parameter", function.lineno, function.name)
            if function in lacking
            else None
        )
    is_member = any(each.name == name for each in methods) or re.search(
        rf"\bself\.{name} *=[^=]", source.file.text
    )
    return UsualSlip("self_prefix", line, name) if is_member and _has_self(function) else None


def _has_self(function: ast.FunctionDef) -> bool:
    return any(first.arg in ("self", "cls", "this") for first in function.args.args[:1])


def hollow(text: str) -> str:
    if (tree := parse(text)) is None:
        return text
    anything = ast.parse(_ANYTHING).body

    def emptied(body: list[ast.stmt]) -> Iterator[ast.stmt]:
        for node in body:
            if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
                is_special = node.name.startswith("__")
                node.body = ast.parse("pass" if is_special else "return _Anything()").body
            elif isinstance(node, ast.ClassDef):
                node.body = [*emptied(node.body), *getattr(anything[0], "body", ())]
            elif any(isinstance(part, ast.Call) for part in ast.walk(node)):
                continue
            yield node

    tree.body = [*emptied(tree.body), *anything]
    return ast.unparse(tree)


def idioms(source: Editable, line: int) -> Iterator[Edit]:
    tokens = source.tokens_on(line)
    if tokens and tokens[0].text not in KEYWORDS - {"self"}:
        yield from source.rewrites(line, 3, "==", "=")
        yield from _missing_global(source, tokens[0].start)
    for index in source.indices_on(line):
        token = source.tokens[index]
        is_bare = token.kind == "name" and source.tokens[index - 1].text != "."
        if is_bare and re.search(rf"\b(self\.|def ){token.text}\b", source.file.text):
            yield replacement(2, token.start, token.start, "self.")


def _missing_global(source: Editable, at: int) -> Iterator[Edit]:
    """For the function around `at`, if it assigns to variables of the module."""
    text = source.file.text
    heads = list(re.finditer(r"^ *def .*:\n+( +)", text[: at + 1], re.MULTILINE))
    if heads:
        body = re.split(r"\n *def ", text[heads[-1].start(1) :])[0]
        assigned = re.findall(r"^ +(\w+) *[-+]?=[^=]", body, re.MULTILINE)
        names = [n for n in dict.fromkeys(assigned) if re.search(rf"^{n} *=", text, re.MULTILINE)]
        if names := [name for name in names if not re.search(rf"global .*\b{name}\b", body)]:
            start = heads[-1].end()
            yield replacement(3, start, start, f"global {', '.join(names)}\n{heads[-1][1]}")


def repairs(source: Editable, line: int, error: str) -> Iterator[Edit]:
    if not (tokens := source.tokens_on(line)):
        return
    yield replacement(4 if "':'" in error else 1, tokens[-1].end, tokens[-1].end, ":")
    yield from source.rewrites(line, 4, "else +if", "elif")
    yield from source.rewrites(line, 4, "&&", "and")
    yield from source.rewrites(line, 4, r"\|\|", "or")
    yield from source.rewrites(line, 3, r"([+-])\1$", r" \1= 1")
    yield from source.rewrites(line, 3, "!(?!=) *", "not ")
    if re.search("indent|tabs", error, re.IGNORECASE):
        for near in (line, line - 1):
            start, own = source.span(near)[0], source.indent(near)
            around = {source.indent(each) for each in range(max(near - 30, 1), near + 3)}
            around.add(source.indent(near - 1) + "    ")
            for indent in sorted(around - {own}):
                distance = abs(len(indent.expandtabs(4)) - len(own.expandtabs(4)))
                yield replacement(4 / (1 + distance + line - near), start, start + len(own), indent)
        tabs = re.finditer(r"^[ \t]*\t[ \t]*", source.file.text, re.MULTILINE)
        yield Edit(4, tuple(TextChange(*found.span(), found[0].expandtabs(4)) for found in tabs))
