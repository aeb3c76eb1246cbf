"""Which files a confined command may read, beside its runtime, and which it never may."""

import sys
from collections.abc import Iterable
from pathlib import Path

from grader.resources import PACKAGE

DEVICES = ("/dev/null", "/dev/urandom", "/dev/random")
_UTF_8 = ("/usr/lib/locale/C.utf8/LC_CTYPE", "/usr/lib/locale/C.UTF-8/LC_CTYPE")
SYSTEM_DATA = ("/etc/ld.so.cache", "/usr/share/zoneinfo", *_UTF_8)
_PACKAGE_FOLDERS = ("site-packages", "python*/*-packages")


def closed_paths(roots: Iterable[Path], private: Iterable[Path]) -> set[str]:
    """Installed packages may include this project, and with it a model solution."""
    closed = {found for root in roots for name in _PACKAGE_FOLDERS for found in root.glob(name)}
    closed |= {PACKAGE.parent, *private}
    if sys.prefix != sys.base_prefix:
        closed.add(Path(sys.prefix))
    return {str(path.resolve()) for path in closed}
