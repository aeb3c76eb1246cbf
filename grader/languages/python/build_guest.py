"""Makes the Python guest ready to start."""

import compileall
import py_compile
import shutil
from pathlib import Path

SOURCES = Path(__file__).resolve().with_name("guest")


def build_guest(folder: Path) -> None:
    package = folder / "maze_guest"
    package.mkdir(parents=True, exist_ok=True)
    for source in SOURCES.glob("*.py"):
        shutil.copyfile(source, package / source.name)
    (folder / "start.py").write_text("from maze_guest.main import main\n\nmain()\n")
    (folder / "host.py").write_text("from maze_guest.warm import host\n\nhost()\n")
    unchecked = py_compile.PycInvalidationMode.UNCHECKED_HASH
    compileall.compile_dir(package, quiet=1, optimize=0, invalidation_mode=unchecked)
