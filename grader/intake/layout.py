"""Tells the hand-ins under a path apart: an LMS download, a class folder, or just one project."""

from collections.abc import Sequence
from contextlib import ExitStack, suppress

from grader.decoding import decode
from grader.intake import clutter
from grader.intake.archives import open_archive, read_file
from grader.intake.downloads import Download, Parcel, children_if_readable, split_download
from grader.intake.limits import MAX_DEPTH, MAX_SOURCE_BYTES, Refusal
from grader.intake.names import (
    archive_name,
    explorer_suffix,
    is_explorer_name,
    source_name,
    stem_of,
)
from grader.intake.tree import Kind, Node
from grader.model.hand_in import Lms

_BUILD_FILES = frozenset({"pom.xml", "build.gradle", "build.gradle.kts", ".classpath"})
_PROJECT_FOLDERS = frozenset(
    {"src", "lib", "libs", "test", "tests", "old", "backup", "java", "python"}
)
_WRAPPERS = 3


def find_parcels(root: Node, open_files: ExitStack) -> list[Parcel]:
    """A Refusal here concerns the whole path."""
    whole = [Parcel(label_of(root), root)]
    if root.is_folder:
        return _in_folder(root, open_files, unwrap=False) or (whole if _is_project(root) else [])
    if not _is_archive(root):
        return whole if source_name(root.name) else []
    content = open_archive(root, root.name, open_files)
    return _in_folder(content, open_files, unwrap=True) or (
        whole if _candidates(content.children()) else []
    )


def label_of(node: Node) -> str:
    if node.kind is Kind.ESCAPING:
        return node.name.replace("/", "_").strip("._") or "_"
    return node.name if node.is_folder else stem_of(node.name)


def count_downloaded(nodes: Sequence[Node]) -> int:
    """How many students' programs these are, if they are the entries of an LMS download."""
    if sum("_" in node.name or node.name.startswith("Team ") for node in nodes) < 2:
        return 0
    download = _as_download("", nodes)
    return sum(_holds_explorer(each.root) for each in download.parcels) if download else 0


def _as_download(folder_name: str, nodes: Sequence[Node]) -> Download | None:
    """`sheet_7_123_ada.py` and `sheet_7_456_bob.py` have Canvas's form, but are two students'."""
    download = split_download(folder_name, nodes)
    if download and all(each.origin and each.origin.lms is Lms.CANVAS for each in download.parcels):
        names = {each.name for each in download.parcels if not each.name.isdecimal()}
        if len(names) <= 1 and "anon" not in names:
            programs = (sum(map(_holds_explorer, p.root.children())) for p in download.parcels)
            return download if max(programs) <= 1 else None
    return download


def _in_folder(folder: Node, open_files: ExitStack, unwrap: bool) -> list[Parcel]:
    """The students' parcels, or none if the folder is not a class."""
    nodes = folder.children()
    by_name = {node.name: node for node in nodes}
    if "grade.toml" in by_name and (inner := by_name.get("submissions")) and inner.is_folder:
        return _in_folder(inner, open_files, unwrap=False)
    if download := _as_download(folder.name, nodes):
        return download.parcels + _plain(download.others)
    candidates = _candidates(nodes)
    if parcels := _wrapped_download(candidates, open_files):
        return parcels
    if _is_project(folder):
        return []
    if unwrap and len(candidates) == 1:
        # Zipping a folder puts the folder itself at the top. Below that, one child is a student.
        (only,) = candidates
        inner_parcels = _in_folder(only, open_files, unwrap=False) if only.is_folder else []
        return inner_parcels if _is_class(inner_parcels) else []
    parcels = _plain(nodes)
    return parcels if not unwrap or _is_class(parcels) else []


def _is_class(parcels: list[Parcel]) -> bool:
    """An archive with a single Explorer in it is one student's, whatever lies beside that."""
    holders = (each for each in parcels if each.origin or _holds_explorer(each.root))
    return next(holders, None) is not None and next(holders, None) is not None


def _wrapped_download(candidates: list[Node], open_files: ExitStack) -> list[Parcel]:
    """The download that is all a folder holds: ILIAS wraps its own, and TAs drop theirs there."""
    wrappers = [node for node in candidates if node.is_folder or _is_archive(node)]
    if len(wrappers) != 1 or any(source_name(node.name) for node in candidates):
        return []
    with suppress(Refusal):
        (node,) = wrappers
        folder = node if node.is_folder else open_archive(node, node.name, open_files)
        if download := _find_download(folder):
            return download.parcels + _plain(download.others)
    return []


def _find_download(folder: Node, depth: int = 0) -> Download | None:
    nodes = folder.children()
    if download := _as_download(folder.name, nodes):
        return download
    folders = [node for node in nodes if node.is_folder and not clutter.is_housekeeping(node)]
    if len(folders) == 1 and depth < _WRAPPERS:
        return _find_download(folders[0], depth + 1)
    return None


def _plain(nodes: Sequence[Node]) -> list[Parcel]:
    candidates = _candidates(nodes)
    with_work = {label_of(node).casefold() for node in candidates if not _is_document(node)}
    return [
        Parcel(label_of(node), node)
        for node in candidates
        if not (_is_document(node) and label_of(node).casefold() in with_work)
    ]


def _candidates(nodes: Sequence[Node]) -> list[Node]:
    return [node for node in nodes if not clutter.is_housekeeping(node) and not _is_tooling(node)]


def _is_tooling(node: Node) -> bool:
    """The TA's virtual environment, or the reports of an earlier run."""
    if not node.is_folder or node.name.lower() not in ("venv", "env", "reports"):
        return False
    names = {child.name for child in children_if_readable(node)}
    return bool(names & {"pyvenv.cfg", "results.json"}) and not _holds_explorer(node)


def _is_document(node: Node) -> bool:
    return node.kind is Kind.FILE and not source_name(node.name) and not _is_archive(node)


def _is_archive(node: Node) -> bool:
    return node.kind is Kind.FILE and archive_name(node.name) is not None


def _is_project(folder: Node) -> bool:
    """It has an Explorer where a project does, and none where only a student's could be."""
    nodes = folder.children()
    own = [node for node in nodes if _is_project_part(node)]
    if not any(node.name in _BUILD_FILES or _is_main_part(node) for node in own):
        return False
    return not any(_holds_explorer(node) for node in _candidates(nodes) if node not in own)


def _is_project_part(node: Node) -> bool:
    if not node.is_folder:
        return (
            is_explorer_name(node.name) or node.name in _BUILD_FILES or node.name.endswith(".jar")
        )
    if node.name == "de":
        return any(child.name == "uniwue" for child in children_if_readable(node))
    return node.name in _PROJECT_FOLDERS or (
        node.name.islower() and clutter.is_seldom_work(node.name)
    )


def _is_main_part(node: Node) -> bool:
    return node.name in ("src", "de") or is_explorer_name(node.name)


def _holds_explorer(node: Node, depth: int = 0) -> bool:
    """An archive is taken to hold one. Only a loose source is read to find out."""
    if clutter.is_never_work(node.name) or depth > MAX_DEPTH:
        return False
    if node.is_folder:
        return any(_holds_explorer(child, depth + 1) for child in children_if_readable(node))
    if is_explorer_name(node.name):
        return True
    if archive := archive_name(node.name):
        return archive.suffix != ".jar" or depth == 0
    if node.kind is Kind.FILE and depth <= 1 and source_name(node.name):
        with suppress(Refusal):
            text = decode(read_file(node, node.name, MAX_SOURCE_BYTES)).text
            return explorer_suffix(text) is not None
    return False
