"""Tests that take pytest's usual paths once, so that each forked examiner finds them prepared."""

import unittest

import pytest


@pytest.fixture
def number() -> int:
    return 1


@pytest.mark.parametrize("other", [1, 2, 1, 1, 1, 1, 1, 1])
def test_plain(number: int, other: int) -> None:
    assert number == other


class Case(unittest.TestCase):
    def test_passing(self) -> None:
        with self.assertRaises(ValueError):
            int("")

    def test_failing(self) -> None:
        self.assertEqual([1, "a"], [1, "b"])
