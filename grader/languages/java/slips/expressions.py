"""Edits of one expression. A weight of 1 is as likely as turning + into -."""

import re
from collections.abc import Iterator, Sequence
from itertools import combinations

from tree_sitter import Node

from grader.languages.editing import Edit, Phrase, TextChange, replacement
from grader.languages.java.slips.tree import (
    AND,
    ATOM,
    COMPARISON,
    NUMBERS,
    OR,
    PREFIX,
    PRIMITIVES,
    PRODUCT,
    SUM,
    WHOLE,
    Tree,
    field_of,
)
from grader.languages.java.tracing_names import descendants

New = tuple[float, str, int]
"""A weight, a text and its tightness."""
_SIGNS = {"< <= > >= == !=": 0.35, "+ - * / %": 0.4, "= += -= *=": 0.3}
_MISTAKEN = (
    *("min max", "floor ceil round", "toUpperCase toLowerCase", "indexOf lastIndexOf"),
    *("startsWith endsWith contains", "equals equalsIgnoreCase", "containsKey containsValue"),
    *("addFirst addLast", "removeFirst removeLast getFirst getLast", "peek pop poll", "push add"),
    *("put putIfAbsent", "keySet values", "isLetter isDigit isLetterOrDigit", "add set"),
    *("isUpperCase isLowerCase", "replace replaceAll replaceFirst", "get remove"),
    *("print println", "next nextLine", "nextInt nextDouble nextLong", "hasNext hasNextLine"),
)
_FORMS = {
    "String": {"{}.toLowerCase()": 0.3, "{}.toUpperCase()": 0.2, "{}.trim()": 0.25},
    "char": {"Character.toLowerCase({})": 0.2, "Character.toUpperCase({})": 0.2},
    "int": {"Math.abs({})": 0.12},
    "double": {"Math.abs({})": 0.15, "Math.round({})": 0.15},
}
_FIRST_VALUES = {
    "0": 0.6,
    "1": 0.6,
    "-1": 0.4,
    "Integer.MIN_VALUE": 0.35,
    "Integer.MAX_VALUE": 0.35,
}
_IN_TEXTS = (
    *((r'(?<=[^ "])(?="$)', " "), (r'(?<=^")(?=\w)', " "), (r' (?="$)|(?<=^") ', "")),
    *((r"(?<=%)(\.\d)?f", f".{digits}f") for digits in (1, 2, 3)),
    (r'(?<=%\.\df)(?="$)|(?<=%[ds])(?="$)', "%n"),
)
"""Of a format, or the blanks at the ends of a text."""
_CONDITIONS_TRIED = 6


