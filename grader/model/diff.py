"""A source's lines, and the difference between two sets of sources."""

from collections.abc import Iterable, Iterator

from grader.model.hand_in import SourceFile
from grader.model.matching_lines import LineMatcher


def unified_diff(old: Iterable[SourceFile], new: Iterable[SourceFile]) -> str:
    before, after = ({file.path: file.text for file in files} for files in (old, new))
    return "".join(
        f"{line}\n"
        for path in sorted(before | after)
        if before.get(path) != after.get(path)
        for line in _file_diff(
            lines_of(before.get(path, "")),
            lines_of(after.get(path, "")),
            f"a/{path}" if path in before else "/dev/null",
            f"b/{path}" if path in after else "/dev/null",
        )
    )


def _file_diff(old: list[str], new: list[str], old_name: str, new_name: str) -> Iterator[str]:
    for number, hunk in enumerate(LineMatcher(old, new).get_grouped_opcodes()):
        if number == 0:
            yield from (f"--- {old_name}", f"+++ {new_name}")
        yield f"@@ -{_range(hunk[0][1], hunk[-1][2])} +{_range(hunk[0][3], hunk[-1][4])} @@"
        for tag, start, end, new_start, new_end in hunk:
            yield from (f"{' ' if tag == 'equal' else '-'}{line}" for line in old[start:end])
            yield from (f"+{line}" for line in new[new_start:new_end] if tag != "equal")


def _range(start: int, end: int) -> str:
    return str(end) if end - start == 1 else f"{start + (end > start)},{end - start}"


def lines_of(text: str) -> list[str]:
    """As a compiler counts them: splitlines() would also break at a form feed."""
    return text.removesuffix("\n").split("\n") if text else []
