"""What tools leave in a project, and what a TA keeps beside the hand-ins."""

import re

from grader.model.tree import Kind, Node

_NEVER_WORK = frozenset(
    {".git", ".svn", ".hg", ".bzr", "__macosx", "__pycache__", "site-packages", "node_modules"}
)
_SELDOM_WORK = frozenset(
    {"out", "bin", "build", "target", "dist", "nbproject", "cvs", "venv", "env", "virtualenv"}
)
_ENVIRONMENT_MARKS = frozenset({"pyvenv.cfg", "conda-meta"})
_HOUSEKEEPING = re.compile(
    r"(readme|liesmich|licen[cs]e|changelog)(\.\w+)*|thumbs\.db|desktop\.ini|makefile|index\.html"
    r"|~\$.*|.*\.(toml|json|ya?ml|sqlite3?|log|lock|seed|sh|bat)",
    re.I,
)
_TABLES = (".csv", ".tsv", ".xls", ".xlsx", ".ods")


def is_never_work(name: str) -> bool:
    """Old versions, other people's code, and the shadow files of macOS and editors."""
    return name.lower() in _NEVER_WORK or name.startswith(("._", ".#"))


def is_seldom_work(name: str) -> bool:
    """A folder of this name is skipped unless the work, or code it imports, is in there."""
    return name.startswith(".") or name.lower() in _SELDOM_WORK or name.endswith(".egg-info")


def marks_environment(name: str) -> bool:
    return name in _ENVIRONMENT_MARKS


def is_housekeeping(node: Node, *, tables_are_work: bool = False) -> bool:
    """In a class folder, it is nobody's hand-in. Build folders are not: Bin is a first name."""
    if node.kind is Kind.ESCAPING:
        return False
    if node.name.startswith(".") or is_never_work(node.name):
        return True
    is_table = not tables_are_work and node.name.lower().endswith(_TABLES)
    return not node.is_folder and (is_table or _HOUSEKEEPING.fullmatch(node.name) is not None)
