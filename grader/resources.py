"""Finds the files that a wheel carries as package data and a checkout keeps at its root."""

from pathlib import Path

PACKAGE = Path(__file__).resolve().parent


def data_path(name: str) -> Path:
    """`name` is relative to the checkout's root, such as `fixtures/grade.toml`."""
    packaged = PACKAGE / "_data"
    return (packaged if packaged.is_dir() else PACKAGE.parent) / name
