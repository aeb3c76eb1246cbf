"""A source's lines, and the difference between two sets of sources."""

import difflib
from collections.abc import Iterable

from grader.model.hand_in import SourceFile


def unified_diff(old: Iterable[SourceFile], new: Iterable[SourceFile]) -> str:
    before, after = ({file.path: file.text for file in files} for files in (old, new))
    return "".join(
        f"{line}\n"
        for path in sorted(before | after)
        if before.get(path) != after.get(path)
        for line in difflib.unified_diff(
            lines_of(before.get(path, "")),
            lines_of(after.get(path, "")),
            f"a/{path}" if path in before else "/dev/null",
            f"b/{path}" if path in after else "/dev/null",
            lineterm="",
        )
    )


def lines_of(text: str) -> list[str]:
    """As a compiler counts them: splitlines() would also break at a form feed."""
    return text.removesuffix("\n").split("\n") if text else []
