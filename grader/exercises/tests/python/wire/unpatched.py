"""The built-in names as Python starts with them.

A module that imports `*` from here goes on working while a test patches `open` or `len`.
"""

import builtins

__all__ = ["__builtins__"]
__builtins__ = dict(vars(builtins))  # type: ignore[assignment]
