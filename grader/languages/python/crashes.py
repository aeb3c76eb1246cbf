"""What the exceptions mean that beginners meet in Python."""

MEANINGS = {
    "recursion": "RecursionError",
    "missing_module": "ModuleNotFoundError ImportError",
    "file_access": "PermissionError FileNotFoundError IsADirectoryError OSError URLError"
    " ConnectionRefusedError gaierror",
    "reads_input": "EOFError",
    "exit": "SystemExit",
    "memory": "MemoryError",
    "not_implemented": "NotImplementedError",
    "crash index": "IndexError",
    "crash name": "NameError UnboundLocalError AttributeError",
    "crash type": "TypeError",
    "crash key": "KeyError",
    "crash empty": "StopIteration",
    "crash division": "ZeroDivisionError",
}
BY_TEXT: tuple[tuple[str, str, str], ...] = (
    ("IndexError ValueError", "empty", "crash empty"),
    ("TypeError AttributeError", "nonetype", "crash null"),
)
WORDS = {"crash_null": "None", "reads_input": "input()", "exit": "exit()", "sleeping": "time.sleep"}
