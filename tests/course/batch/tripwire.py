"""The `grade` command, with an accident at a chosen point.

Usage: tripwire.py ACCIDENT POINT COUNT MARKER ARGUMENTS...

The points are "grade ID" (a worker is about to grade a hand-in), "write NAME" (a file is about to
be written), "rename NAME" (it is about to get its name) and each SQL statement. At the COUNTth
point that begins with POINT, the process puts its id into the file MARKER, and then:

  wait   stands still until MARKER is deleted, for the test to send a signal
  die    is killed by the kernel in the middle of the next large write
  fail   gets an error in the middle of every large write, as on a full disk
"""

import os
import resource
import signal
import sqlite3
import sys
import time
from importlib import import_module
from pathlib import Path

import grader.files
from grader.cli.main import main

accident, point, count, marker = sys.argv[1:5]
del sys.argv[1:5]
seen = 0


def reach(here, room=100):
    global seen
    seen += here.startswith(point)
    if seen != int(count) or not here.startswith(point) or Path(f"{marker}.tripped").exists():
        return
    Path(f"{marker}.tripped").write_text(str(os.getpid()))
    os.link(f"{marker}.tripped", marker)
    if accident == "wait":
        patience = time.monotonic() + 120
        while Path(marker).exists() and time.monotonic() < patience:
            time.sleep(0.01)
        return
    signal.signal(signal.SIGXFSZ, signal.SIG_DFL if accident == "die" else signal.SIG_IGN)
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))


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


def write_atomically(path, content, write=grader.files.write_atomically):
    reach(f"write {path.name}")
    write(path, content)


def audit(event, arguments):
    if event == "os.rename":
        reach(f"rename {Path(os.fsdecode(arguments[1])).name}")


sys.dont_write_bytecode = True
signal.signal(signal.SIGINT, signal.default_int_handler)  # A background job inherits SIG_IGN.
sqlite3.connect = connect
grader.files.write_atomically = write_atomically
sys.addaudithook(audit)
Worker = import_module("grader.course.batch.worker").Worker
Worker.work = lambda self, task, work=Worker.work: (
    reach(f"grade {task.hand_in.id}") or work(self, task)
)
main()
