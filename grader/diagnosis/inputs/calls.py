"""An input as calls with plain values, in any language."""

from typing import Any, NamedTuple


class Call(NamedTuple):
    form: str
    """Its text, with a `{}` for each value. Calls of one form may exchange their values."""
    values: tuple[Any, ...] = ()
    """Numbers, texts, truth values and None, and lists, tuples, sets and dicts of them."""


Calls = tuple[Call, ...]
