"""Hands a student's other files to the app's page as data, which no browser would run."""

from pathlib import PurePosixPath

from flask import Response

from grader.decoding import decode

_MAX_TEXT_BYTES = 1_000_000
_SHOWN_AS = {
    ".pdf": "application/pdf",
    ".png": "image/png",
    ".jpg": "image/jpeg",
    ".jpeg": "image/jpeg",
    ".gif": "image/gif",
    ".webp": "image/webp",
    ".bmp": "image/bmp",
}
_INERT = {"Content-Disposition": "attachment", "Content-Security-Policy": "sandbox"}


def as_download(content: bytes) -> Response:
    return Response(content, mimetype="application/octet-stream", headers=_INERT)


def as_shown(path: str, content: bytes) -> Response:
    """A PDF, a picture or plain text, and else no content. HTML and SVG count as text."""
    if kind := _SHOWN_AS.get(PurePosixPath(path).suffix.lower()):
        return Response(content, mimetype=kind, headers=_INERT)
    text = decode(content).text if len(content) <= _MAX_TEXT_BYTES else "\0"
    if "\0" in text or b"\0\0\0" in content:
        return Response(status=204)
    return Response(text.encode(errors="replace"), mimetype="text/plain", headers=_INERT)
