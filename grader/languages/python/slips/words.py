"""Edits within one expression: of a name, a sign or the arguments of a call."""

import ast
from collections.abc import Iterator, Sequence
from difflib import get_close_matches
from itertools import combinations

from grader.languages.editing import Edit, TextChange, replacement
from grader.languages.python.slips.borrowed import Borrowed
from grader.languages.python.slips.tree import NUMBER, Tree, called

_ORDERS = ("<", "<=", ">", ">=", "==", "!=")
_SIGNS: dict[type, tuple[float, Sequence[str]]] = {
    **dict.fromkeys((ast.Lt, ast.LtE, ast.Gt, ast.GtE), (0.5, _ORDERS)),
    **dict.fromkeys((ast.Eq, ast.NotEq), (0.35, (*_ORDERS, "in", "not in"))),
    **dict.fromkeys((ast.In, ast.NotIn), (0.5, ("in", "not in", "==", "!="))),
    **dict.fromkeys((ast.Is, ast.IsNot), (1.2, ("==", "!=", "in"))),
    **dict.fromkeys((ast.Div, ast.FloorDiv, ast.Mod), (0.7, ("/", "//", "%", "*"))),
    **dict.fromkeys((ast.Add, ast.Mult, ast.Pow), (0.2, ("+", "*", "**", "/", "//"))),
    ast.BitXor: (2, ("**",)),
    **dict.fromkeys((ast.BitAnd, ast.BitOr), (1, ("and", "or", "&", "|"))),
}
_MISTAKEN = (
    "append extend add insert push update",
    "remove pop discard",
    "sort reverse sorted reversed",
    "index find count rfind",
    "upper lower title capitalize",
    "keys values items",
    "strip lstrip rstrip split",
    "isdigit isalpha isalnum isupper islower",
    "startswith endswith",
    "int float round str",
    "list tuple set",
    "len sum max min",
    "range enumerate",
)
_METHODS = sorted({name for each in (list, str, dict, set) for name in dir(each) if name[0] != "_"})


