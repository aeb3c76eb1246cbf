"""Times what a hand-in costs that spins, sleeps or walks for ever on every default maze."""

import argparse
import tempfile
from pathlib import Path

from benchmarks.measure import grade, machine

# Each ends by itself after a minute.
_PYTHON = """import time
from labyrinth import Direction
class Explorer:
    def explore_maze(self, maze):
        end = time.monotonic() + 60
        while time.monotonic() < end:
            BODY
"""
_JAVA = """import de.uniwue.gdp.labyrinth.model.Maze;
public class Explorer {
    public String exploreMaze(Maze maze) throws Exception {
        for (long end = System.nanoTime() + 60_000_000_000L; System.nanoTime() < end;) { BODY }
        return "";
    }
}
"""
_FILES = {"explorer.py": _PYTHON, "Explorer.java": _JAVA}
_BODIES = {
    "spins": ("pass", ""),
    "sleeps": ("time.sleep(1)", "Thread.sleep(1000);"),
    "walks": (
        "maze.walk(next(d for d in Direction if not maze.is_wall(d)))",
        "for (var d : Maze.Direction.values()) if (!maze.isWall(d)) { maze.walk(d); break; }",
    ),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sandbox", nargs="+", default=["landlock"])
    sandboxes = parser.parse_args().sandbox
    print(f"{machine()}; the whole command on one hand-in")
    for habit, bodies in _BODIES.items():
        for (name, text), body in zip(_FILES.items(), bodies, strict=True):
            with tempfile.TemporaryDirectory() as work:
                folder = Path(work, "class", "runaway")
                folder.mkdir(parents=True)
                (folder / name).write_text(text.replace("BODY", body))
                for sandbox in sandboxes:
                    run = grade(folder.parent, Path(work, sandbox), "--sandbox", sandbox)
                    print(f"{habit:7}{name:14}{sandbox:9}{run.seconds:5.1f} s", flush=True)


if __name__ == "__main__":
    main()
