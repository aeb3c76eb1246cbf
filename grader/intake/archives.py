"""Opens zip and tar archives as trees. Nothing is unpacked to disk."""

import io
import re
import zipfile
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import replace

from grader.intake import limits
from grader.intake.clutter import is_never_work
from grader.intake.limits import MB, Refusal
from grader.intake.listings import Spent, tar_entries, zip_entries
from grader.intake.tree import clean_name
from grader.model.tree import Kind, Node, folder_of

_UNSUPPORTED = {b"Rar!": "rar", b"7z\xbc\xaf": "7z", b"\x28\xb5\x2f\xfd": "zstd"}
_TAR_COMPRESSION = {b"\x1f\x8b": "gzip", b"BZh": "bz2", b"\xfd7zXZ": "lzma"}
_ZIP = b"PK\3\4"
_LONGEST_PREAMBLE = MB
"""What may stand before a zip that its name does not give away, such as a self-extractor."""
_ABSOLUTE = re.compile(r"/|[A-Za-z]:/")


def read_file(node: Node, path: str, limit: int) -> bytes:
    if (node.packed_size or 0) <= limit:
        assert node.open
        with _refusing(path, node.packed_size is not None), node.open() as file:
            data = file.read(limit + 1 if node.packed_size is None else node.packed_size + 1)
        if len(data) <= limit:
            return data
    raise Refusal("intake.file_too_large", path=path, limit=limit // MB)


def check_name(node: Node, path: str) -> None:
    """No checksum covers a name in a zip, but opening the entry compares its two copies."""
    if node.open and node.packed_size is not None:
        with _refusing(path, packed=True):
            node.open().close()


def is_packed(node: Node) -> bool:
    """Whether the file is an archive, whatever its name."""
    with suppress(Refusal), _refusing("", packed=True), node.open() as file:  # type: ignore[misc]
        head = file.read(512)
        if head.startswith((_ZIP, *_TAR_COMPRESSION, *_UNSUPPORTED)) or _is_plain_tar(head):
            return True
        # Only its end proves a zip, and to get there unpacks all of a packed file.
        is_small = (node.packed_size or 0) <= limits.MAX_INNER_ARCHIVE_BYTES
        return is_small and _ZIP in head + file.read(_LONGEST_PREAMBLE) and zipfile.is_zipfile(file)
    return False


def _is_plain_tar(head: bytes) -> bool:
    return head[257:].startswith((b"ustar\0", b"ustar  \0"))


def open_archive(node: Node, path: str, open_files: ExitStack, spent: Spent | None = None) -> Node:
    """The archive as a folder, valid until `open_files` closes. Its content decides its format."""
    spent = spent or Spent()
    with _refusing(path, packed=True):
        return _tree(node, _entries(node, path, open_files, spent), path, spent)


def open_member(archive: Node, name: str, path: str, open_files: ExitStack) -> Node:
    """One entry, by the name that its address holds. Of namesakes it is the last."""
    with _refusing(path, packed=True):
        entries = _entries(archive, path, open_files, Spent(), only=name)
        return [entry for entry in entries if entry.name == name][-1]


def _entries(
    node: Node, path: str, open_files: ExitStack, spent: Spent, only: str | None = None
) -> Iterator[Node]:
    assert node.open
    with _refusing(path, packed=False):
        file = open_files.enter_context(
            node.open()
            if node.packed_size is None
            else io.BytesIO(read_file(node, path, limits.MAX_INNER_ARCHIVE_BYTES))
        )
        head = file.read(512)
        file.seek(0)
    for magic, kind in _UNSUPPORTED.items():
        if head.startswith(magic):
            raise Refusal("intake.unsupported", path=path, kind=kind)
    compression = next((v for k, v in _TAR_COMPRESSION.items() if head.startswith(k)), None)
    if not head.startswith(_ZIP) and (compression or _is_plain_tar(head)):
        return tar_entries(file, compression, path, spent, only)
    return zip_entries(file, path)


@contextmanager
def _refusing(path: str, packed: bool) -> Iterator[None]:
    try:
        yield
    except Refusal:
        raise
    # On damaged input, zipfile, tarfile and the decompressors raise a dozen unrelated types.
    except Exception as error:
        if packed:
            raise Refusal("intake.corrupt", path=path) from error
        cause = getattr(error, "strerror", None) or type(error).__name__
        raise Refusal("intake.unreadable", path=path, cause=cause) from error


def _tree(archive: Node, entries: Iterable[Node], path: str, spent: Spent) -> Node:
    top: list[Node] = []
    folders: dict[tuple[int, str], list[Node]] = {}
    for entry in entries:
        spent.entries += 1
        if spent.entries > limits.MAX_LISTED_ENTRIES:
            raise Refusal("intake.long_listing", path=path)
        parts, kind = _split(entry)
        last = parts.pop() if parts and kind is not Kind.FOLDER else None
        siblings = top
        # Deeper than this, it is refused, or has been skipped as clutter.
        for part in parts[: limits.MAX_DEPTH * 2]:
            key = (id(siblings), part)
            if key not in folders:
                spent.folders += 1
                if spent.folders > limits.MAX_LISTED_ENTRIES:
                    raise Refusal("intake.long_listing", path=path)
                folders[key] = []
                siblings.append(folder_of(clean_name(part), folders[key]))
                siblings[-1].raw_name = part
            siblings = folders[key]
            if is_never_work(part):
                break
        else:
            if last is not None:
                entry.address = (*archive.address, entry.name)
                siblings.append(replace(entry, name=clean_name(last), kind=kind, raw_name=last))
    return folder_of(archive.name, top)


def _split(entry: Node) -> tuple[list[str], Kind]:
    """An escaping entry stays in the folder it starts from, so that only its owner is refused."""
    path = entry.name.replace("\\", "/")
    parts = [part for part in path.split("/") if part not in ("", ".")]
    if parts and _ABSOLUTE.match(path):
        return [path], Kind.ESCAPING
    if ".." in parts:
        start = parts.index("..")
        return [*parts[:start], "/".join(parts[start:])], Kind.ESCAPING
    return parts, entry.kind
