"""What the loader has to know about the assignment."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping, Sequence
    from types import ModuleType


class Expected:
    """A plain class, since importing dataclasses would slow every guest's start."""

    def __init__(
        self,
        definition: str = "",
        entry_points: Sequence[str] = (),
        placeholder: str | None = None,
        library: ModuleType | None = None,
        library_marks: Mapping[str, str] | None = None,
        test_methods: Sequence[tuple[type, str]] = (),
        is_program: bool = False,
    ) -> None:
        self.is_program = is_program
        """The entry runs as `__main__`, and no statement that fails is skipped."""
        self.definition = definition
        """The name that the entry file must define. What fails below it is test code."""
        self.entry_points = entry_points
        """The functions that grading calls. A call of one on import is a trial run."""
        self.placeholder = placeholder
        """What such a call gives where it cannot be cut off."""
        self.library = library
        self.library_name = library.__name__.rpartition(".")[2] if library else "<none>"
        self.library_marks = library_marks or {}
        """For each class of the library, a member by which a hand-in's copy of it is known."""
        self.test_methods = test_methods
        """Methods of the library that, on import, only a trial run calls."""
