"""Leaves out of Java sources what a task does not need: test code, annotations, and imports
that an IDE has added. At home they compile, against libraries and files that grading has not."""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Sequence

from tree_sitter import Node

from grader.languages.base import CompileError
from grader.languages.java.outline import outline
from grader.languages.java.syntax import MAX_CHARACTERS, parse
from grader.languages.java.tracing_names import text_of
from grader.languages.outline import blank
from grader.model.hand_in import SourceFile

_TEST_ANNOTATION = re.compile(r"@[\w.]*?(?:Test|Before\w*|After\w*)\b")
_STANDARD_ANNOTATIONS = ("@Override", "@FunctionalInterface", "@SuppressWarnings", "@Deprecated")
_LONGEST_CHAIN = 8
"""Of methods that call each other, starting from test code."""


def without_extras(
    files: Sequence[SourceFile], errors: Sequence[CompileError], keep: Collection[str]
) -> list[SourceFile]:
    """`keep` names the classes and methods that the task uses. Every line keeps its number, and a
    file with a syntax error stays as it is."""
    if sum(len(file.text) for file in files) > MAX_CHARACTERS:
        return list(files)
    texts = [file.text for file in files]
    for _ in range(_LONGEST_CHAIN):
        everywhere = Counter(name for text in texts for name in _names(text))
        before, texts = texts, []
        for file, text in zip(files, before, strict=True):
            failing = {e.location.line for e in errors if e.location.path == file.path}
            texts.append(_blanked(text, _extras(text, everywhere, failing, keep)))
        if texts == before:
            break
    return [SourceFile(file.path, text) for file, text in zip(files, texts, strict=True)]


def _extras(
    text: str, everywhere: Counter[str], failing: set[int], keep: Collection[str]
) -> Iterator[Node]:
    """The nodes to leave out, in reading order."""
    tree, here = parse(text), Counter(_names(text))
    pending = [(tree.root_node, 0)] if tree and not tree.root_node.has_error else []
    while pending:
        node, depth = pending.pop()
        if node.type == "import_declaration":
            *package, name = re.findall(r"[\w$*]+", text_of(node))[1:]
            is_foreign = node.start_point.row + 1 in failing and package[:1] != ["java"]
            is_extra = is_foreign if name == "*" else here[name] == 1
        elif node.type in ("annotation", "marker_annotation"):
            is_extra = not text_of(node).startswith(_STANDARD_ANNOTATIONS)
        else:
            # Members of members are not worth the time that counting their names would take.
            is_extra = depth <= 5 and _is_unused(node, everywhere, keep)
        if is_extra:
            yield node
        else:
            pending += ((child, depth + 1) for child in reversed(node.named_children))


def _is_unused(node: Node, everywhere: Counter[str], keep: Collection[str]) -> bool:
    is_method = node.type == "method_declaration"
    if not (is_method or node.type == "class_declaration"):
        return False
    name = text_of(node.child_by_field_name("name"))
    head = text_of(node.children[0])
    if name in keep or (is_method and "@Override" in head):
        return False
    if is_method and (name == "main" or _TEST_ANNOTATION.search(head)):
        return True
    # Any other method may be called without being named, as toString is.
    if is_method and not (name.startswith("test") or re.search(r"\b(static|private)\b", head)):
        return False
    return _names(text_of(node)).count(name) == everywhere[name]


def _blanked(text: str, nodes: Iterator[Node]) -> str:
    data, pieces, done = text.encode("utf-8", "replace"), [], 0
    for node in nodes:
        pieces += [data[done : node.start_byte].decode(), blank(text_of(node))]
        done = node.end_byte
    return "".join(pieces) + data[done:].decode()


def _names(text: str) -> list[str]:
    return re.findall(r"[\w$]+", outline(text).code)
