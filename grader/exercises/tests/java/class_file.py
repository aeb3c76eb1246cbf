"""Reads, changes and writes a class file (JVM specification, chapter 4) that javac has made."""

import struct
from collections.abc import Iterator
from dataclasses import dataclass

PUBLIC, PRIVATE, PROTECTED, STATIC, SYNTHETIC = 0x1, 0x2, 0x4, 0x8, 0x1000
TEXT, CLASS, STRING, METHOD, INTERFACE_METHOD, NAME_AND_TYPE, HANDLE = 1, 7, 8, 10, 11, 12, 15
_LONG, _DOUBLE = 5, 6
_SIZES = (0, 2, 0, 4, 4, 8, 8, 2, 2, 4, 4, 4, 4, 0, 0, 3, 2, 4, 4, 2, 2)
"""Of a constant, by its tag."""
_TABLE_SWITCH, _LOOKUP_SWITCH, _WIDE, _INCREMENT = 0xAA, 0xAB, 0xC4, 0x84
_LENGTHS = {
    **dict.fromkeys([0x10, 0x12, *range(0x15, 0x1A), *range(0x36, 0x3B), 0xA9, 0xBC], 2),
    **dict.fromkeys([0x11, 0x13, 0x14, 0x84, *range(0x99, 0xA9), *range(0xB2, 0xB9)], 3),
    **dict.fromkeys([0xBB, 0xBD, 0xC0, 0xC1, 0xC6, 0xC7], 3),
    0xC5: 4,
    **dict.fromkeys([0xB9, 0xBA, 0xC8, 0xC9], 5),
}
"""Of an instruction, by its opcode, where that is not 1."""


@dataclass
class Member:
    flags: int
    name: int
    descriptor: int
    attributes: list[tuple[int, bytearray]]


class ClassFile:
    """Names are bytes, spelled as in the file: `java/lang/String`."""

    def __init__(self, data: bytes) -> None:
        self._data, self._at = data, 8
        self.constants: list[tuple[int, bytes]] = [(0, b"")]
        count = self._number()
        while len(self.constants) < count:
            tag = self._take(1)[0]
            self.constants.append((tag, self._take(self._number() if tag == TEXT else _SIZES[tag])))
            self.constants += [(0, b"")] * (tag in (_LONG, _DOUBLE))
        self.flags, self.this = self._number(), self._number()
        self._ancestry = self._take(4 + 2 * number_at(data, self._at + 2))
        self.fields, self.methods = self._members(), self._members()
        self.attributes = self._attributes()

    def text(self, index: int) -> bytes:
        return self.constants[index][1]

    def follow(self, index: int, part: int = 0) -> int:
        """The constant that this one points to."""
        return number_at(self.constants[index][1], 2 * part)

    def indices(self, *tags: int) -> list[int]:
        return [index for index, (tag, _) in enumerate(self.constants) if tag in tags]

    def add(self, tag: int, *parts: bytes | int) -> int:
        """A part is a constant's index, or a text, which becomes a constant too."""
        indices = [self.add_text(part) if isinstance(part, bytes) else part for part in parts]
        self.constants.append((tag, numbers(*indices)))
        return len(self.constants) - 1

    def add_text(self, text: bytes) -> int:
        self.constants.append((TEXT, text))
        return len(self.constants) - 1

    def add_method(self, owner: bytes, name: bytes, descriptor: bytes) -> int:
        return self.add(METHOD, self.add(CLASS, owner), self.add(NAME_AND_TYPE, name, descriptor))

    def call(self, index: int) -> tuple[bytes, bytes, bytes]:
        """The class, name and descriptor of a method that is called."""
        member = self.follow(index, 1)
        places = self.follow(self.follow(index)), self.follow(member), self.follow(member, 1)
        return self.text(places[0]), self.text(places[1]), self.text(places[2])

    def attributes_named(self, name: bytes) -> list[bytearray]:
        """Those of all methods."""
        return [data for m in self.methods for at, data in m.attributes if self.text(at) == name]

    def instructions(self) -> Iterator[tuple[bytearray, int]]:
        """Each as its method's Code attribute, and its place in that."""
        for code in self.attributes_named(b"Code"):
            at, end = 8, 8 + int.from_bytes(code[4:8])
            while at < end:
                length = _length(code, at)
                yield code, at
                at += length

    def is_inner(self) -> bool:
        """Whether it is a local class, or a member that is not static."""
        tables = (data[2:] for at, data in self.attributes if self.text(at) == b"InnerClasses")
        rows = (row for table in tables for row in struct.iter_unpack(">4H", table))
        return any(
            inner == self.this and not (outer and flags & STATIC) for inner, outer, _, flags in rows
        )

    def to_bytes(self) -> bytes:
        """Raises ValueError if the class has no room for the added constants."""
        if len(self.constants) > 0xFFFF:
            raise ValueError("the class has too many constants")
        pieces = [self._data[:8], numbers(len(self.constants))]
        for tag, data in self.constants:
            pieces += [bytes([tag]), numbers(len(data)) * (tag == TEXT), data] if tag else []
        pieces += [numbers(self.flags, self.this), self._ancestry]
        for members in (self.fields, self.methods):
            pieces.append(numbers(len(members)))
            for each in members:
                pieces += [
                    numbers(each.flags, each.name, each.descriptor),
                    _joined(each.attributes),
                ]
        return b"".join([*pieces, _joined(self.attributes)])

    def _take(self, count: int) -> bytes:
        self._at += count
        return self._data[self._at - count : self._at]

    def _number(self) -> int:
        return int.from_bytes(self._take(2))

    def _members(self) -> list[Member]:
        return [
            Member(self._number(), self._number(), self._number(), self._attributes())
            for _ in range(self._number())
        ]

    def _attributes(self) -> list[tuple[int, bytearray]]:
        return [
            (self._number(), bytearray(self._take(int.from_bytes(self._take(4)))))
            for _ in range(self._number())
        ]


def numbers(*values: int) -> bytes:
    return struct.pack(f">{len(values)}H", *values)


def number_at(data: bytes | bytearray, at: int) -> int:
    return data[at] << 8 | data[at + 1]


def _joined(attributes: list[tuple[int, bytearray]]) -> bytes:
    pieces = (struct.pack(">HI", name, len(data)) + data for name, data in attributes)
    return numbers(len(attributes)) + b"".join(pieces)


def _length(code: bytearray, at: int) -> int:
    if code[at] == _WIDE:
        return 6 if code[at + 1] == _INCREMENT else 4
    if code[at] not in (_TABLE_SWITCH, _LOOKUP_SWITCH):
        return _LENGTHS.get(code[at], 1)
    head = 4 - at % 4
    if code[at] == _LOOKUP_SWITCH:
        return head + 8 + 8 * int.from_bytes(code[at + head + 4 : at + head + 8])
    low, high = struct.unpack_from(">ii", code, at + head + 4)
    return int(head + 12 + 4 * (high - low + 1))
