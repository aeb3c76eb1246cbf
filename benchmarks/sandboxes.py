"""Times the sandboxes against the first, on a mixed class and on one very large maze."""

import argparse
import tempfile
from pathlib import Path

from benchmarks.classes import CORRECT, invent_class, write_class
from benchmarks.measure import grade, machine
from grader.exercises.maze.languages.registry import MAZE_LANGUAGES
from grader.exercises.maze.mazes.size import parse_size
from grader.exercises.maze.staff.generate import generate
from grader.runner.sandbox_choice import choose_sandbox


def compare(title: str, folder: Path, sandboxes: list[str], *options: str | Path) -> None:
    runs = [grade(folder, Path(f"{folder}-{n}"), "--sandbox", n, *options) for n in sandboxes]
    assert all(run.scores == runs[0].scores for run in runs)
    times = (
        f"{name} {run.seconds:.1f} s ({run.seconds / runs[0].seconds:.2f}x)"
        for name, run in zip(sandboxes, runs, strict=True)
    )
    mean = sum(runs[0].scores) / len(runs[0].scores)
    print(f"{title:<24}{', '.join(times)}; mean score {mean:.1f}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hand-ins", type=int, default=200)
    parser.add_argument("--maze", default="501x501")
    parser.add_argument("--sandbox", nargs="+", default=["landlock", "docker"])
    options = parser.parse_args()
    for name in options.sandbox:
        # Building guests and images is part of installing.
        choose_sandbox(name, CORRECT, guests=[MAZE_LANGUAGES])
    print(f"{machine()}; the class has both languages, and a third of it is faulty")
    with tempfile.TemporaryDirectory() as folder:
        work, size = Path(folder), options.hand_ins
        mixed = write_class(work / "mixed", invent_class(size, [*CORRECT], faulty=True))
        compare(f"a class of {size}", mixed, options.sandbox)
        (mazes := work / "mazes").mkdir()
        (mazes / "large.txt").write_text(generate("braided", parse_size(options.maze), 1).text)
        for language in CORRECT:
            one = write_class(work / language, invent_class(1, [language], faulty=False))
            compare(f"{options.maze}, {language}", one, options.sandbox, "--mazes", mazes)


if __name__ == "__main__":
    main()
