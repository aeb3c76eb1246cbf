"""Lets the process that calls it meet an accident at a chosen point of `grade`.

The points are "grade ID" (a worker is about to grade a hand-in), "write NAME" (a report is about to
be written), "rename NAME" (it is about to get its name) and each SQL statement. At the `count`th
point that begins with `point`, the process puts its id into the file `marker`, and then:

  wait   stands still until the marker is deleted, for the test to send a signal
  die    is killed by the kernel in the middle of the next large write
  fail   gets an error in the middle of every large write, as on a full disk
"""

import os
import signal
import sqlite3
import sys
import time
from pathlib import Path

from grader.course.batch.worker import ClassJob
from grader.course.publishing import output


def arm(accident, point, count, marker):
    import resource

    seen = 0

    def reach(here, room=100):
        nonlocal seen
        seen += here.startswith(point)
        if seen != count or not here.startswith(point) or Path(f"{marker}.tripped").exists():
            return
        Path(f"{marker}.tripped").write_text(str(os.getpid()))
        os.link(f"{marker}.tripped", marker)
        if accident == "wait":
            patience = time.monotonic() + 120
            while marker.exists() and time.monotonic() < patience:
                time.sleep(0.01)
            return
        signal.signal(signal.SIGXFSZ, signal.SIG_DFL if accident == "die" else signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))

    _report_points_to(reach)


def _report_points_to(reach):
    class Connection(sqlite3.Connection):
        def execute(self, statement, *parameters):
            reach(statement)
            return super().execute(statement, *parameters)

        def executescript(self, script):
            reach("CREATE", room=5000)
            return super().executescript(script)

        def __exit__(self, *exception):
            # Enough for the journal, so that it is the store itself that is left half written.
            journal = Path("reports/store.sqlite-journal")
            reach("COMMIT", room=journal.stat().st_size + 4200 if journal.exists() else 0)
            return super().__exit__(*exception)

    def connect(*arguments, connect=sqlite3.connect, **options):
        if arguments == (":memory:",):
            return connect(*arguments)
        return connect(*arguments, factory=Connection, **options)

    def write_atomically(path, content, write=output.write_atomically):
        reach(f"write {path.name}")
        write(path, content)

    def work(worker, task, work=ClassJob.work):
        reach(f"grade {task.hand_in.id}")
        return work(worker, task)

    def audit(event, arguments):
        if event == "os.rename":
            reach(f"rename {Path(os.fsdecode(arguments[1])).name}")

    sys.dont_write_bytecode = True
    sqlite3.connect, output.write_atomically, ClassJob.work = connect, write_atomically, work
    sys.addaudithook(audit)
