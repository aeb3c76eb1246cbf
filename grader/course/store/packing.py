"""Records, results and evidence as bytes. Never pickle: a store may come back from a CI cache."""

import zlib
from dataclasses import replace
from typing import TypeVar

import msgspec

from grader.exercises.maze.model.suite import Suite, SuiteMaze
from grader.model.result import Evidence
from reference.grid import Grid

Record = TypeVar("Record")
_NO_GRID = Grid(())


def pack(record: object) -> bytes:
    return zlib.compress(msgspec.msgpack.encode(record, enc_hook=str), 1)  # `str` is for Fraction.


def unpack(data: bytes | None, kind: type[Record]) -> Record | None:
    """None for what is missing or damaged, which is then made anew."""
    try:
        return decode(data, kind) if data else None
    except (zlib.error, msgspec.DecodeError):
        return None


def decode(data: bytes, kind: type[Record]) -> Record:
    return msgspec.msgpack.decode(zlib.decompress(data), type=kind, dec_hook=lambda of, x: of(x))


def pack_evidence(evidence: Evidence) -> bytes:
    """The suite's mazes are the same for the whole class, so only their names are kept."""
    attempts = (replace(a, maze=SuiteMaze(a.maze.name, _NO_GRID, "")) for a in evidence.attempts)
    return pack(replace(evidence, attempts=tuple(attempts)))


def decode_evidence(data: bytes, suite: Suite) -> Evidence:
    evidence, mazes = decode(data, Evidence), {maze.name: maze for maze in suite.mazes}
    attempts = (replace(a, maze=mazes[a.maze.name]) for a in evidence.attempts)
    return replace(evidence, attempts=tuple(attempts))
