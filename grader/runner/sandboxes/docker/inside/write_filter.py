"""Compiles the embedded sandbox's allow-list for the image's processor: write_filter.py FILE

It narrows the engine's own profile, and makes a refused call look the same in both sandboxes.
The file starts with the four bytes that stand for the command's process id.
"""

import sys
from importlib import import_module
from pathlib import Path


def main() -> None:
    sys.modules["pyseccomp"] = import_module("seccomp")  # Debian's binding has the same interface.
    filters = import_module("syscalls").make_filters()
    Path(sys.argv[1]).write_bytes(filters.own_pid + filters.allow_list)


if __name__ == "__main__":
    main()
