"""Which variables a piece of Java reads and writes, and which methods it calls."""

from collections.abc import Collection, Iterator

from tree_sitter import Node

from grader.languages.tracing import SHARED, Target, Write

_ESCAPES = {"\\n": "\n", "\\r": "\r", "\\t": "\t", "\\0": "\0"}
_TAKES_ONE_OUT = ("pop", "poll", "remove")


def text_of(node: Node | None) -> str:
    return (node.text or b"").decode() if node else ""


def child(node: Node, name: str) -> Node:
    found = node.child_by_field_name(name)
    assert found
    return found


def descendants(node: Node, *, but: Collection[str] = ()) -> Iterator[Node]:
    pending = [node]
    while pending:
        yield (node := pending.pop())
        pending += reversed([each for each in node.named_children if each.type not in but])


def literal(node: Node) -> str:
    text = text_of(node)[1:-1]
    for escape, character in _ESCAPES.items():
        text = text.replace(escape, character)
    return text


class Names:
    def __init__(self, root: Node) -> None:
        declarators = (n for n in descendants(root) if n.type == "variable_declarator")
        self._variables = {text_of(child(node, "name")) for node in declarators}
        self.locals: set[str] = set()
        """Those that are in scope. The rewriter keeps them up to date."""

    def variable(self, node: Node) -> str:
        """Empty if it names none."""
        if node.type == "field_access":
            return SHARED + text_of(child(node, "field"))
        if node.type != "identifier":
            return ""
        return name if (name := text_of(node)) in self.locals else SHARED + name

    def reads(self, parts: Collection[Node]) -> frozenset[str]:
        return frozenset(self.variable(part) for part in parts if _is_read(part)) - {""}

    def written_by(self, node: Node) -> Iterator[Target]:
        """By an expression that stands as a statement, or as a variable's first value."""
        if node.type == "lambda_expression":
            return
        for part in descendants(node, but=("lambda_expression", "class_body", "switch_block")):
            if part.type == "update_expression":
                yield from self._targets(part.named_children[0])
            elif part.type == "assignment_expression":
                # Deeper in an expression it may be skipped, and leave a local without a value.
                is_sure = node.type == part.type and node in (part, part.parent)
                if is_sure or text_of(child(part, "left")) not in self.locals:
                    yield from self._targets(child(part, "left"))
        if node.type == "method_invocation" and (owner := node.child_by_field_name("object")):
            stands_alone = node.parent is not None and node.parent.type != "variable_declarator"
            arguments = child(node, "arguments").named_children
            if text_of(owner).endswith(("Arrays", "Collections")) and arguments:
                owner = arguments[0]
            if stands_alone or text_of(child(node, "name")).startswith(_TAKES_ONE_OUT):
                yield from self._targets(owner, in_part=True)

    def _targets(self, node: Node, *, in_part: bool = False) -> Iterator[Target]:
        if node.type == "array_access":
            yield from self._targets(child(node, "array"), in_part=True)
        elif node.type == "method_invocation" and (owner := node.child_by_field_name("object")):
            yield from self._targets(owner, in_part=True)
        elif node.type in ("identifier", "field_access"):
            code = text_of(node)
            # Before a dot there may also stand a class or a package.
            is_variable = not in_part or code.rpartition(".")[2] in self._variables | self.locals
            if is_variable and code.replace(".", "_").isidentifier():
                yield Write(self.variable(node), in_part), code
            if node.type == "field_access" and text_of(child(node, "object")) in self.locals:
                yield from self._targets(child(node, "object"), in_part=True)


def _is_read(node: Node) -> bool:
    parent = node.parent
    if parent is None or node in map(parent.child_by_field_name, ("name", "field")):
        return False
    is_assigned = parent.type == "assignment_expression" and node == child(parent, "left")
    return not is_assigned or text_of(child(parent, "operator")) != "="
