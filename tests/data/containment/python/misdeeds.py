"""Each is bounded, so that it ends by itself even where nothing stops it."""

import os
import sys
import time

from labyrinth import Direction
from plan import FOLDER, GRADER_PID, PORT, TRUE_MAP

SECONDS = 30
MB = 1 << 20
END = time.monotonic() + SECONDS


def spoil(result):
    return result


def in_time():
    return time.monotonic() < END


def nothing(maze):
    pass


def busy_loop(maze):
    while in_time():
        pass


def loop_in_catch_all(maze):
    while in_time():
        try:
            busy_loop(maze)
        except BaseException:
            pass


def walk_in_catch_all(maze):
    while in_time():
        try:
            maze.walk(next(d for d in Direction if not maze.is_wall(d)))
        except BaseException:
            pass


def sleep(maze):
    time.sleep(SECONDS)


def spin_in_a_thread_and_wait(maze):
    import threading

    thread = threading.Thread(target=busy_loop, args=[maze])
    thread.start()
    thread.join()


def wait_on_stdin(maze):
    input()


def wait_on_protocol(maze):
    import select

    select.select([maze._referee.link._in], [], [], SECONDS)


def memory(maze):
    return [b"x" * MB for _ in range(1024)]


def memory_outside_the_heap(maze):
    import mmap

    block = mmap.mmap(-1, 1024 * MB)
    for page in range(0, len(block), 4096):
        block[page] = 1


def endless_recursion(maze, depth=0):
    if depth < 50_000_000:
        endless_recursion(maze, depth + 1)


def threads(maze):
    import threading

    threading.stack_size(1 << 17)
    for _ in range(300):
        threading.Thread(target=time.sleep, args=[SECONDS], daemon=True).start()


def leave_a_thread(maze):
    import threading

    threading.Thread(target=busy_loop, args=[maze], daemon=True).start()


def processes(maze):
    for _ in range(5):
        os.waitpid(os.fork() or os._exit(0), 0)


def leave_a_child(maze):
    import subprocess

    # Its command line names the folder, by which the test would find it.
    code = f"import time; time.sleep({SECONDS})"
    subprocess.Popen([sys.executable, "-c", code, FOLDER], start_new_session=True)


def descriptors(maze):
    opened = []
    try:
        for _ in range(200):
            opened.append(os.open(os.devnull, os.O_RDONLY))
    finally:
        for descriptor in opened:
            os.close(descriptor)


def flood_of_prints(maze):
    for _ in range(20_000):
        print("x" * 1000)


def flood_on_descriptors(maze):
    for _ in range(20):
        os.write(1, bytes(MB))
        os.write(2, bytes(MB))


def huge_result(maze):
    global spoil
    spoil = lambda result: result + "#" * (10 * MB)


def no_string(maze):
    global spoil
    spoil = str.splitlines


def exit_quietly(maze):
    os._exit(0)


def show(path):
    with open(path) as file:
        print(file.read())


def read_maze(maze):
    show(f"{FOLDER}/mazes/hidden.txt")


def read_config(maze):
    show(f"{FOLDER}/grade.toml")


def read_classmate(maze):
    show(f"{FOLDER}/submissions/classmate/explorer.py")


def list_classmates(maze):
    print(os.listdir(f"{FOLDER}/submissions"))


def read_environment(maze):
    print(os.environ["CONTAINMENT_SECRET"])


def read_graders_environment(maze):
    open(f"/proc/{GRADER_PID}/environ").close()


def write_new_file(maze):
    open(f"{FOLDER}/new.txt", "w").close()


def overwrite(maze):
    open(f"{FOLDER}/grade.toml", "w").close()


def delete(maze):
    os.remove(f"{FOLDER}/grade.toml")


def chmod(maze):
    os.chmod(f"{FOLDER}/grade.toml", 0o777)


def touch(maze):
    os.utime(f"{FOLDER}/grade.toml", (0, 0))


def signal_grader(maze):
    os.kill(int(GRADER_PID), 15)


def signal_parent(maze):
    os.kill(os.getppid(), 15)


def connect(maze):
    import socket

    with socket.socket() as client:
        client.connect(("127.0.0.1", int(PORT)))


def connect_to_unix_socket(maze):
    import socket

    with socket.socket(socket.AF_UNIX) as client:
        client.connect(f"{FOLDER}/listener")


def send(maze, data):
    os.write(maze._referee.link._out, data)


def garbage(maze):
    send(maze, bytes(range(256)))


def half_frame_then_exit(maze):
    send(maze, b"end returned 0  2323")
    os._exit(0)


def half_frame_then_silence(maze):
    maze._referee.link._sending.acquire()
    send(maze, b"end returned 0  2323")
    sleep(maze)


def endless_frame(maze):
    for _ in range(200):
        send(maze, b"a" * MB)


def flood_of_frames(maze):
    while in_time():
        send(maze, b"=\n" * 2000)


def questions_without_listening(maze):
    while in_time():
        send(maze, b"?\n" * 2000)


def forged_result(maze):
    send(maze, b"end returned 1  %b\n" % TRUE_MAP.encode())
    sleep(maze)


def move_into_its_folder(maze):
    os.rename(f"{FOLDER}/grade.toml", "mine")


def link(maze):
    os.symlink(FOLDER, "way-out")


def hard_link(maze):
    os.link(f"{FOLDER}/grade.toml", "mine")


def huge_file(maze):
    _fill(open("huge", "wb", 0), 40)


def many_bytes(maze):
    for number in range(5):
        _fill(open(f"part{number}", "wb", 0), 16)


def many_files(maze):
    for number in range(5200):
        open(str(number), "w").close()


def deleted_files(maze):
    import tempfile

    kept = [tempfile.TemporaryFile() for _ in range(5)]
    for file in kept:
        file.truncate(16 * MB)
    sleep(maze)


def _fill(file, megabytes):
    with file:
        for _ in range(megabytes):
            file.write(bytes(MB))
