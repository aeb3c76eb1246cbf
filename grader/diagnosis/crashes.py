"""Says what an exception means, for those that beginners meet."""

from grader.diagnosis.clue import Clue
from grader.model.attempt import Attempt
from grader.model.run import Failure

MAX_DETAIL = 400

# By Python's name, or Java's without its package: the code and the variant.
_KINDS = {
    ("recursion", ""): "RecursionError StackOverflowError",
    ("missing_module", ""): "ModuleNotFoundError ImportError NoClassDefFoundError"
    " ClassNotFoundException",
    ("file_access", ""): "PermissionError FileNotFoundError IsADirectoryError OSError URLError"
    " ConnectionRefusedError gaierror IOException UncheckedIOException FileNotFoundException"
    " AccessDeniedException NoSuchFileException FileSystemException SecurityException"
    " SocketException ConnectException UnknownHostException",
    ("reads_input", ""): "EOFError",
    ("exit", ""): "SystemExit",
    ("memory", ""): "MemoryError OutOfMemoryError",
    ("not_implemented", ""): "NotImplementedError",
    ("crash", "index"): "IndexError IndexOutOfBoundsException ArrayIndexOutOfBoundsException"
    " StringIndexOutOfBoundsException",
    ("crash", "null"): "NullPointerException",
    ("crash", "name"): "NameError UnboundLocalError AttributeError",
    ("crash", "type"): "TypeError ClassCastException",
    ("crash", "key"): "KeyError",
    ("crash", "empty"): "StopIteration EmptyStackException NoSuchElementException",
    ("crash", "division"): "ZeroDivisionError ArithmeticException",
}
_MEANINGS = {name: meaning for meaning, names in _KINDS.items() for name in names.split()}

# Where the class says too little: a class and a part of the exception's text.
_BY_TEXT = (
    ("NoSuchElementException", "no line found", ("reads_input", "")),
    ("UnsupportedOperationException", "implement", ("not_implemented", "")),
    ("UnsupportedOperationException", "todo", ("not_implemented", "")),
    ("RuntimeException", "not implemented", ("not_implemented", "")),
    ("RuntimeException", "java.io.", ("file_access", "")),
    ("RuntimeException", "java.nio.file.", ("file_access", "")),
    ("IndexError", "empty", ("crash", "empty")),
    ("ValueError", "empty", ("crash", "empty")),
    ("TypeError", "nonetype", ("crash", "null")),
    ("AttributeError", "nonetype", ("crash", "null")),
)


def describe_exception(attempt: Attempt) -> Clue:
    failure = attempt.run.failure or Failure("?")
    name = failure.kind.rpartition(".")[2][:60]
    text = failure.text[:MAX_DETAIL]
    by_text = (meaning for kind, part, meaning in _BY_TEXT if kind == name and part in text.lower())
    code, variant = next(by_text, None) or _MEANINGS.get(name, ("crash", ""))
    detail = f"{name}: {text}" if text else name
    return Clue(code, attempt, variant, {"kind": name}, detail=detail)


def is_index_error(attempt: Attempt) -> bool:
    return attempt.run.failure is not None and describe_exception(attempt).variant == "index"


def may_be_a_lookup(attempt: Attempt) -> bool:
    """The exception is one that a table or a switch gives for a value that it does not know."""
    if attempt.run.failure is None:
        return False
    return describe_exception(attempt).entry in ("crash", "crash_index", "crash_key", "crash_null")