class WordEdits:
    def __init__(self, tree: Tree, node: ast.expr, borrowed: Borrowed) -> None:
        self._tree, self._node, self._borrowed = tree, node, borrowed
        self._scope = tree.scopes[node]

    def __iter__(self) -> Iterator[Edit]:
        yield from self._of_names()
        if isinstance(self._node, ast.Compare | ast.BinOp):
            yield from self._of_signs(self._node)
        elif isinstance(self._node, ast.Call):
            yield from self._of_arguments(self._node)

    def _of_names(self) -> Iterator[Edit]:
        tree, node, scope = self._tree, self._node, self._scope
        end = tree.span(node)[1]
        name = getattr(node, "id", None) or getattr(node, "attr", "")
        if name and tree.parents[node][1] == "func":
            alike = (other for each in _MISTAKEN if name in each.split() for other in each.split())
            own = (each.owner.name for each in tree.all_scopes[1:])  # type: ignore[union-attr]
            for other in (*alike, *(own if f"def {name}(" in tree.text else ())):
                yield replacement(0.5, end - len(name), end, other)
        if isinstance(node, ast.Attribute) and tree.parents[node][1] != "func":
            yield replacement(3 if name in _METHODS else 0.2, end, end, "()")
        if isinstance(node, ast.Attribute) and name not in _METHODS:
            known = [*_METHODS, *scope.function.fields]
            for other in get_close_matches(name, known, 3, 0.7):
                yield replacement(1.5, end - len(name), end, other)
        if isinstance(node, ast.Name) and name not in scope.defined:
            yield from self._for_unknown(name)
        elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            yield from (replacement(0.2, *tree.span(node), other) for other in scope.variables)

    def _for_unknown(self, name: str) -> Iterator[Edit]:
        tree, scope = self._tree, self._scope
        uses = [tree.span(n) for n in scope.nodes if isinstance(n, ast.Name) and n.id == name]
        read = {
            n.id
            for n in scope.nodes
            if isinstance(getattr(n, "ctx", 0), ast.Load) and hasattr(n, "id")
        }
        known = sorted(scope.defined | {"True", "False", "None"})
        weights = {other: 1.0 if other in read else 3.0 for other in scope.variables}
        if tree.parents[self._node][1] == "func":
            weights = {each.function.name: 1.5 for each in tree.all_scopes[1:]}
        alike = get_close_matches(name, known, 2, 0.7)
        for other, weight in (weights | dict(zip(alike, (4, 2), strict=False))).items():
            yield Edit(weight, tuple(TextChange(*span, other) for span in uses))
        for each in scope.nodes:
            if isinstance(each, ast.arg) and each.arg not in read and len(uses) > 1:
                yield replacement(3.5, *tree.span(each), name)

    def _of_signs(self, node: ast.Compare | ast.BinOp) -> Iterator[Edit]:
        tree = self._tree
        is_sum = isinstance(node, ast.BinOp)
        operands = [node.left, *([node.right] if is_sum else node.comparators)]  # type: ignore[union-attr]
        signs = [node.op] if is_sum else node.ops  # type: ignore[union-attr]
        for left, sign, right in zip(operands, signs, operands[1:], strict=False):
            start, end = tree.span(left)[1], tree.span(right)[0]
            between = tree.text[start:end]
            old = between.strip("() \n\\")
            weight, others = _SIGNS.get(type(sign), (0, ()))
            for other in others:
                spaced = f" {other} " if other[0].isalpha() and " " not in between else other
                yield replacement(weight, start, end, between.replace(old, spaced, 1))
            if is_sum or isinstance(sign, ast.In | ast.NotIn):
                yield self._exchanged(0.35, left, right)

    def _of_arguments(self, node: ast.Call) -> Iterator[Edit]:
        tree, given = self._tree, [*node.args, *node.keywords]
        (start, end), name = tree.span(node), called(node)
        yield from (self._exchanged(0.4, *pair) for pair in combinations(node.args[:4], 2))
        texts = [tree.code(each) for each in given]
        opening = tree.span(node.func)[1]
        options = [(0.35, [*texts[:at], *texts[at + 1 :]]) for at in range(len(texts))]
        if name in ("sort", "sorted", "min", "max"):
            plain = [text for text in texts if not text.startswith("key")]
            for form, weight in {"{}[0]": 0.08, "{}[1]": 0.08, **self._borrowed.forms}.items():
                key = form.removesuffix("({})") if form.endswith("({})") else f"lambda x: {form}"
                options.append((4 * weight, [*plain, f"key={key.replace('{}', 'x')}"]))
            options.append((1.0, [*texts, "reverse=True" if name[0] == "s" else "default=0"]))
        elif name == "range":
            numbers = (each for each, kind in self._scope.kinds.items() if kind == NUMBER)
            options += [
                (0.25, [n + by, texts[-1]]) for n in numbers for by in ("", " + 1") if texts
            ]
            options += [(0.3, ["1", *texts]), (0.3, [*texts, "-1"]), (0.1, [*texts, "2"])]
        elif name == "print":
            options += [(0.2, [*texts, 'end=""']), (0.2, [*texts, 'sep=""'])]
        if f"def {name}(" in tree.text or not texts:
            for other in self._scope.variables:
                options += [(0.25, [*texts, other]), (0.15, [other, *texts])]
        for weight, keywords in self._borrowed.keywords.get(name, ()):
            options += [(weight, [*texts, each]) for each in keywords]
            options.append((weight, [*texts[: len(node.args)], *keywords]))
        for weight, new in options:
            yield replacement(weight, opening, end, f"({', '.join(new)})")
        if len(texts) == 1 and getattr(node.func, "id", "") in self._scope.variables:
            yield replacement(3, opening, end, f"[{texts[0]}]")
        if isinstance(node.func, ast.Attribute) and name in self._scope.defined:
            yield replacement(
                1.5, start, end, f"{name}({', '.join([tree.code(node.func.value), *texts])})"
            )
        elif (
            isinstance(node.func, ast.Name) and name in {*_METHODS} - self._scope.defined and texts
        ):
            yield replacement(3, start, end, f"{texts[0]}.{name}({', '.join(texts[1:])})")

    def _exchanged(self, weight: float, one: ast.expr, other: ast.expr) -> Edit:
        tree = self._tree
        pairs = (one, other), (other, one)
        return Edit(weight, tuple(TextChange(*tree.span(a), tree.code(b)) for a, b in pairs))
