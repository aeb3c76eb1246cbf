"""A container's first process: starts one command under limits, and speaks for it.

    supervisor.py MEMORY_MB OPEN_FILES [NAME=VALUE ...] -- ARGV ...

The command has the container's standard output to itself. The other two streams are ours:

    in   orders, each a letter and a four-byte length: w(rite) with its bytes, u(sage), k(ill)
    out  lines: started | failed HEX | taken BYTES | usage SECONDS RUNNABLE | exit CODE OOM HEX

When our input ends the grader is gone, so we exit, and the kernel ends the command with us.
No process in the container can signal its first process to death.
"""

# These modules load in a fraction of the time of signal and pathlib.
# ruff: noqa: PTH123, PTH208
import _signal  # type: ignore[import-not-found]
import ctypes
import os
import resource
import select
import sys

FILTER = "/opt/maze-grader/seccomp.bpf"
OOM_COUNTERS = ("/sys/fs/cgroup/memory.events", "/sys/fs/cgroup/memory/memory.oom_control")
KEPT_STDERR = 4000
RECEIPT_BYTES = 1 << 16
HEADER = 5
PR_SET_DUMPABLE, PR_SET_SECCOMP, SECCOMP_MODE_FILTER = 4, 22, 2


class FilterProgram(ctypes.Structure):
    _fields_ = (("length", ctypes.c_ushort), ("instructions", ctypes.c_char_p))


class Supervisor:
    def __init__(self, pid: int, stdin: int, stderr: int) -> None:
        self._pid, self._stdin, self._stderr = pid, stdin, stderr
        self._orders = b""
        self._unwritten = b""
        self._taken = 0
        self._complaints = b""
        self._poll = select.poll()

    def serve(self, child_events: int) -> None:
        for source in (0, self._stderr, child_events):
            self._poll.register(source, select.POLLIN)
        while True:
            for ready, _ in self._poll.poll():
                if ready == 0:
                    self._obey(os.read(0, 1 << 16) or os._exit(0))
                elif ready == self._stdin:
                    self._poll.unregister(self._stdin)
                    self._pass_on()
                elif ready == self._stderr:
                    if not self._hear_complaints():
                        self._poll.unregister(self._stderr)
                else:
                    os.read(child_events, 4096)
                    ended, status = os.waitpid(self._pid, os.WNOHANG)
                    if ended:
                        self._report_exit(status)
                        return

    def _obey(self, received: bytes) -> None:
        orders = self._orders + received
        while len(orders) >= (end := HEADER + int.from_bytes(orders[1:HEADER], "big")):
            letter, data, orders = orders[:1], orders[HEADER:end], orders[end:]
            if letter == b"w":
                waiting = bool(self._unwritten)
                self._unwritten += data
                if not waiting:
                    self._pass_on()
            elif letter == b"u":
                say("usage", *usage_of(self._pid))
            else:
                os.kill(self._pid, _signal.SIGKILL)
        self._orders = orders

    def _pass_on(self) -> None:
        try:
            written = os.write(self._stdin, self._unwritten)
        except BlockingIOError:
            written = 0
        except BrokenPipeError:
            written = len(self._unwritten)
        self._unwritten = self._unwritten[written:]
        if self._unwritten:
            self._poll.register(self._stdin, select.POLLOUT)
        self._taken += written
        if self._taken >= RECEIPT_BYTES:
            say("taken", self._taken)
            self._taken = 0

    def _hear_complaints(self) -> bool:
        data = os.read(self._stderr, 1 << 16)
        self._complaints += data[: KEPT_STDERR - len(self._complaints)]
        return bool(data)

    def _report_exit(self, status: int) -> None:
        self._hear_complaints()
        code = os.waitstatus_to_exitcode(status)
        out_of_memory = code == -_signal.SIGKILL and kernel_killed_for_memory()
        say("exit", code, int(out_of_memory), self._complaints.hex())


