"""Tells uploads apart that have no sources to take a digest of, such as refused ones."""

import hashlib
from collections import deque
from contextlib import suppress

from grader.intake import clutter, limits
from grader.intake.archives import read_file
from grader.intake.limits import Refusal
from grader.model.tree import Kind, Node

_MAX_BYTES = 32 * limits.MB


def fingerprint(root: Node) -> str:
    """A digest of the files' bytes, with nothing unpacked. Past the limits, names have to do."""
    parts, waiting, room = [], deque([root]), _MAX_BYTES
    for _ in range(limits.MAX_ENTRIES):
        if not waiting:
            break
        node = waiting.popleft()
        content = node.name.encode("utf-8", "surrogatepass")
        with suppress(Refusal):
            if node.is_folder:
                waiting += (each for each in node.children() if not _is_clutter(each))
                continue
            if node.kind is Kind.FILE and room > 0:
                allowed, room = room, 0  # A failed read may have used all of it.
                content = read_file(node, node.name, allowed)
                room = allowed - len(content)
        parts.append(hashlib.sha256(content).digest())
    return hashlib.sha256(b"".join([b"files", *sorted(parts)])).hexdigest()


def _is_clutter(node: Node) -> bool:
    return node.name.startswith(".") or clutter.is_never_work(node.name)
