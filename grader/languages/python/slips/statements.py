"""Edits of one statement, or of how statements nest. Weights are as for expressions."""

import ast
import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any

from grader.languages.editing import Edit, TextChange, replacement
from grader.languages.python.slips.borrowed import Borrowed
from grader.languages.python.slips.expressions import EMPTY
from grader.languages.python.slips.tree import NUMBER, SEQUENCE, Tree, always_leaves, called

_LOOPS = (ast.For, ast.While)
_JUMPS = (ast.Return, ast.Break, ast.Continue, ast.Pass)
_IN_PLACE = ("append", "extend", "sort", "reverse", "remove", "insert", "add", "update")
_COPYING = {"sorted": "sort", "reversed": "reverse"}
_UPDATES = ("=", "+=", "-=", "*=")


class StatementEdits:
    def __init__(self, tree: Tree, node: ast.stmt, borrowed: Borrowed) -> None:
        self._tree, self._node, self._borrowed = tree, node, borrowed
        self._scope, self._span, self._indent = (
            tree.scopes[node],
            tree.span(node),
            tree.indent(node),
        )
        self._parent, field = tree.parents[node]
        self._block: list[ast.stmt] = getattr(self._parent, field)
        self._following = self._block[self._block.index(node) + 1 :]
        inner = re.search(r":[ \t]*\n+([ \t]+)", tree.text)
        self._step = inner[1] if inner else "    "

    def __iter__(self) -> Iterator[Edit]:
        node = self._node
        if isinstance(node, ast.FunctionDef):
            yield from self._of_function(node)
        elif isinstance(node, (ast.If, *_LOOPS)):
            yield from self._of_nesting(node)
            yield from self._additions(node)
        elif not hasattr(node, "body"):
            for weight, text in self._in_its_place():
                yield replacement(weight, *self._span, text.replace("\n", f"\n{self._indent}"))
        if isinstance(node, ast.Return) and not self._following:
            yield from self._out_of_loops(node)
        if isinstance(node, ast.Assign) and self._following:
            yield from self._as_exchange(node, self._following[0])
        parent = self._parent
        is_in_last_block = isinstance(parent, (ast.If, *_LOOPS)) and self._block is (
            parent.orelse or parent.body
        )
        if is_in_last_block and self._following and node is not self._block[0]:
            yield Edit(0.4, self._moved([node, *self._following], parent))

    def _out_of_loops(self, node: ast.Return) -> Iterator[Edit]:
        tree, outer = self._tree, self._parent
        start = self._span[0] - len(self._indent) - 1
        gone = TextChange(start, self._span[1], "")
        while not isinstance(outer, ast.FunctionDef | ast.Module):
            if isinstance(outer, _LOOPS) and self._block[1:]:
                at, line = tree.line_end(outer), f"\n{tree.indent(outer)}{tree.code(node)}"
                yield Edit(1.2, (gone, TextChange(at, at, line)))
            outer = tree.parents[outer][0]

    def _as_exchange(self, first: ast.Assign, second: ast.stmt) -> Iterator[Edit]:
        """`a = b` and then `b = a` lose one of the values."""
        code = self._tree.code
        one, other = code(first.targets[0]), code(first.value)
        if code(second).replace(" ", "") == f"{other}={one}".replace(" ", ""):
            end = self._tree.span(second)[1]
            yield replacement(3, self._span[0], end, f"{one}, {other} = {other}, {one}")

    def _additions(self, node: ast.If | ast.For | ast.While) -> Iterator[Edit]:
        tree, scope, (start, end) = self._tree, self._scope, self._span
        at, inner = tree.line_end(node.body[-1]), tree.indent(node.body[0])
        if isinstance(node, ast.While):
            changed = {
                n.id
                for n in ast.walk(node)
                if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)
            }
            for name in dict.fromkeys(n.id for n in ast.walk(node.test) if isinstance(n, ast.Name)):
                if name in scope.variables and scope.kinds.get(name) != SEQUENCE:
                    for sign in "+-":
                        weight = 0.2 if name in changed else 1.5
                        yield replacement(weight, at, at, f"\n{inner}{name} {sign}= 1")
        elif isinstance(node, ast.For):
            for phrase in self._borrowed.conditions:
                head = start, tree.span(node.iter)[1]
                yield replacement(0.25 * phrase.weight, *head, f"while {phrase.text}")
            # One round where there have to be many.
            for name in (n for n in scope.parameters if scope.kinds.get(n) == SEQUENCE):
                indent = self._indent + self._step
                text = f"for _ in range(len({name})):\n{indent}{self._text_of([node], indent)}"
                yield replacement(0.2, start, end, text)
        earlier = (n for n in scope.nodes if isinstance(n, ast.Assign) and n.lineno < node.lineno)
        for text in dict.fromkeys(map(tree.code, earlier)):
            if isinstance(node, _LOOPS):
                begin = tree.span(node.body[0])[0]
                yield replacement(0.3, begin, begin, f"{text}\n{inner}")
            elif not node.orelse:
                yield replacement(0.3, at, at, f"\n{self._indent}else:\n{inner}{text}")

    def _of_function(self, node: ast.FunctionDef) -> Iterator[Edit]:
        tree, scope = self._tree, self._scope
        code = [each for each in node.body if not _is_text(each)] or node.body
        start, end, indent = tree.span(code[0])[0], tree.line_end(code[-1]), tree.indent(code[0])
        results = self._results()
        if not always_leaves(node.body):
            nested = (s.function.name for s in tree.all_scopes if s.outer is scope)
            calls = {f"{f}({a})": 0.5 for f in nested for a in ("0", *scope.parameters)}
            for text, weight in (results | calls).items():
                yield replacement(2 * weight, end, end, f"\n{indent}return {text}")
        for name in scope.parameters:
            tests = {SEQUENCE: [f"not {name}"], NUMBER: [f"{name} == 0"]}
            for test in tests.get(scope.kinds.get(name, ""), [f"not {name}"]):
                likely = 1 if name in scope.kinds else 0.25
                for text, weight in results.items():
                    if text in (*EMPTY, *scope.parameters):
                        guard = f"if {test}:\n{indent}{self._step}return {text}\n{indent}"
                        yield replacement(likely * weight, start, start, guard)
            if scope.kinds.get(name) == SEQUENCE:
                yield replacement(0.3, start, start, f"{name} = list({name})\n{indent}")
        for name in self._never_set():
            for at, value in enumerate(EMPTY):
                yield replacement(2.5 / (1 + at), start, start, f"{name} = {value}\n{indent}")
        given = [each for each in node.args.args if each.arg in scope.parameters]
        for one, other in pairwise(given):
            changes = TextChange(*tree.span(one), other.arg), TextChange(*tree.span(other), one.arg)
            yield Edit(0.3, changes)

    def _results(self) -> dict[str, float]:
        """What the function may be meant to return."""
        scope = self._scope
        results = {each: 0.6 / (1 + at / 2) for at, each in enumerate(EMPTY)}
        results |= dict.fromkeys(scope.variables, 0.5)
        results |= {f"len({n})": 0.3 for n in scope.parameters if scope.kinds.get(n) == SEQUENCE}
        for phrase in self._borrowed.results:
            results[phrase.text] = max(results.get(phrase.text, 0), phrase.weight)
        return results

    def _never_set(self) -> list[str]:
        """Variables that are read, or added to, before any line gives them a value."""
        tree, scope, first = self._tree, self._scope, dict[str, bool]()
        names = [each for each in scope.nodes if isinstance(each, ast.Name)]
        for each in sorted(names, key=lambda n: (n.lineno, isinstance(n.ctx, ast.Store))):
            is_added_to = isinstance(tree.parents[each][0], ast.AugAssign)
            first.setdefault(each.id, is_added_to or isinstance(each.ctx, ast.Load))
        own = set(scope.variables) - set(scope.parameters)
        return [
            n for n, is_read in first.items() if is_read and (n in own or n not in scope.defined)
        ]

    def _of_nesting(self, node: ast.If | ast.For | ast.While) -> Iterator[Edit]:
        tree, (start, end) = self._tree, self._span
        is_elif = tree.text.startswith("elif", start)
        if is_elif:
            yield replacement(
                0.6, tree.line_end(self._parent.body[-1]), tree.line_end(node.body[-1]), ""
            )
            if not node.orelse:
                yield replacement(0.9, start, tree.text.index(":", tree.span(node.test)[1]), "else")  # type: ignore[union-attr]
        else:
            yield replacement(0.35, start, end, self._text_of(node.body, self._indent))
            if node.orelse and tree.text.startswith("elif", at := tree.span(node.orelse[0])[0]):
                yield replacement(0.5, start, at + 2, "")
            elif node.orelse:
                yield replacement(0.3, start, end, self._text_of(node.orelse, self._indent))
            if self._block[1:]:
                yield replacement(
                    0.4, start - len(self._indent) - bool(start), tree.line_end(node), ""
                )
        if node.orelse and not tree.text.startswith("elif", tree.span(node.orelse[0])[0]):
            yield from self._of_else(node)
        elif isinstance(node, ast.If) and not node.orelse and self._following and not is_elif:
            inner = tree.indent(node.body[0])
            for moved in {1: self._following[:1], len(self._following): self._following}.values():
                text = f"else:\n{inner}{self._text_of(moved, inner)}"
                yield replacement(0.25, tree.span(moved[0])[0], tree.span(moved[-1])[1], text)
        if isinstance(node, ast.For) and called(node.iter) == "enumerate":
            name = tree.code(node.target)
            if isinstance(node.target, ast.Tuple):
                swapped = ", ".join(map(tree.code, node.target.elts[::-1]))
                yield replacement(0.5, *tree.span(node.target), swapped)
            else:
                yield replacement(0.5, *tree.span(node.target), f"{name}, _")

    def _of_else(self, node: ast.If | ast.For | ast.While) -> Iterator[Edit]:
        tree = self._tree
        removal = TextChange(tree.line_end(node.body[-1]), tree.line_end(node), "")
        yield Edit(0.9, (removal,))
        outer: Any = node
        while not isinstance(outer, ast.FunctionDef | ast.Module):
            if not tree.text.startswith("elif", tree.span(outer)[0]):
                is_early_exit = isinstance(outer, _LOOPS) and always_leaves(node.orelse)
                indent, at = tree.indent(outer), tree.line_end(outer)
                added = TextChange(at, at, f"\n{indent}{self._text_of(node.orelse, indent)}")
                yield Edit(2.5 if is_early_exit else 0.3, (removal, added))
            outer = tree.parents[outer][0]
        if isinstance(node, ast.If):
            blocks = (node.body, node.orelse), (node.orelse, node.body)
            exchanged = (
                TextChange(
                    tree.span(a[0])[0], tree.span(a[-1])[1], self._text_of(b, tree.indent(a[0]))
                )
                for a, b in blocks
            )
            yield Edit(0.2, tuple(exchanged))

    def _in_its_place(self) -> Iterator[tuple[float, str]]:
        node, code, scope = self._node, self._tree.code, self._scope
        own, value = code(node), getattr(node, "value", None)
        is_in_place = value and called(value) in _IN_PLACE and hasattr(value.func, "value")
        match node:
            case ast.Expr(value=ast.Call(args=[_, *_] as given) as call) if called(call) == "print":
                has_result = any(isinstance(n, ast.Return) and n.value for n in scope.nodes)
                yield 0.8 if has_result else 2.5, f"return {code(given[-1])}"
            case ast.Expr(value=value) if not (_is_text(node) or is_in_place):
                yield 2.2, f"return {own}"
                names = [n.id for n in ast.walk(value) if isinstance(n, ast.Name)]
                for name in scope.variables:
                    yield 2.2 if name in names else 0.4, f"{name} = {own}"
                    yield 0.3, f"{name} += {own}"
                if isinstance(value, ast.BinOp):
                    yield 2.2, re.sub(r" *([-+*/]) *", r" \1= ", own, count=1)
                if isinstance(value, ast.Call) and value.args and called(value) in _COPYING:
                    rest = ", ".join(map(code, value.keywords))
                    yield 2.3, f"{code(value.args[0])}.{_COPYING[called(value)]}({rest})"
            case ast.Expr(value=ast.Call(func=ast.Attribute(value=owner), args=[item])):
                yield 0.4, f"{code(owner)} += ({code(item)},)"
                yield 0.3, f"{code(owner)}.insert(0, {code(item)})"
            case ast.Assign() | ast.Return() if is_in_place:
                assert value
                after = f"\nreturn {code(value.func.value)}" * isinstance(node, ast.Return)
                yield 3, code(value) + after
            case ast.Assign(targets=[target]) | ast.AugAssign(target=target):
                assert value
                yield from ((0.25, f"{code(target)} {sign} {code(value)}") for sign in _UPDATES)
                if scope.kind(target) == SEQUENCE and "+" in own:
                    yield 0.6, f"{code(target)}.append({code(getattr(value, 'right', value))})"
                if isinstance(node, ast.AugAssign):
                    yield 0.25, f"{code(target)} = {code(value)} + {code(target)}"
                if not self._following:
                    yield 0.3, f"return {code(value)}"
            case ast.Return(value=None) | ast.Pass() | ast.Break() | ast.Continue():
                share = 1 if isinstance(node, ast.Return) else 0.2
                yield from ((share * w, f"return {each}") for each, w in self._results().items())
            case ast.Return(value=value) if value:
                yield from ((0.2, f"{name} = {code(value)}") for name in scope.variables)
                yield 0.2, f"print({code(value)})"
        if isinstance(node, _JUMPS):
            yield from ((0.3, word) for word in ("break", "continue"))
        if not _is_text(node):
            for phrase in self._borrowed.conditions:
                yield 0.2 * phrase.weight, f"if {phrase.text}:\n{self._step}{own}"

    def _moved(self, nodes: Sequence[ast.stmt], after: ast.stmt) -> tuple[TextChange, ...]:
        """The last statements of a block, out of it."""
        tree, indent = self._tree, self._tree.indent(after)
        start = tree.span(nodes[0])[0] - len(tree.indent(nodes[0]))
        return (TextChange(start, tree.span(nodes[-1])[1], indent + self._text_of(nodes, indent)),)

    def _text_of(self, nodes: Sequence[ast.stmt], indent: str) -> str:
        """Without the indentation of its first line."""
        tree = self._tree
        text = tree.text[tree.span(nodes[0])[0] : tree.span(nodes[-1])[1]]
        return text.replace(f"\n{tree.indent(nodes[0])}", f"\n{indent}")


def _is_text(node: ast.stmt) -> bool:
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
