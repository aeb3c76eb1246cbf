"""Rewrites a Java hand-in so that it reports each statement and each write to the tracer."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from tree_sitter import Node

from grader.languages.java.syntax import parse
from grader.languages.java.tracing_names import Names, child, descendants, literal, text_of
from grader.languages.tracing import (
    SHARED,
    Kind,
    Target,
    TracedCopy,
    TracedStatement,
    Watcher,
    Write,
)
from grader.model.hand_in import SourceFile

_TRACER = "gradertrace.Tracer"
_KINDS = {
    "expression_statement": Kind.PLAIN,
    "local_variable_declaration": Kind.PLAIN,
    "return_statement": Kind.RETURN,
    "throw_statement": Kind.RETURN,
    "break_statement": Kind.BREAK,
    "continue_statement": Kind.CONTINUE,
    "yield_statement": Kind.VALUE,
}
_CONTAINERS = ("block", "try_statement", "catch_clause", "finally_clause", "labeled_statement")
_TYPES = ("class_declaration", "enum_declaration", "record_declaration")
_OPERATIONS = (
    "ary_expression",
    "update_expression",
    "_literal",
    "true",
    "false",
    "array_access",
    "_invocation",
    "creation_expression",
)
_CONSTANTS = {"None": "null", "True": "true", "False": "false"}
_LITERALS = ("string_literal", "character_literal")

Holder = tuple[int | None, int]
"""The statement that holds another, and the arm."""


def traced_copy(used: Sequence[SourceFile], watcher: Watcher | None) -> TracedCopy | None:
    statements: list[TracedStatement] = []
    files = []
    for file in used:
        tree = parse(file.text)
        if tree is None or tree.root_node.has_error:
            return None
        files.append(_Rewriter(file, tree.root_node, statements, watcher).rewritten())
    tracer = sorted(Path(__file__).with_name("tracer").glob("*.java"))
    for own in [*tracer, watcher.source] if watcher else tracer:
        files.append(SourceFile(f"gradertrace/{own.name}", own.read_text("utf-8")))
    return TracedCopy(tuple(files), tuple(statements), _CONSTANTS)


class _Rewriter:
    def __init__(
        self,
        file: SourceFile,
        root: Node,
        statements: list[TracedStatement],
        watcher: Watcher | None,
    ) -> None:
        self._watcher = watcher
        self._file, self._statements, self._names = file, statements, Names(root)
        self._insertions: defaultdict[int, str] = defaultdict(str)
        self._members(root)

    def rewritten(self) -> SourceFile:
        text = bytearray(self._file.text.encode("utf-8", "replace"))
        for offset in sorted(self._insertions, reverse=True):
            text[offset:offset] = self._insertions[offset].encode()
        return SourceFile(self._file.path, text.decode())

    def _members(self, body: Node) -> None:
        for node in body.named_children:
            self._names.locals = set()
            if node.type in _TYPES:
                self._members(child(node, "body"))
            elif node.type == "enum_body_declarations":
                self._enum_constants(body, node)
                self._members(node)
            elif node.type == "field_declaration":
                self._field(node)
            elif node.type in ("static_initializer", "block"):
                self._statement(node if node.type == "block" else node.children[-1], (None, 0))
            elif node.child_by_field_name("parameters") and node.child_by_field_name("body"):
                self._method(node)

    def _enum_constants(self, body: Node, members: Node) -> None:
        """They are the table that fills the enum's fields."""
        fields = [node for node in members.named_children if node.type == "field_declaration"]
        names = [child(d, "name") for f in fields for d in f.children_by_field_name("declarator")]
        targets = [(Write(SHARED + text_of(name)), "") for name in names]
        if constants := [node for node in body.named_children if node.type == "enum_constant"]:
            number = self._add(constants[0], Kind.PLAIN, (None, 0), constants, targets)
            self._insertions[members.start_byte + 1] += f" static {{ {_at(number)}; }}"

    def _field(self, node: Node) -> None:
        modifiers = text_of(node.children[0]).split()
        targets = self._declared(node, even_without_value="final" not in modifiers)
        number = self._add(node, Kind.PLAIN, (None, 0), [node], targets)
        block = "static {" if "static" in modifiers else "{"
        self._around(node, f"{block} {_at(number)}; }} ", f" {block} {_wrote(number, targets)} }}")

    def _method(self, node: Node) -> None:
        listed, body = child(node, "parameters"), child(node, "body")
        parameters = [each for each in listed.named_children if each.type == "formal_parameter"]
        names = [text_of(child(parameter, "name")) for parameter in parameters]
        self._names.locals = set(names)
        targets = [(Write(name), name) for name in names]
        number = self._add(child(node, "name"), Kind.FUNCTION, (None, 0), [listed], targets)
        enter, leave = f"{_TRACER}.enter();", f"{_TRACER}.leave();"
        result, name = text_of(node.child_by_field_name("type")), text_of(child(node, "name"))
        if self._watcher and self._watcher.is_entry(name, result, len(names)):
            for first in parameters[:1]:
                # The parameter is renamed, since it may be final.
                self._insertions[child(first, "name").end_byte] += "$"
                kind = "".join(map(text_of, map(first.child_by_field_name, ("type", "dimensions"))))
                argument = self._watcher.argument.format(type=kind, value=f"{names[0]}$")
                enter += f" {kind} {names[0]} = {argument};"
            leave += f" {self._watcher.on_leaving}"
        chained = [n for n in body.named_children if n.type == "explicit_constructor_invocation"]
        begin = f" {enter} try {{ {_at(number)}; {_wrote(number, targets, is_new=False)}"
        self._insertions[chained[0].end_byte if chained else body.start_byte + 1] += begin
        for each in body.named_children:
            self._statement(each, (number, 0))
        self._insertions[body.end_byte - 1] += f"}} finally {{ {leave} }} "

    def _statement(self, node: Node, holder: Holder) -> None:
        in_scope = set(self._names.locals)
        if node.type in _KINDS:
            self._simple(node, holder)
            return
        if node.type in _CONTAINERS:
            for each in node.named_children:
                self._statement(each, holder)
        elif node.type == "if_statement":
            number = self._add(node, Kind.BRANCH, holder, [child(node, "condition")])
            self._before(node, f"{_at(number)}; ")
            for arm, name in enumerate(("consequence", "alternative")):
                if body := node.child_by_field_name(name):
                    self._body(body, (number, arm))
        elif node.type == "switch_expression":
            number = self._add(node, Kind.BRANCH, holder, [child(node, "condition")])
            self._before(node, f"{_at(number)}; ")
            self._cases(node, number, yields=False)
        elif node.type in ("while_statement", "do_statement", "for_statement"):
            self._loop(node, holder)
        elif node.type == "enhanced_for_statement":
            self._names.locals.add(name := text_of(child(node, "name")))
            targets = [(Write(name), name)]
            number = self._add(node, Kind.LOOP, holder, [child(node, "value")], targets)
            self._before(node, f"{_at(number)}; ")
            begin = f"{_at(number)}; {_wrote(number, targets, is_new=False)}"
            self._body(child(node, "body"), (number, 0), begin)
        self._names.locals = in_scope

    def _simple(self, node: Node, holder: Holder) -> None:
        targets = self._declared(node)
        if node.type == "expression_statement":
            targets += self._names.written_by(node.named_children[0])
        number = self._add(node, _KINDS[node.type], holder, [node], targets)
        self._around(node, f"{_at(number)}; ", _wrote(number, targets))
        for each in descendants(node, but=("switch_block", "lambda_expression", "class_body")):
            if each.type == "switch_expression":
                self._cases(each, number, yields=True)

    def _loop(self, node: Node, holder: Holder) -> None:
        first = node.children_by_field_name("init")
        targets = [target for each in first for target in self._declared(each)]
        test = node.child_by_field_name("condition")
        head = [*first, *([test] if test else []), *node.children_by_field_name("update")]
        is_do = test is not None and node.type == "do_statement"
        number = self._add(head[0] if is_do else node, Kind.LOOP, holder, head, targets)
        writes = (f"{_TRACER}.wrote({number}, {n}, {t[1]}, true)" for n, t in enumerate(targets))
        # The compiler has to see that a loop is endless.
        if test is None or text_of(test).strip("( )") == "true":
            self._body(child(node, "body"), (number, 0), "; ".join([_at(number), *writes, ""]))
        else:
            self._around(test, f"({' && '.join([_at(number), *writes])} && (", "))")
            self._body(child(node, "body"), (number, 0))

    def _cases(self, switch: Node, number: int, *, yields: bool) -> None:
        for arm, case in enumerate(child(switch, "body").named_children):
            for node in case.named_children[1:]:
                if case.type != "switch_rule":
                    self._statement(node, (number, arm))
                elif yields and node.type == "expression_statement":
                    own = self._add(node, Kind.VALUE, (number, arm), [node])
                    self._around(node, f"{{ {_at(own)}; yield ", " }")
                    if (inner := node.named_children[0]).type == "switch_expression":
                        self._cases(inner, own, yields=True)
                elif not node.is_extra:
                    self._body(node, (number, arm))

    def _body(self, node: Node, holder: Holder, begin: str = "") -> None:
        self._insertions[node.start_byte] += f"{{ {begin}"
        self._statement(node, holder)
        self._insertions[node.end_byte] += " }"

    def _declared(self, node: Node, *, even_without_value: bool = False) -> list[Target]:
        targets: list[Target] = []
        for declarator in node.children_by_field_name("declarator"):
            name, value = child(declarator, "name"), declarator.child_by_field_name("value")
            if node.type != "field_declaration":
                self._names.locals.add(text_of(name))
            if value or even_without_value:
                targets.append((Write(self._names.variable(name)), text_of(name)))
            targets += self._names.written_by(value) if value else ()
        return targets

    def _add(
        self,
        node: Node,
        kind: Kind,
        holder: Holder,
        head: Sequence[Node],
        targets: Sequence[Target] = (),
    ) -> int:
        parts = [part for each in head for part in descendants(each, but=("switch_block",))]
        types = {part.type for part in parts}
        called = (child(part, "name") for part in parts if part.type == "method_invocation")
        ends = [part.end_point.row for part in head]
        if cases := [part for part in parts if part.type == "switch_expression"]:
            ends = [cases[0].start_point.row]
        statement = TracedStatement(
            self._file.path,
            node.start_point.row + 1,
            max([node.start_point.row, *ends]) + 1,
            kind,
            *holder,
            self._names.reads(parts),
            tuple(write for write, _ in targets),
            frozenset(map(text_of, called)),
            text_of(node) if kind is Kind.FUNCTION else "",
            frozenset(literal(part) for part in parts if part.type in _LITERALS),
            not types.isdisjoint(("array_initializer", "enum_constant")),
            sum(part.type.endswith(_OPERATIONS) for part in parts),
        )
        self._statements.append(statement)
        return len(self._statements) - 1

    def _before(self, node: Node, text: str) -> None:
        """A label has to stay right before its loop."""
        while node.parent and node.parent.type == "labeled_statement":
            node = node.parent
        self._insertions[node.start_byte] += text

    def _around(self, node: Node, before: str, after: str) -> None:
        self._insertions[node.start_byte] += before
        self._insertions[node.end_byte] += after


def _at(number: int) -> str:
    return f"{_TRACER}.at({number})"


def _wrote(number: int, targets: Sequence[Target], *, is_new: bool = True) -> str:
    return "".join(
        f" {_TRACER}.wrote({number}, {n}, {code}, {str(is_new).lower()});"
        for n, (_, code) in enumerate(targets)
    )
