"""Messages between referee and guest, which a hand-in can neither read nor write.

It shares the guest's process, and may open the pipes by way of /proc. The key is sent before any
student code runs. Each message is masked and signed under its number, so none can be dropped or
repeated either. Channel.java is the other end. This needs only the standard library.
"""

import hashlib
import hmac
import os
import struct

_FROM_REFEREE, _FROM_GUEST = 0, 1
_STREAM, _TAG = 0, 1


class Seal:
    def __init__(self) -> None:
        self._key = os.urandom(32)
        self._counts = [0, 0]

    def first_line(self) -> bytes:
        return b"%b\n" % self._key.hex().encode()

    def close(self, *fields: str | bytes) -> bytes:
        """The line that carries these fields to the guest."""
        encoded = (each.encode() if isinstance(each, str) else each for each in fields)
        data = self._masked(_FROM_REFEREE, b"".join(len(f).to_bytes(4) + f for f in encoded))
        line = f"{self._hash(_FROM_REFEREE, _TAG, len(data), data).hex()} {data.hex()}\n"
        self._counts[_FROM_REFEREE] += 1
        return line.encode()

    def open(self, line: bytes) -> list[str]:
        """Raises ValueError unless it is the guest's next message."""
        tag, data = (bytes.fromhex(part.decode()) for part in line.split(b" "))
        if not hmac.compare_digest(tag, self._hash(_FROM_GUEST, _TAG, len(data), data)):
            raise ValueError("the message is not the guest's")
        data, fields, at = self._masked(_FROM_GUEST, data), [], 0
        self._counts[_FROM_GUEST] += 1
        while at < len(data):
            start, at = at + 4, at + 4 + int.from_bytes(data[at : at + 4])
            fields.append(data[start:at].decode(errors="replace"))
        return fields

    def _masked(self, sender: int, data: bytes) -> bytes:
        stream = b"".join(self._hash(sender, _STREAM, at) for at in range(0, len(data), 64))
        return (int.from_bytes(data) ^ int.from_bytes(stream[: len(data)])).to_bytes(len(data))

    def _hash(self, sender: int, purpose: int, number: int, data: bytes = b"") -> bytes:
        head = struct.pack(">BBQI", sender, purpose, self._counts[sender], number)
        return hashlib.sha512(self._key + head + data).digest()
