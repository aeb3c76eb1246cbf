"""Makes a variant of a hand-in count its steps, so that Steps.java can stop an endless loop."""

from grader.languages.java.syntax import parse
from grader.languages.java.tracing_names import descendants
from grader.model.hand_in import SourceFile

_STEP = b"{ mazegrader.junit.open.Guard.step(); "
_WITH_A_BODY = (
    *("while_statement", "do_statement", "for_statement", "enhanced_for_statement"),
    "method_declaration",
)


def counting_steps(file: SourceFile) -> SourceFile:
    """Every line keeps its number. The tracer's own work does not count."""
    tree = None if file.path.startswith("gradertrace/") else parse(file.text)
    if tree is None or tree.root_node.has_error:
        return file
    heads = (node for node in descendants(tree.root_node) if node.type in _WITH_A_BODY)
    bodies = [body for node in heads if (body := node.child_by_field_name("body"))]
    insertions = [*((b.start_byte, _STEP) for b in bodies), *((b.end_byte, b"}") for b in bodies)]
    code = bytearray(file.text.encode("utf-8", "replace"))
    for at, text in sorted(insertions, reverse=True):
        code[at:at] = text
    return SourceFile(file.path, code.decode())
