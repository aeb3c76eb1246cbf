"""Makes a variant of a hand-in count its steps, so that an endless loop can be stopped."""

from grader.languages.java.syntax import parse
from grader.languages.java.tracing_names import descendants
from grader.model.hand_in import SourceFile

_WITH_A_BODY = (
    *("while_statement", "do_statement", "for_statement", "enhanced_for_statement"),
    "method_declaration",
)


def counting_steps(file: SourceFile, step: str) -> SourceFile:
    """`step` begins each method and round of a loop, but for the tracer's. No line moves."""
    is_own = file.path.endswith(".java") and not file.path.startswith("gradertrace/")
    tree = parse(file.text) if is_own else None
    if tree is None or tree.root_node.has_error:
        return file
    heads = (node for node in descendants(tree.root_node) if node.type in _WITH_A_BODY)
    bodies = [body for node in heads if (body := node.child_by_field_name("body"))]
    insertions = [(body.start_byte, f"{{ {step} ".encode()) for body in bodies]
    insertions += [(body.end_byte, b"}") for body in bodies]
    code = bytearray(file.text.encode("utf-8", "replace"))
    for at, text in sorted(insertions, reverse=True):
        code[at:at] = text
    return SourceFile(file.path, code.decode())
