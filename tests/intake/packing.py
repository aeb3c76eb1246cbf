"""Folders and archives for tests, from `{path: content}`. All students here are invented."""

import io
import tarfile
import zipfile
from pathlib import Path

JAVA = "package de.uniwue.gdp.labyrinth;\n// Rückweg\npublic class Explorer {}\n"
PYTHON = "class Explorer:\n    pass  # Rückweg\n"


def _bytes(content):
    return content.encode() if isinstance(content, str) else content


def write_tree(root: Path, files) -> Path:
    for name, content in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_bytes(_bytes(content))
    return root


def zipped(files, method=zipfile.ZIP_DEFLATED) -> bytes:
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", method) as archive:
        for name, data in files.items():
            entry = name if isinstance(name, zipfile.ZipInfo) else zipfile.ZipInfo(name)
            archive.writestr(entry, _bytes(data), method)
    return content.getvalue()


def tarred(files, compression="gz") -> bytes:
    content = io.BytesIO()
    with tarfile.open(fileobj=content, mode=f"w:{compression}") as archive:
        for name, data in files.items():
            entry = name if isinstance(name, tarfile.TarInfo) else tarfile.TarInfo(name)
            entry.size = len(_bytes(data))
            archive.addfile(entry, io.BytesIO(_bytes(data)))
    return content.getvalue()


def texts(hand_in):
    return {file.path: file.text for file in hand_in.files}


def note_keys(hand_in):
    return [note.key.removeprefix("intake.") for note in hand_in.notes]
