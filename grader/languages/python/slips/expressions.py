"""Edits of one expression. A weight of 1 is as likely as turning + into -."""

import ast
from collections.abc import Iterator, Sequence
from difflib import get_close_matches
from itertools import combinations

from grader.languages.editing import Edit, TextChange, replacement
from grader.languages.python.slips.borrowed import Borrowed
from grader.languages.python.slips.tree import (
    AND,
    ATOM,
    COMPARISON,
    LAMBDA,
    NOT,
    NUMBER,
    OR,
    PRODUCT,
    SEQUENCE,
    SUM,
    TRUTH,
    Tree,
    called,
    tightness,
)

New = tuple[float, str, int]
"""A weight, a text and its tightness."""
EMPTY = ("0", "[]", "False", "True", "()", '""', "None", "1", "-1", "{}")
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
_FOR_SEQUENCES = {"list({})": 0.25, "tuple({})": 0.1, "len({})": 0.2, "{}[:]": 0.15, "{}[0]": 0.1}
_FOR_SEQUENCES |= {"{}[::-1]": 0.12, "{}[1:]": 0.12, "{}[:-1]": 0.1, "{}[-1]": 0.06}
_FOR_ANYTHING = {"[{}]": 0.12, "({},)": 0.1, "{}[0]": 0.15, "{}[1]": 0.15, "int({})": 0.07}
_FOR_ANYTHING |= {"str({})": 0.07, "list({})": 0.08}
_FOR_LOOPS = {"range({})": 0.6, "range(len({}))": 0.8, "enumerate({})": 0.3, "{}[:]": 0.4}
_FOR_LOOPS |= {"{}.items()": 0.2, "{}.values()": 0.15, "{}.split()": 0.1, "reversed({})": 0.15}
_OF_ANOTHER_KIND = 0.12


