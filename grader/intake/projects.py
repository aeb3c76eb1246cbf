"""Recognises one student's project, and what in a folder could be a hand-in at all."""

from collections.abc import Sequence
from contextlib import suppress

from grader.decoding import decode
from grader.intake import clutter
from grader.intake.archives import is_packed, read_file
from grader.intake.limits import MAX_DEPTH, MAX_SOURCE_BYTES, Refusal
from grader.intake.names import (
    LANGUAGES,
    archive_name,
    explorer_suffix,
    is_explorer_name,
    source_name,
)
from grader.languages.registry import SUFFIXES
from grader.model.tree import Kind, Node

_BUILD_FILES = {name for language in LANGUAGES.values() for name in language.build_files}
_PACKAGES = {path[0]: path[1] for each in LANGUAGES.values() if (path := each.package_folders)}
"""The two outermost folders of the Explorer's package. The first alone could be a student's."""
_PROJECT_FOLDERS = frozenset({"src", "lib", "libs", "test", "tests", "old", "backup", *SUFFIXES})


def possible_hand_ins(nodes: Sequence[Node]) -> list[Node]:
    return [node for node in nodes if not clutter.is_housekeeping(node) and not _is_tooling(node)]


def _is_tooling(node: Node) -> bool:
    """The TA's virtual environment, or the reports of an earlier run."""
    if not node.is_folder or node.name.lower() not in ("venv", "env", "reports"):
        return False
    names = {child.name for child in children_if_readable(node)}
    return bool(names & {"pyvenv.cfg", "results.json"}) and not holds_explorer(node)


def is_document(node: Node) -> bool:
    return node.kind is Kind.FILE and not source_name(node.name) and not is_archive(node)


def is_archive(node: Node) -> bool:
    if node.kind is not Kind.FILE:
        return False
    return archive_name(node.name) is not None or ("." not in node.name and is_packed(node))


def is_project(folder: Node) -> bool:
    """It has an Explorer where a project does, and none where only a student's could be."""
    nodes = folder.children()
    own = [node for node in nodes if _is_project_part(node)]
    if not any(node.name in _BUILD_FILES or _is_main_part(node) for node in own):
        return False
    return not any(holds_explorer(node) for node in possible_hand_ins(nodes) if node not in own)


def _is_project_part(node: Node) -> bool:
    if not node.is_folder:
        return (
            is_explorer_name(node.name) or node.name in _BUILD_FILES or node.name.endswith(".jar")
        )
    if node.name in _PACKAGES:
        return any(child.name == _PACKAGES[node.name] for child in children_if_readable(node))
    return node.name in _PROJECT_FOLDERS or (
        node.name.islower() and clutter.is_seldom_work(node.name)
    )


def _is_main_part(node: Node) -> bool:
    return node.name in ("src", *_PACKAGES) or is_explorer_name(node.name)


def holds_explorer(node: Node, depth: int = 0) -> bool:
    """An archive is taken to hold one. Only a loose source is read to find out."""
    if clutter.is_never_work(node.name) or depth > MAX_DEPTH:
        return False
    if node.is_folder:
        return any(holds_explorer(child, depth + 1) for child in children_if_readable(node))
    if is_explorer_name(node.name):
        return True
    if archive := archive_name(node.name):
        return archive.suffix != ".jar" or depth == 0
    if depth == 0 and is_archive(node):
        return True
    if node.kind is Kind.FILE and depth <= 1 and source_name(node.name):
        with suppress(Refusal):
            text = decode(read_file(node, node.name, MAX_SOURCE_BYTES)).text
            return explorer_suffix(text) is not None
    return False


def children_if_readable(folder: Node) -> Sequence[Node]:
    """For a first look. The cause comes up again when the hand-in is read."""
    try:
        return folder.children()
    except Refusal:
        return ()
