"""Makes the Python guest ready to start."""

import shutil
import subprocess
from pathlib import Path

SOURCES = Path(__file__).resolve().with_name("guest")


def build_guest(folder: Path, python: str) -> None:
    package = folder / "maze_guest"
    package.mkdir(parents=True, exist_ok=True)
    for source in SOURCES.glob("*.py"):
        shutil.copyfile(source, package / source.name)
    (folder / "start.py").write_text("from maze_guest.main import main\n\nmain()\n")
    (folder / "host.py").write_text("from maze_guest.warm import host\n\nhost()\n")
    compiling = ["-I", "-S", "-m", "compileall", "-qq", "--invalidation-mode", "unchecked-hash"]
    subprocess.run([python, *compiling, package], stdin=subprocess.DEVNULL)