class ExpressionEdits:
    def __init__(self, tree: Tree, node: ast.expr, borrowed: Borrowed) -> None:
        self._tree, self._node, self._borrowed = tree, node, borrowed
        self._scope, self._role = tree.scopes[node], tree.role(node)
        self._kind = self._scope.kind(node)

    def __iter__(self) -> Iterator[Edit]:
        tree, node = self._tree, self._node
        yield from self._of_names()
        if isinstance(node, ast.Compare | ast.BinOp):
            yield from self._of_signs(node)
        elif isinstance(node, ast.Call):
            yield from self._of_arguments(node)
        if tree.is_value(node):
            span, needs = tree.span(node), tree.needs(node)
            for find in (self._parts, self._wrapped, self._others, self._conditions, self._idioms):
                for weight, text, holds in find():
                    yield replacement(weight, *span, f"({text})" if holds < needs else text)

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
        if name in ("sort", "sorted"):
            options.append((1.0, [*texts, "reverse=True"]))
        elif name == "range":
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
        elif name in _METHODS and name not in self._scope.defined and texts:
            yield replacement(3, start, end, f"{texts[0]}.{name}({', '.join(texts[1:])})")

    def _exchanged(self, weight: float, one: ast.expr, other: ast.expr) -> Edit:
        tree = self._tree
        pairs = (one, other), (other, one)
        return Edit(weight, tuple(TextChange(*tree.span(a), tree.code(b)) for a, b in pairs))

    def _parts(self) -> Iterator[New]:
        """One of its own parts in its place."""
        tree, node = self._tree, self._node
        owner = getattr(getattr(node, "func", None), "value", None)
        for part in (*ast.iter_child_nodes(node), *filter(None, [owner])):
            if part in tree.parents and tree.is_value(part):
                is_number = isinstance(part, ast.Constant) or isinstance(node, ast.Compare)
                yield 0.08 if is_number else 0.55, tree.code(part), tightness(part)
        if isinstance(node, ast.Compare) and node.ops[1:]:
            yield 0.4, tree.text[tree.span(node)[0] : tree.span(node.comparators[0])[1]], COMPARISON
            yield 0.4, tree.text[tree.span(node.comparators[0])[0] : tree.span(node)[1]], COMPARISON

    def _wrapped(self) -> Iterator[New]:
        tree, node, kind = self._tree, self._node, self._kind
        if isinstance(node, ast.Constant) or kind == TRUTH:
            return
        forms = {SEQUENCE: _FOR_SEQUENCES, "": _FOR_ANYTHING}.get(kind, {"str({})": 0.05})
        forms = forms | (_FOR_LOOPS if self._role == "iterable" else {})
        if self._role == "returned" and kind != NUMBER:
            forms = forms | {"list({})": 0.4, "tuple({})": 0.2, "{}[::-1]": 0.3}
        if called(node) == "input":
            forms = {"int({})": 2, "float({})": 1, "{}.split()": 0.5}
        for form, weight in (self._borrowed.forms | forms).items():
            yield weight, form.replace("{}", tree.code(node, ATOM * (form[0] == "{"))), ATOM
        if kind != SEQUENCE:
            for sign in "+-":
                yield 0.5 if kind else 0.15, f"{tree.code(node, SUM)} {sign} 1", SUM
            for name, of in self._scope.kinds.items() if isinstance(node, ast.Name) else ():
                if of == SEQUENCE:
                    yield 0.3 if kind else 0.12, f"{name}[{tree.code(node)}]", ATOM

    def _others(self) -> Iterator[New]:
        """A variable or a constant in its place."""
        node, scope, kind = self._node, self._scope, self._kind
        is_leaf, is_result = isinstance(node, ast.Name | ast.Constant), self._role == "returned"
        weight = 0.45 if isinstance(node, ast.Name) or is_result else 0.15
        for name in scope.variables if is_leaf or kind != TRUTH else ():
            of = scope.kinds.get(name, "")
            yield weight * (_OF_ANOTHER_KIND if kind and of and of != kind else 1), name, ATOM
            if of == SEQUENCE and kind != SEQUENCE and (is_leaf or is_result):
                yield 0.4 if is_result else 0.08, f"len({name})", ATOM
        if is_result or (self._role == "value" and not any(map(_is_name, ast.walk(node)))):
            yield from ((0.6 / (1 + at / 2), each, ATOM) for at, each in enumerate(EMPTY))
        elif isinstance(node, ast.Constant) and kind == NUMBER:
            yield from ((0.2, each, ATOM) for each in ("0", "1", "-1", "2"))

    def _conditions(self) -> Iterator[New]:
        tree, node = self._tree, self._node
        if self._role != "condition" and self._kind != TRUTH:
            return
        yield 0.3, f"not {tree.code(node, NOT)}", NOT
        names = {each.id for each in ast.walk(node) if isinstance(each, ast.Name)}
        either, both = tree.code(node, OR), tree.code(node, AND)
        is_about_emptiness = any(_is_empty(each) for each in ast.walk(node))
        for name in (each for each in self._scope.variables if each in names):
            if is_about_emptiness:
                yield from ((1.6, f"not {name}", NOT), (0.8, name, ATOM))
            elif self._scope.kinds.get(name) == SEQUENCE:
                yield from ((0.7, f"not {name} or {either}", OR), (0.5, f"{name} and {both}", AND))
        for each in ast.walk(node):
            if isinstance(each, ast.Subscript) and any(map(_is_name, ast.walk(each.slice))):
                at, size = tree.code(each.slice), f"len({tree.code(each.value)})"
                yield 0.4, f"{at} < {size} and {both}", AND
                yield 0.25, f"{at} == {size} or {either}", OR
        for phrase in self._borrowed.conditions:
            if phrase.tightness > AND and phrase.text not in both:
                yield 0.25 * phrase.weight, f"{both} and {phrase.text}", AND
                yield 0.15 * phrase.weight, f"{either} or {phrase.text}", OR

    def _idioms(self) -> Iterator[New]:
        code = self._tree.code
        match node := self._node:
            case ast.BoolOp(values=[first, second]):
                sign = " or " if isinstance(node.op, ast.Or) else " and "
                yield 0.5, code(second, AND) + sign + code(first, AND), tightness(node)
                if isinstance(first, ast.Compare) and self._scope.kind(second) != TRUTH:
                    head = code(first).removesuffix(code(first.comparators[-1]))
                    yield 2.5, f"{code(first)}{sign}{head}{code(second, SUM)}", tightness(node)
            case ast.BinOp(op=ast.Add() | ast.Sub(), right=ast.BinOp() as inner):
                if tightness(inner) == PRODUCT:
                    cut = self._tree.span(inner.left)[1] - self._tree.span(node)[0]
                    yield 0.8, f"({code(node)[:cut]}){code(node)[cut:]}", PRODUCT
            case ast.Subscript(slice=ast.Slice(lower=lower, upper=upper, step=None)):
                owner, ends = code(node.value, ATOM), [e and code(e) for e in (lower, upper)]
                for new in (
                    f"{ends[0] or ''}:",
                    f":{ends[1] or ''}",
                    f"{ends[1] or ''}:{ends[0] or ''}",
                ):
                    yield 0.4, f"{owner}[{new}]", ATOM
                yield from ((0.3, f"{owner}[{each}]", ATOM) for each in ends if each)
            case ast.Subscript(slice=index) if not isinstance(index, ast.Slice):
                for form in ("{}[{}:]", "{}[:{}]", "{}({})", "{}.get({}, 0)"):
                    yield 0.15, form.format(code(node.value, ATOM), code(index)), ATOM
            case ast.Tuple(elts=items) | ast.List(elts=items) if len(items) < 3:
                inner_text = ", ".join(code(each, LAMBDA) for each in items)
                yield 0.7, f"[{inner_text}]", ATOM
                yield 0.5, f"({inner_text}{',' * (len(items) == 1)})", ATOM
                if items[1:]:
                    yield 0.4, f"({code(items[1])}, {code(items[0])})", ATOM
            case ast.Call(func=ast.Attribute(value=owner_node, attr="sort" | "reverse" as name)):
                given = [code(owner_node), *map(code, node.keywords)]
                yield (
                    3,
                    f"sorted({', '.join(given)})"
                    if name == "sort"
                    else f"{code(owner_node, ATOM)}[::-1]",
                    ATOM,
                )


def _is_name(node: ast.AST) -> bool:
    return isinstance(node, ast.Name)


def _is_empty(node: ast.AST) -> bool:
    if isinstance(node, ast.Constant):
        return node.value is None or node.value is False or node.value == ""
    return isinstance(node, ast.List | ast.Tuple) and not node.elts