def say(*fields: object) -> None:
    os.write(2, " ".join(map(str, fields)).encode() + b"\n")


def read(path: str) -> bytes:
    """Nothing for a file that is missing: threads end, and cgroups come in two layouts."""
    try:
        with open(path, "rb") as file:
            return file.read()
    except OSError:
        return b""


def usage_of(pid: int) -> tuple[float, int]:
    def status(folder: str) -> list[bytes]:
        return read(f"{folder}/stat").rpartition(b")")[2].split()

    ticks = sum(map(int, status(f"/proc/{pid}")[11:13]))
    threads = f"/proc/{pid}/task"
    states = [status(f"{threads}/{thread}")[:1] for thread in os.listdir(threads)]
    return ticks / os.sysconf("SC_CLK_TCK"), int([b"R"] in states or [b"D"] in states)


def kernel_killed_for_memory() -> bool:
    lines = b"".join(map(read, OOM_COUNTERS)).splitlines()
    return any(line.startswith(b"oom_kill ") and line != b"oom_kill 0" for line in lines)


def prctl(option: int, value: int, address: int = 0) -> None:
    numbers = map(ctypes.c_ulong, (value, address, 0, 0))
    if ctypes.CDLL(None, use_errno=True).prctl(option, *numbers):
        raise OSError(ctypes.get_errno(), f"prctl({option}) failed")


def become_command(arguments: list[str], stdin: int, stderr: int) -> None:
    memory_mb, open_files, *rest = arguments
    divider = rest.index("--")
    env = dict(entry.split("=", 1) for entry in rest[:divider])
    os.dup2(stdin, 0)
    os.dup2(stderr, 2)
    for ignored_by_python in (_signal.SIGPIPE, _signal.SIGXFSZ):
        _signal.signal(ignored_by_python, _signal.SIG_DFL)
    # When memory runs out, the kernel is to end the command and leave us to report it.
    prctl(PR_SET_DUMPABLE, 1)
    with open("/proc/self/oom_score_adj", "wb", buffering=0) as file:
        file.write(b"1000")
    template = read(FILTER)
    instructions = template[4:].replace(template[:4], os.getpid().to_bytes(4, sys.byteorder))
    program = FilterProgram(len(instructions) // 8, instructions)
    for kind, limit in (
        (resource.RLIMIT_CORE, 0),
        (resource.RLIMIT_FSIZE, 0),
        (resource.RLIMIT_STACK, 8 << 20),
        (resource.RLIMIT_NOFILE, int(open_files)),
        (resource.RLIMIT_DATA, int(memory_mb) << 20),
    ):
        resource.setrlimit(kind, (limit, limit))
    prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, ctypes.addressof(program))
    os.execve(rest[divider + 1], rest[divider + 1 :], env)


def main() -> None:
    # The command is the same user. This closes our memory and descriptors in /proc to it.
    prctl(PR_SET_DUMPABLE, 0)
    _signal.signal(_signal.SIGINT, _signal.SIG_DFL)
    child_events, wake = os.pipe()
    os.set_blocking(wake, False)
    _signal.set_wakeup_fd(wake, warn_on_full_buffer=False)
    _signal.signal(_signal.SIGCHLD, lambda *_: None)
    its_stdin, stdin = os.pipe()
    stderr, its_stderr = os.pipe()
    launch_error, its_launch_error = os.pipe()
    pid = os.fork()
    if pid == 0:
        try:
            become_command(sys.argv[1:], its_stdin, its_stderr)
        except Exception as error:
            os.write(its_launch_error, str(error).encode())
        finally:
            os._exit(127)
    for unused in (1, its_stdin, its_stderr, its_launch_error):
        os.close(unused)
    if cause := os.read(launch_error, 4096):
        say("failed", cause.hex())
        return
    say("started")
    os.set_blocking(stdin, False)
    Supervisor(pid, stdin, stderr).serve(child_events)


if __name__ == "__main__":
    main()
    os._exit(0)
