"""Keeps compiled templates between processes: compiling takes as long as a dozen pages do."""

import zlib
from contextlib import suppress
from pathlib import Path

import jinja2
from jinja2.bccache import Bucket, FileSystemBytecodeCache


class _ForgivingCache(FileSystemBytecodeCache):
    """A damaged or unwritable cache costs time, never a page."""

    def load_bytecode(self, bucket: Bucket) -> None:
        try:
            super().load_bytecode(bucket)
        except Exception:
            bucket.reset()

    def dump_bytecode(self, bucket: Bucket) -> None:
        with suppress(OSError):
            Path(self.directory).mkdir(exist_ok=True)
            super().dump_bytecode(bucket)


def template_cache(options_file: Path) -> FileSystemBytecodeCache:
    """It lies beside Python's own bytecode, and so can be trusted as far as that.

    Jinja notices a changed template, but not changed options, so their file is in the key.
    """
    options = zlib.crc32(options_file.read_bytes())
    folder = options_file.parent / "__pycache__"
    return _ForgivingCache(str(folder), f"jinja-{jinja2.__version__}-{options:x}-%s")
