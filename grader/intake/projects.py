"""Recognises one student's project, and what in a folder could be a hand-in at all."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import islice

from grader.decoding import decode
from grader.intake import clutter
from grader.intake.archives import is_packed, read_file
from grader.intake.limits import MAX_DEPTH, MAX_SOURCE_BYTES, Refusal
from grader.intake.names import archive_name, stem_of
from grader.intake.wanted import Wanted
from grader.languages.registry import LANGUAGES
from grader.model.tree import Kind, Node

_BUILD_FILES = {name for language in LANGUAGES.values() for name in language.build_files}
_PROJECT_FOLDERS = frozenset({"lib", "libs", "test", "tests", "old", "backup", *LANGUAGES})


def possible_hand_ins(nodes: Sequence[Node], wanted: Wanted) -> list[Node]:
    return [
        node
        for node in nodes
        if not clutter.is_housekeeping(node, tables_are_work=not wanted.requests)
        and not _is_tooling(node, wanted)
    ]


def _is_tooling(node: Node, wanted: Wanted) -> bool:
    """The TA's virtual environment, or the reports of an earlier run."""
    if not node.is_folder or node.name.lower() not in ("venv", "env", "reports"):
        return False
    names = {child.name for child in children_if_readable(node)}
    return bool(names & {"pyvenv.cfg", "results.json"}) and not holds_work(node, wanted)


def is_document(node: Node, wanted: Wanted) -> bool:
    return node.kind is Kind.FILE and not wanted.source_name(node.name) and not is_archive(node)


def is_archive(node: Node) -> bool:
    if node.kind is not Kind.FILE:
        return False
    return archive_name(node.name) is not None or ("." not in node.name and is_packed(node))


def is_project(folder: Node, wanted: Wanted) -> bool:
    """It has work where a project does, and none where only a student's could be."""
    nodes = folder.children()
    main = [node for node in nodes if _is_main_part(node, wanted)]
    others = (n for n in possible_hand_ins(nodes, wanted) if n not in main and not _is_side_part(n))
    return bool(main) and not any(holds_work(node, wanted) for node in others)


def _is_main_part(node: Node, wanted: Wanted) -> bool:
    if not node.is_folder:
        is_task = is_archive(node) and wanted.is_task_folder(stem_of(node.name))
        return is_task or wanted.has_name(node.name) or node.name in _BUILD_FILES
    packages = (path.split("/") for each in wanted.requests.values() for path in each.packages)
    # A package's first folder alone could be a student's.
    inner = [path[1:2] for path in packages if path[0] == node.name]
    names = [[child.name] for child in children_if_readable(node)] if inner else []
    is_package = any(not second or second in names for second in inner)
    return is_package or node.name == "src" or wanted.is_task_folder(node.name)


def _is_side_part(node: Node) -> bool:
    if not node.is_folder:
        return node.name.endswith(".jar")
    return node.name in _PROJECT_FOLDERS or (
        node.name.islower() and clutter.is_seldom_work(node.name)
    )


def holds_work(node: Node, wanted: Wanted, depth: int = 0) -> bool:
    """Whether it has something that a task asks for. An archive is taken to, unread."""
    if clutter.is_never_work(node.name) or depth > MAX_DEPTH:
        return False
    if node.is_folder:
        return any(holds_work(child, wanted, depth + 1) for child in children_if_readable(node))
    if wanted.has_name(node.name):
        return True
    if archive := archive_name(node.name):
        return archive.suffix != ".jar" or depth == 0
    if depth == 0 and is_archive(node):
        return True
    if node.kind is Kind.FILE and depth <= 1 and wanted.source_name(node.name):
        with suppress(Refusal):
            text = decode(read_file(node, node.name, MAX_SOURCE_BYTES)).text
            return wanted.suffix_of(text) is not None
    return False


def are_rivals(nodes: Sequence[Node], wanted: Wanted) -> bool:
    """Whether two of them hold work for the same task, as those of two students would."""
    alone = (wanted.only([task]) for task in wanted.requests)
    return any(any(islice((n for n in nodes if holds_work(n, task)), 1, 2)) for task in alone)


def children_if_readable(folder: Node) -> Sequence[Node]:
    """For a first look. The cause comes up again when the hand-in is read."""
    try:
        return folder.children()
    except Refusal:
        return ()
