"""Writes files so that a reader, or a crash, never meets half of one, and packs zips."""

import hashlib
import io
import os
import zipfile
from collections.abc import Mapping
from pathlib import Path


def write_atomically(path: Path, content: bytes) -> None:
    write_together({path: content})


def write_together(contents: Mapping[Path, bytes | None], *, durable: bool = False) -> None:
    """None removes a file. No file changes until there has been room on the disk for all.

    `durable` waits for the disk, so that a power cut leaves no empty file.
    """
    partials: dict[Path, Path] = {}
    try:
        for path, content in contents.items():
            if content is not None:
                path.parent.mkdir(parents=True, exist_ok=True)
                # Random, since threads share a process id, and so may processes in containers.
                partials[path] = path.with_name(f".{os.urandom(8).hex()}.partial")
                partials[path].write_bytes(content)
                if durable:
                    with partials[path].open("r+b") as file:
                        os.fsync(file)
        for path in contents:
            if path in partials:
                partials[path].replace(path)
            else:
                path.unlink(missing_ok=True)
    except OSError as error:
        for partial in partials.values():
            partial.unlink(missing_ok=True)
        raise OSError(error.errno, error.strerror, str(path)) from error


def zipped(files: Mapping[str, bytes]) -> bytes:
    """The same byte for byte whenever the content is. A script is marked as executable."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name in sorted(files):
            entry = zipfile.ZipInfo(name)
            entry.external_attr = (0o100755 if files[name].startswith(b"#!") else 0o100644) << 16
            archive.writestr(entry, files[name], zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def is_clutter(name: str) -> bool:
    """What editors and operating systems leave in a folder."""
    known = ("thumbs.db", "desktop.ini", "__macosx", "__pycache__")
    return name.startswith((".", "~$")) or name.endswith("~") or name.lower() in known


def digest(*parts: object) -> str:
    """Of their reprs."""
    return hashlib.sha256(ascii(parts).encode()).hexdigest()
