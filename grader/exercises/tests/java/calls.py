"""Reads what a test asks of a hand-in as calls with plain values.

A test is read only if it is a straight line of declarations, calls and assertions. A call's form
ends with a semicolon unless its value is asserted.
"""

import json
import re
from collections.abc import Iterator
from contextlib import suppress

from tree_sitter import Node

from grader.diagnosis.inputs.calls import Call, Calls
from grader.exercises.tests.java.drivers import declared_by
from grader.exercises.tests.java.forms import NOTE, UnreadableError, call_of, value_of
from grader.languages.java.slips.tree import field_of
from grader.languages.java.syntax import parse
from grader.languages.java.tracing_names import child, descendants, text_of

_VALUES = "List|Set|Map|Arrays|Optional|Collections|Integer|Math"
_PLAIN = re.compile(rf"{_VALUES}|java|util|[A-Z][A-Z\d_]+")
_MAKES = re.compile(rf"new |(?:java\.util\.)?(?:{_VALUES})\.")
_OWN_TYPE = re.compile(r"(?!String|Integer|Double|Object|Big|\w*(?:List|Set|Map)\b)[A-Z]\w*")
_MADE = re.compile(r"\bnew (\w+)\(")
_ASSERTION = re.compile(r"assert(Equals|\w+Equals|True|False|(Not)?Null|That\w*|Throws\w*)")
_SET_UP = re.compile(r"@(?:[\w.]+\.)?Before(?:Each)?\b")
_ROWS = re.compile(r"@(?:[\w.]+\.)?(Csv|Value)Source\b")
_MAX_CALLS = 30


def calls_of(text: str, class_name: str, method_name: str, row: int = 0) -> Calls:
    """Empty if the test cannot be read. `row` counts a parameterized test's sets from 1."""
    tree = parse(text)
    for node in descendants(tree.root_node, but=("block",)) if tree else ():
        if node.type == "method_declaration" and _name(node) == method_name:
            owners = [*_classes_around(node)]
            if owners and _name(owners[-1]) == class_name:
                with suppress(UnreadableError):
                    return _needed([*_Reader(text).test(owners, node, row)])
    return ()


class _Reader:
    def __init__(self, text: str) -> None:
        made = {name for name in _MADE.findall(text) if _OWN_TYPE.fullmatch(name)}
        self._has_one_text = len(made) == 1 and ".toString()" in text
        """The tests make objects of one class, and ask for their text."""
        self._undeclared: dict[str, str] = {}
        """The types of variables that get their value in a later statement."""
        self._types: dict[str, str] = {}

    def test(self, owners: list[Node], method: Node, row: int) -> Iterator[Call]:
        for owner in owners:
            members = child(owner, "body").named_children
            for field in (each for each in members if each.type == "field_declaration"):
                yield from self._declarations(field)
            for each in members:
                if each.type == "method_declaration" and _SET_UP.search(text_of(each.children[0])):
                    yield from self._statement(child(each, "body"))
        yield from _parameters(method, row)
        yield from self._statement(child(method, "body"))

    def _statement(self, node: Node) -> Iterator[Call]:
        if node.type == "block":
            for each in node.named_children:
                yield from () if each.is_extra else self._statement(each)
        elif node.type == "local_variable_declaration":
            yield from self._declarations(node)
        elif node.type != "expression_statement":
            raise UnreadableError
        elif assertion := _assertion_in(expression := node.named_children[0]):
            yield from self._asserted(assertion)
        else:
            name = text_of(expression.child_by_field_name("left")).removeprefix("this.")
            if kind := self._undeclared.pop(name, ""):
                yield call_of(child(expression, "right"), f"{kind} {name} = ", ";")
            else:
                yield call_of(expression, "", ";")

    def _declarations(self, node: Node) -> Iterator[Call]:
        kind = text_of(child(node, "type"))
        for each in node.children_by_field_name("declarator"):
            own = self._types[_name(each)] = kind + text_of(each.child_by_field_name("dimensions"))
            if (value := each.child_by_field_name("value")) is None:
                self._undeclared[_name(each)] = own
            elif assertion := _assertion_in(value):
                yield from self._asserted(assertion)
            else:
                yield call_of(value, f"{own} {_name(each)} = ", ";")

    def _is_own(self, argument: Node) -> bool:
        kind = self._types.get(text_of(argument), text_of(argument.child_by_field_name("type")))
        return argument.type != "array_creation_expression" and bool(_OWN_TYPE.fullmatch(kind))

    def _asserted(self, assertion: Node) -> Iterator[Call]:
        """Under test is the last argument that calls the hand-in, or else is no plain value."""
        arguments = [each for each in child(assertion, "arguments").named_children if _asks(each)]
        compares = _name(assertion).endswith("Equals")
        if _name(assertion).startswith("assertThat"):
            chain, arguments = assertion.parent or assertion, arguments[:1]
            if compares := _name(chain).endswith("EqualTo"):
                arguments[:0] = filter(_asks, child(chain, "arguments").named_children)
        calls = [e for e in arguments if "(" in text_of(e) and not _MAKES.match(text_of(e))]
        if compares and arguments[1:] and any(map(self._is_own, arguments)):
            # Only its own equals can tell what an object of the hand-in's is worth.
            one, other = (call_of(each, "", "") for each in arguments[-2:])
            if self._has_one_text:  # On other values than the test's, that tells more.
                yield Call(f"{other.form}.toString()", other.values)
            yield Call(f"{one.form}.equals({other.form})", one.values + other.values)
            return
        for node in (calls or arguments)[-1:]:
            if node.type == "method_reference":
                yield Call(text_of(node).replace("::", ".") + "();")
            elif node.type != "lambda_expression":
                yield call_of(node, "", "")
            elif (body := child(node, "body")).type == "block":
                yield from self._statement(body)
            else:
                yield call_of(body, "", ";")


