"""Shows with a correct program that the machine can do what a hand-in could not."""

from contextlib import closing

from grader.errors import GraderFailure
from grader.exercises.tests.engine import Work
from grader.exercises.tests.python.pair import Pair, Suite
from grader.exercises.tests.python.survey import MODEL_LIMITS
from grader.exercises.tests.records import TestResult, Verdict
from grader.model.command import MAX_THREADS
from grader.model.hand_in import DataFile, SourceFile
from grader.runner.workbench import Workbench

_TEST = DataFile("test_it.py", b"import proof\ndef test_it(): assert proof.attempt() == 'done'\n")
_PROGRAM = """\
import threading
def attempt():
    memory, never = b"x" * ({megabytes} << 20), threading.Event()
    for _ in range({threads}):
        threading.Thread(target=never.wait).start()
    with open("note", "wb") as file:
        file.write(bytes(1 << 16))
    return "done"
"""


def prove(bench: Workbench, failed: TestResult) -> None:
    """The program takes most of what the limits promise of whatever the hand-in has lacked."""
    bench.verify("python")
    lacks_memory = failed.verdict is Verdict.MEMORY_LIMIT
    text = _PROGRAM.format(
        megabytes=bench.settings.limits.memory_mb * 3 // 4 if lacks_memory else 0,
        threads=MAX_THREADS // 2 if failed.failure and "thread" in failed.failure.text else 0,
    )
    suite, work = (
        Suite(bench, (_TEST,), {"proof": "proof.py"}),
        Work((SourceFile("proof.py", text),)),
    )
    with closing(Pair(suite, work, [_TEST.path])) as pair:
        if (event := pair.collect(*MODEL_LIMITS)[1]).get("tests"):
            event = pair.next_event(*MODEL_LIMITS)
    if (record := event.get("record", event)).get("verdict") != Verdict.PASSED:
        raise GraderFailure(
            f"on this machine even a correct program fails a test ({str(record)[:300]}). "
            "Is it short of memory or disk space, or is `ulimit -u` low?"
        )
