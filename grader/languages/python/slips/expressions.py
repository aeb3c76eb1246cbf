"""Edits that put another expression in the place of one. A weight of 1 is that of + for -."""

import ast
from collections.abc import Iterator

from grader.languages.editing import Edit, replacement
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
        if tree.is_value(node):
            span, needs = tree.span(node), tree.needs(node)
            for find in (self._parts, self._wrapped, self._others, self._conditions, self._idioms):
                for weight, text, holds in find():
                    yield replacement(weight, *span, f"({text})" if holds < needs else text)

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
        if self._is_added_to_a_sequence():
            forms = forms | {"[{}]": 1, "({},)": 0.6, "str({})": 0.3, "list({})": 0.3}
        if self._role in ("returned", "iterable") and kind != NUMBER:
            numbers = (n for n in self._scope.parameters if self._scope.kinds.get(n) != SEQUENCE)
            forms = forms | {f"{{}}[:{name}]": 0.4 for name in numbers}
        if called(node) == "input":
            forms = {"int({})": 2, "float({})": 1, "{}.split()": 0.5}
        for form, weight in (self._borrowed.forms | forms).items():
            yield weight, _filled(form, tree, node), ATOM
        match node:
            case ast.Subscript(value=inner) | ast.Call(args=[inner]):
                yield from (
                    (w, _filled(f, tree, inner), ATOM) for f, w in self._borrowed.forms.items()
                )
        if kind != SEQUENCE:
            for sign in "+-":
                yield 0.5 if kind else 0.15, f"{tree.code(node, SUM)} {sign} 1", SUM
            for name, of in self._scope.kinds.items() if isinstance(node, ast.Name) else ():
                if of == SEQUENCE:
                    yield 0.3 if kind else 0.12, f"{name}[{tree.code(node)}]", ATOM

    def _is_added_to_a_sequence(self) -> bool:
        parent = self._tree.parents[self._node][0]
        if not isinstance(getattr(parent, "op", None), ast.Add):
            return False
        others = (each for each in ast.iter_child_nodes(parent) if each is not self._node)
        return any(self._scope.kind(each) == SEQUENCE or called(each) for each in others)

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
                yield from ((2.5, f"not {name}", NOT), (0.8, name, ATOM))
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
            case ast.Compare(ops=[_], comparators=[right]):
                # Both sides lack the same thing, such as an index or `len`.
                tree, left = self._tree, node.left
                sign = tree.text[tree.span(left)[1] : tree.span(right)[0]]
                for form, weight in {"{}[0]": 0.08, "{}[1]": 0.08, **self._borrowed.forms}.items():
                    yield (
                        4 * weight,
                        sign.join(_filled(form, tree, e) for e in (left, right)),
                        COMPARISON,
                    )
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


def _filled(form: str, tree: Tree, node: ast.AST) -> str:
    return form.replace("{}", tree.code(node, ATOM if form[0] == "{" else LAMBDA))


def _is_name(node: ast.AST) -> bool:
    return isinstance(node, ast.Name)


def _is_empty(node: ast.AST) -> bool:
    if isinstance(node, ast.Constant):
        return node.value is None or node.value is False or node.value == ""
    return isinstance(node, ast.List | ast.Tuple) and not node.elts
