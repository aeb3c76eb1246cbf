"""Lists a zip or a tar archive, within limits that hostile ones cannot evade.

Each entry is a node that has its whole path for a name.
"""

import io
import re
import stat
import tarfile
import unicodedata
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from importlib import import_module
from typing import IO, Any

from grader.intake import limits
from grader.intake.clutter import is_never_work
from grader.intake.limits import MB, Refusal
from grader.intake.names import archive_name, source_name
from grader.intake.tree import clean_name
from grader.model.tree import Kind, Node

_ZIP_ENCRYPTED, _ZIP_UTF8 = 0x1, 0x800


@dataclass
class Spent:
    """What the archives of one hand-in have used of their limits."""

    entries: int = 0
    folders: int = 0
    tar_bytes: int = 0
    header_bytes: int = 0
    kept_bytes: int = 0
    data_bytes: int = 0


class _Capped:
    """A file that refuses any single huge read, which is how a forged header exhausts memory."""

    def __init__(self, file: IO[bytes], path: str, most: int) -> None:
        self._file, self._path, self.most = file, path, most

    def read(self, size: int = -1) -> bytes:
        if size > self.most:
            raise Refusal("intake.long_listing", path=self._path)
        return self._file.read(size)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._file, name)


def zip_entries(file: IO[bytes], path: str) -> Iterator[Node]:
    capped: Any = _Capped(file, path, limits.MAX_LISTING_BYTES)
    archive = zipfile.ZipFile(capped)
    capped.most = float("inf")
    for info in archive.infolist():
        name = info.filename if info.flag_bits & _ZIP_UTF8 else _legacy_name(info.filename)
        mode = info.external_attr >> 16 if info.create_system == 3 else 0
        if name.endswith(("/", "\\")):
            kind = Kind.FOLDER
        elif stat.S_ISLNK(mode):
            kind = Kind.LINK
        else:
            kind = Kind.ENCRYPTED if info.flag_bits & _ZIP_ENCRYPTED else Kind.FILE
        opener = partial(_open_member, archive, info, path)
        yield Node(name, kind, open=opener, packed_size=info.file_size)


def _open_member(archive: zipfile.ZipFile, info: zipfile.ZipInfo, path: str) -> IO[bytes]:
    # With any other method zipfile unpacks without a bound, whatever size is asked for.
    if info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        method = {9: "deflate64", 12: "bzip2", 14: "lzma"}.get(info.compress_type, "?")
        raise Refusal("intake.unsupported", path=path, kind=f"zip/{method}")
    return archive.open(info)


def _legacy_name(name: str) -> str:
    """A zip name without the UTF-8 flag is UTF-8 all the same, a DOS code page, or cp1252."""
    if name.isascii():
        return name
    try:
        raw = name.encode("cp437")
    except UnicodeEncodeError:
        return name
    try:
        return raw.decode()
    except UnicodeDecodeError:
        return max(name, raw.decode("cp1252", "replace"), key=_plausibility)


def _plausibility(name: str) -> int:
    letters = sum(unicodedata.name(each, "").startswith("LATIN") for each in name)
    # One byte is ß in DOS and á in cp1252, and ß never follows a consonant.
    return letters - len(re.findall(r"(?<![aeiouäöü])ß", name))


def tar_entries(
    file: IO[bytes], compression: str | None, path: str, spent: Spent, only: str | None = None
) -> Iterator[Node]:
    """A tar can only be read from the front, so what may be wanted is kept on the way."""
    stream = import_module(compression).open(file) if compression else file
    capped: Any = _Capped(stream, path, MB)
    end = 0
    with tarfile.TarFile(fileobj=capped, encoding="utf-8") as archive:
        while member := archive.next():
            archive.members.clear()  # type: ignore[attr-defined]
            spent.header_bytes += member.offset_data - end - tarfile.BLOCKSIZE
            spent.tar_bytes += archive.offset - end
            end = archive.offset
            if spent.header_bytes > limits.MAX_TAR_BYTES // 2 or len(member.name) > 4096:
                raise Refusal("intake.long_listing", path=path)
            if spent.tar_bytes > limits.MAX_TAR_BYTES:
                raise Refusal(
                    "intake.unpacks_too_large", path=path, limit=limits.MAX_TAR_BYTES // MB
                )
            data = b""
            if member.isfile() and only in (None, member.name) and _keeps(member, spent, only):
                if spent.kept_bytes > limits.MAX_INNER_ARCHIVE_BYTES:
                    limit = limits.MAX_INNER_ARCHIVE_BYTES // MB
                    raise Refusal("intake.unpacks_too_large", path=path, limit=limit)
                content = archive.extractfile(member)
                assert content
                data = b"".join(iter(partial(content.read, MB // 2), b""))
            opener = partial(io.BytesIO, data)
            yield Node(member.name, _tar_kind(member), open=opener, packed_size=member.size)
        # tarfile takes a damaged header for the end, and gzip's checksum comes after the end.
        stream.seek(end)
        if stream.read(MB).strip(b"\0"):
            raise Refusal("intake.corrupt", path=path)


def _keeps(member: tarfile.TarInfo, spent: Spent, wanted: str | None) -> bool:
    """Books it, too. What can only be a data file is kept while there is room for it."""
    parts = member.name.replace("\\", "/").split("/")
    if any(map(is_never_work, parts)):
        return False
    if wanted or _may_be_work(member, clean_name(parts[-1])):
        spent.kept_bytes += member.size
        return True
    if member.size > min(limits.MAX_DATA_BYTES, limits.MAX_INNER_ARCHIVE_BYTES - spent.data_bytes):
        return False
    spent.data_bytes += member.size
    return True


def _may_be_work(member: tarfile.TarInfo, name: str) -> bool:
    if archive_name(name):
        return member.size <= limits.MAX_INNER_ARCHIVE_BYTES
    if source_name(name):
        return member.size <= limits.MAX_SOURCE_BYTES
    # Only its content can tell. An LMS's prefix may hold dots.
    own = name.rpartition("_")[2].removesuffix(".txt").removesuffix(".sec")
    return "." not in own and member.size <= limits.MAX_SOURCE_BYTES // 10


def _tar_kind(member: tarfile.TarInfo) -> Kind:
    if member.isdir():
        return Kind.FOLDER
    if member.issym() or member.islnk():
        return Kind.LINK
    return Kind.FILE if member.isfile() else Kind.SPECIAL
