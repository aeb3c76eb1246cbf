"""What an entry of `forbid` means in Python."""

import builtins
import sys
from pkgutil import resolve_name

from .meanings import TYPES, Library, Meaning, Method

_COMMON = """bisect collections collections.deque collections.Counter copy datetime decimal
fractions functools heapq itertools json math operator os os.path queue random re statistics string
sys textwrap time"""
"""Where the name of a function without its module is looked for."""


class Entry:
    """A built-in, a module, a dotted name, or the last part of one."""

    def __init__(self, text: str) -> None:
        self.text = text = text.removeprefix("builtins.")
        top, (self._owner, _, self._last) = text.partition(".")[0], text.rpartition(".")
        is_whole = hasattr(builtins, top) or top in sys.stdlib_module_names
        places = [top] if is_whole else _COMMON.split()
        spellings = [text] if is_whole else [f"{place}.{text}" for place in (*places, *TYPES)]
        self.is_known = any(_find(name) is not None for name in spellings)
        self._is_ending = not is_whole
        self.is_method = isinstance(_find(self._owner), type) or (
            self._is_ending and any(hasattr(kind, text) for kind in TYPES.values())
        )
        modules = {*places, text, self._owner} - {""}
        self.exported = {
            name: set(getattr(found, "__all__", None) or dir(found))
            for name in modules
            if (found := _find(name)) is not None
        }
        """What a star import of each brings."""

    def covers(self, meaning: Meaning) -> bool:
        if not isinstance(meaning, Library | Method):
            return False
        if self._is_ending:
            return f".{meaning.name}".endswith(f".{self.text}")
        is_inside = isinstance(meaning, Library) and meaning.name.startswith(f"{self.text}.")
        return is_inside or meaning.name == self.text

    def covers_method(self, name: str) -> bool | None:
        """For an object of unknown type. None if other types have such a method too."""
        if name != self._last or not (self._is_ending or isinstance(_find(self._owner), type)):
            return False
        others = (kind for key, kind in TYPES.items() if key != self._owner)
        return None if self._owner and any(hasattr(kind, name) for kind in others) else True


def _find(name: str) -> object:
    try:
        is_built_in = hasattr(builtins, name.partition(".")[0])
        return resolve_name(f"builtins:{name}" if is_built_in else name)
    except (ImportError, AttributeError, ValueError):
        return None
