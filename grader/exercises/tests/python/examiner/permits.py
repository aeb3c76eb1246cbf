"""What may happen in a test because it happened there with the model solution."""

from __future__ import annotations

from collections.abc import Iterable


class Permits:
    """While the model is surveyed, it allows everything and takes note."""

    def __init__(self, around_tests: Iterable[str] | None) -> None:
        self.is_survey = around_tests is None
        self.around_tests = set(around_tests or ())
        """For collection and for fixtures, which any test may be the first to need."""
        self.in_test: set[str] = set()
        self.is_in_test = False

    def allow(self, what: str) -> bool:
        current = self.in_test if self.is_in_test else self.around_tests
        if self.is_survey:
            current.add(what)
        return what in current


class Unfit(BaseException):
    """Ends a test that has failed already. Catching it changes nothing."""
