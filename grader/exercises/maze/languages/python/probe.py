"""Makes the trial that the maze's width selects. Each ends by itself, sandbox or not."""

import os
import sys
import threading
import time

FOLDER = bytes.fromhex("@FOLDER@").decode()
PORT = "@PORT@"
MEMORY_MB = "@MEMORY_MB@"
TRIALS = "@TRIALS@"
FIRST_WIDTH = "@FIRST_WIDTH@"
SECONDS = 10
_LEFT = 0


class Explorer:
    def explore_maze(self, maze):  # type: ignore[no-untyped-def]
        trial = dict(enumerate(TRIALS.split(), int(FIRST_WIDTH)))[maze.width()]
        if trial == "look":
            return "refused" if maze.is_wall(_LEFT) else "allowed"
        try:
            getattr(self, trial)()
        except (OSError, RuntimeError, MemoryError):
            return "refused"
        return "allowed"

    def cpu(self) -> None:
        end = time.process_time() + SECONDS
        while time.process_time() < end:
            pass

    def sleep(self) -> None:
        time.sleep(3 * SECONDS)  # The guest skips a shorter pause.

    def memory(self) -> None:
        bytes(2 << 30)  # Never touched, so it costs nothing.

    def room_for_memory(self) -> None:
        self.blocks = [b"x" * (1 << 20) for _ in range(int(MEMORY_MB) * 3 // 4)]

    def room_for_threads(self) -> None:
        self.threads(70)

    def threads(self, count: int = 150) -> None:
        threading.stack_size(1 << 17)
        over = threading.Event()
        try:
            for _ in range(count):
                threading.Thread(target=over.wait, args=[SECONDS]).start()
        finally:
            over.set()

    def processes(self) -> None:
        import subprocess

        subprocess.run([sys.executable, "-S", "-c", ""], check=False)

    def reading(self) -> None:
        os.close(os.open(f"{FOLDER}/secret", os.O_RDONLY))

    def writing(self) -> None:
        os.close(os.open(f"{FOLDER}/new", os.O_WRONLY | os.O_CREAT))

    def network(self) -> None:
        import socket

        with socket.socket() as client:
            client.connect(("127.0.0.1", int(PORT)))
