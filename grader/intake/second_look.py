"""Finds a student's work where its name does not show it: among clutter, or in other files."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from grader.decoding import decode
from grader.intake import clutter, limits
from grader.intake.archives import read_file
from grader.intake.limits import Refusal
from grader.intake.names import Name, source_name
from grader.intake.projects import children_if_readable
from grader.intake.repairs import Upload
from grader.intake.wanted import Wanted
from grader.model.tree import Node

_NOTEBOOK = ".ipynb"
_OTHER_WORK = (
    *(".pdf", ".doc", ".docx", ".odt", ".rtf", ".pages", ".png", ".jpg", ".jpeg", ".heic"),
    *(".class", ".pyc", ".lnk", ".url", ".kt", ".scala", ".c", ".cpp", ".cs", ".js"),
)
_MARKUP = (".md", ".html", ".htm", ".tex", ".xml", ".json")


def needed_folders(folders: Sequence[Node], uploads: Sequence[Upload]) -> set[Node]:
    """Those that are imported as a package, or hold a source that is used and is nowhere else."""
    imported = {name for upload in uploads for name in upload.outline.imported}
    lacking = {name for upload in uploads for name in upload.outline.mentions}
    lacking -= {name for upload in uploads for name in upload.provides}
    return {
        folder
        for folder in folders
        if (folder.name in imported and any(source_name(n.name) for n in folder.children()))
        or not lacking.isdisjoint(_names_of_sources(folder))
    }


def _names_of_sources(folder: Node, depth: int = 0) -> Iterator[str]:
    nodes = children_if_readable(folder) if depth <= limits.MAX_DEPTH else ()
    # An environment may hold a whole standard library.
    if any(clutter.marks_environment(node.name) for node in nodes):
        return
    for node in nodes:
        if node.is_folder and not clutter.is_never_work(node.name):
            yield from _names_of_sources(node, depth + 1)
        elif name := source_name(node.name):
            yield folder.name if name.stem.startswith("__") else name.stem


def as_source(node: Node, folder: str, wanted: Wanted) -> Upload | None:
    """A file of another name that holds a solution."""
    if node.name.lower().endswith((_NOTEBOOK, *_OTHER_WORK, *_MARKUP)):
        return None
    with suppress(Refusal):
        data = read_file(node, node.name, limits.MAX_SOURCE_BYTES // 10)
        content = decode(data)
        for request, file in wanted.readings(content.text):
            if request.is_evident(file):
                name = wanted.spelled(Name(node.name.partition(".")[0], file.path))
                return Upload(folder, node.name, name, node.upload, content)
    return None


def may_be_work(path: str, has_solution: bool) -> bool:
    """Whether a file that is no source should be named as left out."""
    return path.lower().endswith(_NOTEBOOK if has_solution else (_NOTEBOOK, *_OTHER_WORK))