def _needed(calls: list[Call]) -> Calls:
    """Without variables that nothing uses. A plain value's form names its first use."""
    kept: list[Call] = []
    for call in reversed(calls):
        name = declared_by(call.form)
        users = [each for each in kept if name and re.search(rf"\b{name}\b", each.form)]
        if users or not name:
            note = NOTE + users[0].form if users and call.values else ""
            kept.insert(0, Call(call.form + note, call.values))
    return tuple(kept) if len(kept) <= _MAX_CALLS else ()


def _parameters(method: Node, row: int) -> Iterator[Call]:
    if not (parameters := child(method, "parameters").named_children):
        return
    sources = [each for each in method.children[0].children if _ROWS.match(text_of(each))]
    parts = descendants(child(sources[0], "arguments")) if len(sources) == 1 else ()
    rows = [found[0] for part in parts if _is_row(part) and (found := value_of(part))]
    if not 0 < row <= len(rows):
        raise UnreadableError
    is_table = "CsvSource" in text_of(sources[0])
    cells = (
        [cell.strip() for cell in str(rows[row - 1]).split(",")] if is_table else [rows[row - 1]]
    )
    for parameter, cell in zip(parameters, cells, strict=False):
        kind = text_of(parameter.child_by_field_name("type"))
        if is_table and kind in ("String", "char"):
            cell = cell.strip("'")
        elif is_table:
            try:
                cell = json.loads(cell)
            except ValueError:
                raise UnreadableError from None
        hole = {"char": "{:c}", "long": "{:L}"}.get(kind, "{:}")
        yield Call(f"{kind} {_name(parameter)} = {hole};", (cell,))


def _is_row(node: Node) -> bool:
    holders = ("element_value_array_initializer", "element_value_pair", "annotation_argument_list")
    return node.parent is not None and node.parent.type in holders


def _assertion_in(node: Node | None) -> Node | None:
    """The head of a chain such as `assertThat(…).isEqualTo(…)`."""
    while node and node.type == "method_invocation":
        if _ASSERTION.fullmatch(_name(node)):
            return node
        node = node.child_by_field_name("object")
    return None


def _asks(argument: Node) -> bool:
    """Whether it may call the hand-in, or read what that has changed."""
    parts = descendants(argument, but=("class_literal",))
    names = (text_of(e) for e in parts if e.type == "identifier" and field_of(e) != "name")
    is_message = text_of(argument).lstrip("()-> ").startswith('"')
    made = _MADE.findall(text_of(argument))
    is_run = argument.type == "lambda_expression" or any(map(_OWN_TYPE.fullmatch, made))
    return not is_message and (is_run or not all(map(_PLAIN.fullmatch, names)))


def _classes_around(node: Node) -> Iterator[Node]:
    """The outermost first."""
    if parent := node.parent:
        yield from _classes_around(parent)
        yield from [parent] * (parent.type == "class_declaration")


def _name(node: Node) -> str:
    return text_of(node.child_by_field_name("name"))
