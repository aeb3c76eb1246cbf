"""A Java file's syntax tree, with the types that can be told without a compiler."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cached_property, lru_cache

from tree_sitter import Node

from grader.languages.editing import Expression, Function
from grader.languages.java.syntax import parse
from grader.languages.java.tracing_names import descendants

ASSIGNMENT, CHOICE, OR, AND, COMPARISON, SUM, PRODUCT, PREFIX, ATOM = range(9)
"""How tightly an expression holds together."""
WHOLE, NUMBERS = ("int", "long"), ("int", "long", "float", "double")
PRIMITIVES = (*NUMBERS, "char", "boolean", "byte", "short")
LOOPS = ("while_statement", "do_statement", "for_statement", "enhanced_for_statement")
METHODS = ("method_declaration", "constructor_declaration")
_SIGNS = {"||": OR, "&&": AND, "+": SUM, "-": SUM, "*": PRODUCT, "/": PRODUCT, "%": PRODUCT}
_TIGHTNESS = {"ternary": CHOICE, "instanceof": COMPARISON, "unary": PREFIX, "cast": PREFIX}
_TIGHTNESS |= {"assignment": ASSIGNMENT, "lambda": ASSIGNMENT}
_EXPRESSIONS = (
    *("_expression", "_literal", "true", "false", "this", "identifier"),
    *("field_access", "array_access", "method_invocation"),
)
_LITERALS = {"string_": "String", "character_": "char", "decimal_f": "double", "decimal_i": "int"}
_LITERALS |= {"true": "boolean", "false": "boolean", "instanceof": "boolean", "null_": "null"}
_RESULTS = {
    "int": "length|size|(last)?[iI]ndexOf|compare(To)?|parseInt|nextInt|floorMod",
    "char": "charAt",
    "double": "sqrt|pow|floor|ceil|parseDouble|nextDouble",
    "boolean": r"is[A-Z]\w*|has[A-Z]\w*|equals\w*|contains\w*|startsWith|endsWith|matches",
    "String": r"substring|trim|strip|toString|replace\w*|concat|repeat|format|join|next(Line)?",
    "String[]": "split",
    "char[]": "toCharArray",
}
_OF_ELEMENTS = re.compile(r"get\w*|peek\w*|poll\w*|pop|remove(First|Last)")
_AS_GIVEN = re.compile(r"abs|min|max|to(Upper|Lower)Case|clone|copyOf\w*")
_OF_UTIL = re.compile(
    r"(?<![\w.])(Arrays|ArrayList|HashMap|HashSet|(NoSuchElement|EmptyStack)Exception)\b"
)
_UNBOXED = {"Integer": "int", "Character": "char", "Double": "double", "Boolean": "boolean"}


class Tree:
    def __init__(self, text: str) -> None:
        self.text = text
        # With one byte for each character, the tree's offsets are those of the text.
        tree = parse(re.sub(r"[^\x00-\x7f]", "x", text))
        self.nodes = [*descendants(tree.root_node)] if tree and not tree.root_node.has_error else []
        self.on_line: dict[int, list[Node]] = defaultdict(list)
        for node in self.nodes:
            self.on_line[node.start_point.row + 1].append(node)
        self.uses = Counter(self.code(each) for each in self.nodes if each.type == "identifier")
        methods = (each for each in self.nodes if each.type == "method_declaration")
        self.methods = {self.part(each, "name"): each for each in methods}
        self.type_of = lru_cache(maxsize=None)(self._type_of)

    def code(self, node: Node | None, needs: int = ASSIGNMENT) -> str:
        text = self.text[node.start_byte : node.end_byte] if node else ""
        return f"({text})" if node and self.tightness(node) < needs else text

    def part(self, node: Node | None, name: str) -> str:
        return self.code(node and node.child_by_field_name(name))

    def qualified(self, code: str) -> str:
        """With the package before each class of java.util that the file has not imported."""

        def spelled(name: re.Match[str]) -> str:
            is_known = re.search(rf"\bjava\.util\.(\*|{name[0]});", self.text)
            return name[0] if is_known else f"java.util.{name[0]}"

        return _OF_UTIL.sub(spelled, code)

    def tightness(self, node: Node) -> int:
        if node.type == "binary_expression":
            return _SIGNS.get(self.part(node, "operator"), COMPARISON)
        return _TIGHTNESS.get(node.type.removesuffix("_expression"), ATOM)

    def needs(self, node: Node) -> int:
        """The tightness that its place asks for."""
        parent, role = node.parent, field_of(node)
        if parent and parent.type in ("binary_expression", "unary_expression", "cast_expression"):
            return self.tightness(parent) + (role == "right")
        return ATOM if role in ("object", "array") else ASSIGNMENT

    def role(self, node: Node) -> str:
        """As in `Expression`. Empty unless its value is used."""
        parent, field = node.parent, field_of(node)
        if not (parent and node.type.endswith(_EXPRESSIONS)) or "type_identifier" in node.type:
            return ""
        if field == "condition" and parent.type != "switch_expression":
            return "" if node.type == "parenthesized_expression" else "condition"
        is_target = field == "left" and parent.type == "assignment_expression"
        is_class = field == "object" and self.code(node)[0].isupper() and not self.type_of(node)
        is_alone = parent.type in ("expression_statement", "update_expression")
        if field in ("name", "field", "update", "init") or is_target or is_class or is_alone:
            return ""
        if parent.type == "parenthesized_expression" and field_of(parent) == "condition":
            return "condition"
        roles = {"return_statement": "returned", "enhanced_for_statement": "iterable"}
        roles |= dict.fromkeys(("variable_declarator", "assignment_expression"), "value")
        return roles.get(parent.type, "part")

    @cached_property
    def fields(self) -> dict[str, dict[str, str]]:
        """By class and name, their types."""
        bodies = (each for each in self.nodes if each.type == "class_body")
        return {self.part(b.parent, "name"): dict(self.declared(*b.named_children)) for b in bodies}

    def declared(self, *nodes: Node) -> Iterator[tuple[str, str]]:
        """The names and types of the variables that these declare themselves."""
        for node in nodes:
            kind = self.part(node, "type")
            if node.type in ("formal_parameter", "enhanced_for_statement"):
                yield self.part(node, "name"), kind + self.part(node, "dimensions")
            for each in node.children_by_field_name("declarator"):
                yield self.part(each, "name"), kind + self.part(each, "dimensions")

    def locals_at(self, node: Node) -> dict[str, str]:
        """Their types. The innermost come first."""
        found: dict[str, str] = {}
        for outer in around(node):
            if outer.type == "class_body":
                break
            listed = outer.child_by_field_name("parameters")
            before = [each for each in outer.named_children if each.end_byte <= node.start_byte]
            body = outer.child_by_field_name("body")
            own = [outer] if body and body.start_byte <= node.start_byte else []
            given = listed.named_children if listed else []
            found |= dict(self.declared(*before[::-1], *own, *given))
        return found

    def variables_at(self, node: Node) -> dict[str, str]:
        own = self.locals_at(node)
        return own | self.fields.get(self.class_of(node), {}) | own

    def class_of(self, node: Node) -> str:
        body = nearest(node, "class_body")
        return self.part(body and body.parent, "name")

    def wanted(self, node: Node) -> str:
        """The type that its place asks for, else its own."""
        parent = node.parent
        if parent and parent.type == "return_statement":
            return self.part(nearest(node, *METHODS), "type")
        if parent and parent.type == "variable_declarator":
            return self.part(parent.parent, "type") + self.part(parent, "dimensions")
        if parent and field_of(node) == "right" and self.type_of(node) == "null":
            return self.type_of(parent.children[0])
        return self.type_of(node)

    def functions(self) -> Iterator[Function]:
        for method in self.nodes:
            if method.type in METHODS and (body := method.child_by_field_name("body")):
                inside = [*descendants(body)]
                roles = ((node, self.role(node)) for node in inside)
                yield Function(
                    self.part(method, "name"),
                    *method.byte_range,
                    tuple(self.locals_at(body)),
                    tuple(dict(self.declared(*inside))),
                    tuple(self.fields.get(self.class_of(method), ())),
                    tuple(
                        Expression(*node.byte_range, role, self.tightness(node), self.needs(node))
                        for node, role in roles
                        if role
                    ),
                )

    def _type_of(self, node: Node) -> str:
        """Empty if it is not known."""
        parts = node.named_children
        match node.type:
            case "identifier":
                return self.variables_at(node).get(self.code(node), "")
            case "this":
                return self.class_of(node)
            case "field_access":
                owner, name = self.type_of(parts[0]), self.part(node, "field")
                return "int" if name == "length" else self.fields.get(owner, {}).get(name, "")
            case "array_access":
                return self.type_of(parts[0]).removesuffix("[]")
            case "method_invocation":
                return self._result_of(node)
            case "cast_expression" | "object_creation_expression":
                return self.part(node, "type")
            case "binary_expression":
                kinds = {self.type_of(each) for each in parts}
                widest = (each for each in ("String", "", *NUMBERS[::-1]) if each in kinds)
                return next(widest, "int") if self.tightness(node) >= SUM else "boolean"
            case "parenthesized_expression" | "unary_expression" | "update_expression":
                return self.type_of(parts[0])
            case "ternary_expression":
                return self.type_of(parts[1])
        return next((kind for start, kind in _LITERALS.items() if node.type.startswith(start)), "")

    def _result_of(self, call: Node) -> str:
        name, owner = self.part(call, "name"), call.child_by_field_name("object")
        kind = self.type_of(owner) if owner else ""
        if name in self.methods and (not owner or kind in self.fields):
            return self.part(self.methods[name], "type")
        if _AS_GIVEN.fullmatch(name):
            return kind or next(map(self.type_of, call.children[-1].named_children), "")
        if _OF_ELEMENTS.fullmatch(name) and (element := re.search(r"(\w+)>$", kind)):
            return _UNBOXED.get(element[1], element[1])
        return next((kind for kind, names in _RESULTS.items() if re.fullmatch(names, name)), "")


tree_of = lru_cache(maxsize=8)(Tree)


def field_of(node: Node) -> str:
    """Its name in the grammar, as a part of its parent."""
    parent = node.parent
    return (parent and parent.field_name_for_child(parent.children.index(node))) or ""


def around(node: Node) -> Iterator[Node]:
    while parent := node.parent:
        yield (node := parent)


def nearest(node: Node, *types: str) -> Node | None:
    return next((each for each in around(node) if each.type in types), None)
