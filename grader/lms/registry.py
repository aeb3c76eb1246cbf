"""Finds an LMS's modules by its name. Each member of `Lms` has a folder of that name."""

from functools import cache
from importlib import import_module
from importlib.util import find_spec
from typing import Any

from grader.model.hand_in import Lms


@cache
def parts(module: str) -> dict[Lms, Any]:
    """That module of each LMS that has one. Its user says in a Protocol what it must hold."""
    names = {lms: f"grader.lms.{lms}.{module}" for lms in Lms}
    return {lms: import_module(name) for lms, name in names.items() if find_spec(name)}
