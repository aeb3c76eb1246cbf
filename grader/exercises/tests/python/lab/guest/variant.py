"""One version of a program, which can be loaded afresh many times."""

from __future__ import annotations

import re
import sys
from functools import lru_cache

from grader.languages.python.guest import files
from grader.languages.python.guest.expected import Expected
from grader.languages.python.guest.modules import Modules

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import CodeType
    from typing import Any

_TOP_LEVEL = re.compile(r"^(?:@.*\n)*(?!(?:else|elif|except|finally)\b)[^\W\d]", re.MULTILINE)
_TRYING_OUT = re.compile(r"print\(|assert |if __name__")


class Variant:
    def __init__(
        self, sources: dict[str, str], entries: list[str], is_program: bool, in_detail: bool
    ) -> None:
        """Raises SyntaxError. `entries` are the files whose names the calls use."""
        self._entries, self._is_program = entries, is_program
        self._modules: Modules | None = None
        self._parts: list[CodeType] = []
        name, text = files.root + entries[0], sources[entries[0]]
        if in_detail or len(sources) > 1:
            self._modules = Modules(sources, entries[0], Expected(is_program=is_program))
        elif is_program:
            self._parts = [_compiled(text, name)]
        else:
            self._parts = _in_parts(text, name)

    def load(self) -> dict[str, Any]:
        if modules := self._modules:
            first, *others = modules.load_afresh(), *map(modules.module_at, self._entries[1:])
            return {name: v for module in (*others, first) for name, v in vars(module).items()}
        # A dataclass looks its module up by name.
        module = sys.modules["__main__" if self._is_program else "variant"] = type(sys)("variant")
        module.__name__ = "__main__" if self._is_program else "variant"
        for part in self._parts:
            try:
                exec(part, vars(module))
            except Exception:  # As in grading, test code that fails costs nothing.
                if self._is_program:
                    raise
        return vars(module)

    def close(self) -> None:
        if self._modules:
            self._modules.remove()


def _in_parts(text: str, name: str) -> list[CodeType]:
    """Compiling takes most of a variant's time, and variants differ in one definition only."""
    if "__future__" not in text:
        starts = [found.start() for found in _TOP_LEVEL.finditer(text)]
        parts = (text[start:end] for start, end in zip(starts, [*starts[1:], None], strict=False))
        try:
            return [_compiled(part, name) for part in parts if not _TRYING_OUT.match(part)]
        except SyntaxError:  # Perhaps of a cut through a string or a list.
            if len(starts) < 2:
                raise
    return [_compiled(text, name)]


@lru_cache(maxsize=1024)
def _compiled(text: str, name: str) -> CodeType:
    return compile(text, name, "exec", dont_inherit=True)