class ExpressionEdits:
    def __init__(self, tree: Tree, node: Node, phrases: Sequence[Phrase]) -> None:
        self._tree, self._node, self._phrases = tree, node, phrases
        self._role, self._kind = tree.role(node), tree.type_of(node)
        self._parts = [each for each in node.named_children if not each.is_extra]

    def __iter__(self) -> Iterator[Edit]:
        tree, node = self._tree, self._node
        yield from self._of_signs()
        yield from self._of_names()
        for pattern, new in _IN_TEXTS if node.type == "string_literal" else ():
            for found in re.finditer(pattern, tree.code(node)):
                start, end = (node.start_byte + at for at in found.span())
                yield replacement(0.4, start, end, new)
        if self._role:
            for find in (
                self._its_parts,
                self._wrapped,
                self._others,
                self._conditions,
                self._sums,
            ):
                for weight, text, holds in find():
                    new = f"({text})" if holds < tree.needs(node) else text
                    yield replacement(weight, *node.byte_range, new)

    def _of_signs(self) -> Iterator[Edit]:
        tree, node, parts = self._tree, self._node, self._parts
        if node.type == "argument_list":
            pairs = combinations(parts[:4], 2)
            yield from (self._exchanged(0.7, *p) for p in pairs if len({*map(tree.type_of, p)}) < 2)
        if node.type == "ternary_expression":
            yield self._exchanged(0.7, *parts[1:])
        if node.type not in ("binary_expression", "assignment_expression"):
            return
        sign, kinds = node.children[1], {tree.type_of(each) for each in parts}
        for family, weight in _SIGNS.items() if kinds <= {"", "char", *NUMBERS} else ():
            if sign.type in family.split():
                yield from (replacement(weight, *sign.byte_range, new) for new in family.split())
        if sign.type in ("-", "/", "%", "=") or (sign.type == "+" and "String" in kinds):
            yield self._exchanged(0.3 if sign.type == "=" else 0.7, *parts)
        elif sign.type in ("&&", "||") and re.search(r"[\[.]", tree.code(parts[0])):
            yield self._exchanged(0.6, *parts)
        elif sign.type in ("==", "!=") and kinds.isdisjoint({"null", *PRIMITIVES}):
            call = f"{tree.code(parts[0], ATOM)}.equals({tree.code(parts[1])})"
            yield replacement(3, *node.byte_range, "!" * (sign.type == "!=") + call)

    def _of_names(self) -> Iterator[Edit]:
        tree, node = self._tree, self._node
        name, parent, field = tree.code(node), node.parent, field_of(node)
        if node.type != "identifier" or parent is None:
            return
        others: dict[str, float] = {}
        if field == "field":
            fields = tree.fields.get(tree.type_of(parent.children[0]), {})
            others = {other: 0.8 for other, kind in fields.items() if kind == fields.get(name)}
        elif field == "name" and parent.type == "method_invocation":
            families = (each.split() for each in _MISTAKEN)
            others = {other: 0.7 for each in families if name in each for other in each}
            heads = {
                n: (tree.part(m, "type"), tree.part(m, "parameters").count(","))
                for n, m in tree.methods.items()
            }
            others |= {other: 0.5 for other, head in heads.items() if head == heads.get(name)}
        elif field != "name" and self._kind:
            alike = (other for other, kind in tree.variables_at(node).items() if kind == self._kind)
            others = {other: 1.5 if tree.uses[other] < 3 else 0.5 for other in alike}
            if name in tree.locals_at(node) and name in tree.fields.get(tree.class_of(node), ()):
                others[f"this.{name}"] = 4 if field == "left" and not self._role else 0.4
        yield from (
            replacement(weight, *node.byte_range, other) for other, weight in others.items()
        )

    def _exchanged(self, weight: float, one: Node, other: Node) -> Edit:
        tree, pairs = self._tree, ((one, other), (other, one))
        changes = (TextChange(*a.byte_range, tree.code(b, tree.needs(a))) for a, b in pairs)
        return Edit(weight, tuple(changes))

    def _its_parts(self) -> Iterator[New]:
        """One of its own parts in its place."""
        tree, node = self._tree, self._node
        given = node.children[-1].named_children if node.type == "method_invocation" else []
        for part in (*self._parts, *given):
            if tree.role(part) and tree.type_of(part) == self._kind and "literal" not in part.type:
                yield 0.5, tree.code(part), tree.tightness(part)
        if node.type == "update_expression":
            name, sign = tree.code(self._parts[0]), "++" if "++" in tree.code(node) else "--"
            yield 1.5, f"{name} {sign[0]} 1", SUM
            yield 1.5, sign + name if tree.code(node).endswith(sign) else name + sign, ATOM
        elif (
            given
            and tree.part(node, "name") == "equals"
            and tree.type_of(self._parts[0]).endswith("[]")
        ):
            yield (
                4,
                tree.qualified(
                    f"Arrays.equals({tree.code(self._parts[0])}, {tree.code(given[0])})"
                ),
                ATOM,
            )
        elif given and tree.part(node, "name") == "get" and "Map" in tree.type_of(self._parts[0]):
            yield 1, f"{tree.code(self._parts[0])}.getOrDefault({tree.code(given[0])}, 0)", ATOM

    def _wrapped(self) -> Iterator[New]:
        tree, node, kind = self._tree, self._node, self._kind
        is_whole = self._role != "part" or field_of(node) != "object"
        if "literal" in node.type:
            return
        forms = dict(_FORMS.get(kind, {}))
        forms = {form: w * (2 if self._is_used(form) else 0.5) for form, w in forms.items()}
        is_shared = node.type in ("identifier", "field_access")
        if is_shared and kind.endswith("[]") and self._role in ("value", "returned"):
            forms["{}.clone()"] = 1.5
        elif (
            is_shared
            and re.match(r"(Array)?List<", kind)
            and self._role in ("value", "returned", "iterable")
        ):
            forms[tree.qualified("new ArrayList<>({})")] = 1.5
        elif kind == "int" and tree.part(node.parent and node.parent.parent, "name") == "remove":
            forms["Integer.valueOf({})"] = 2
        links = (name for name, of in tree.fields.get(kind, {}).items() if of == kind)
        is_made = node.type == "object_creation_expression"
        forms |= {f"{{}}.{name}": 0.7 if is_whole else 0.4 for name in links if not is_made}
        if kind == "int" and node.type == "identifier":
            rows = (n for n, of in tree.variables_at(node).items() if of[:-2] in NUMBERS)
            forms |= {f"{name}[{{}}]": 0.1 if field_of(node) == "index" else 0.7 for name in rows}
        for form, weight in forms.items():
            yield weight, form.format(tree.code(node, ATOM * (form[0] == "{"))), ATOM

    def _is_used(self, form: str) -> bool:
        """Whether the model, or the student elsewhere, calls that form's method."""
        name = re.findall(r"\w+", form)[-1]
        return any(name in phrase.text for phrase in self._phrases)

    def _others(self) -> Iterator[New]:
        """A variable or a constant in its place."""
        tree, node, wanted = self._tree, self._node, self._tree.wanted(self._node)
        is_constant = "literal" in node.type or node.type in ("true", "false")
        if not (is_constant or self._role == "returned" or node.type in ("field_access", "this")):
            return
        weight = 0.12 if self._role == "part" and is_constant else 0.45
        for name, kind in tree.variables_at(node).items():
            if kind == wanted and node.type != "identifier":
                yield weight, name, ATOM
            elif kind == f"{wanted}[]" and self._role == "value":
                yield 0.7, f"{name}[0]", ATOM
            for member, of in tree.fields.get(kind, {}).items():
                yield from [(weight, f"{name}.{member}", ATOM)] * (of == wanted)
        if is_constant and wanted in NUMBERS and self._role != "part":
            yield from ((weight, text, ATOM) for text, weight in _FIRST_VALUES.items())

    def _conditions(self) -> Iterator[New]:
        tree, node = self._tree, self._node
        if self._kind != "boolean" or self._role == "part" or node.type in ("true", "false"):
            return
        either, both = tree.code(node, OR), tree.code(node, AND)
        yield from [(0.5, f"!{both}", PREFIX)] * (tree.tightness(node) == ATOM)
        for each in descendants(node):
            text, kind = tree.code(each), tree.type_of(each)
            if field_of(each) == "object" and kind in tree.fields:
                yield from (
                    (0.7, f"{text} != null && {both}", AND),
                    (0.5, f"{text} == null || {either}", OR),
                )
            elif field_of(each) == "object" and kind[:1].isupper() and not kind.endswith("]"):
                yield from (
                    (0.4, f"!{text}.isEmpty() && {both}", AND),
                    (0.4, f"{text}.isEmpty() || {either}", OR),
                )
                yield 0.25, f"{text} == null || {either}", OR
            elif kind == "String" and tree.code(each.next_named_sibling) == "null" and each.parent:
                is_empty = "!" * (tree.part(each.parent, "operator") == "!=") + f"{text}.isEmpty()"
                yield (
                    0.8,
                    tree.code(node).replace(tree.code(each.parent), is_empty),
                    tree.tightness(node),
                )
            elif each.type == "array_access":
                at, array = tree.part(each, "index"), tree.part(each, "array")
                yield from (
                    (0.35, f"{at} < {array}.length && {both}", AND),
                    (0.2, f"{at} >= 0 && {both}", AND),
                )
        conditions = [p for p in self._phrases if p.role == "condition" and p.text not in both]
        for phrase in conditions[:_CONDITIONS_TRIED]:
            if phrase.tightness >= COMPARISON:
                yield 0.3 * phrase.weight, f"{both} && {phrase.text}", AND
                yield 0.3 * phrase.weight, f"{either} || {phrase.text}", OR

    def _sums(self) -> Iterator[New]:
        tree, node, parts = self._tree, self._node, self._parts
        sign, code = tree.part(node, "operator"), tree.code(node)
        is_inner = node.parent and tree.tightness(node.parent) == SUM
        if (
            self._kind in WHOLE
            and "literal" not in node.type
            and not (is_inner or code.endswith(" 1"))
        ):
            is_limit = "length" in code or "size" in code
            yield 0.8 if is_limit else 0.35, f"{tree.code(node, SUM)} - 1", SUM
            yield 0.35, f"{tree.code(node, SUM)} + 1", SUM
            yield from [(0.25, f"{tree.code(node, PRODUCT)} / 2", PRODUCT)] * is_limit
        elif self._kind == "char" and "literal" not in node.type and node.parent:
            yield from [(0.6, f"{code} - '0'", SUM)] * (tree.type_of(node.parent) != "boolean")
        if node.type != "binary_expression":
            return
        if sign in ("/", "*") and self._kind in WHOLE:
            wider = "double" if sign == "/" else "long"
            yield 1.5 if wider in tree.text else 0.1, f"({wider}) {code}", PRODUCT
        # Brackets that are missing: a + b / 2, a / b * c, a || b && c.
        left, right = parts
        if right.type == "binary_expression" and tree.tightness(right) in (PRODUCT, AND):
            cut = right.children[0].end_byte - node.start_byte
            yield 0.8, f"({code[:cut]}){code[cut:]}", tree.tightness(right)
        if left.type == "binary_expression" and tree.tightness(left) in (SUM, PRODUCT, AND):
            cut = left.children[-1].start_byte - node.start_byte
            if tree.tightness(node) != COMPARISON and self._kind != "String":
                yield 0.6, f"{code[:cut]}({code[cut:]})", tree.tightness(left)
