"""What the exceptions mean that beginners meet in Java. Classes go without their package."""

MEANINGS = {
    "recursion": "StackOverflowError",
    "missing_module": "NoClassDefFoundError ClassNotFoundException",
    "file_access": "IOException UncheckedIOException FileNotFoundException AccessDeniedException"
    " NoSuchFileException FileSystemException SecurityException SocketException ConnectException"
    " UnknownHostException",
    "memory": "OutOfMemoryError",
    "crash index": "IndexOutOfBoundsException ArrayIndexOutOfBoundsException"
    " StringIndexOutOfBoundsException",
    "crash null": "NullPointerException",
    "crash type": "ClassCastException",
    "crash empty": "EmptyStackException NoSuchElementException",
    "crash division": "ArithmeticException",
}
BY_TEXT: tuple[tuple[str, str, str], ...] = (
    ("IndexOutOfBoundsException", r"for length 0\b|size: 0\b", "crash empty"),
    ("NoSuchElementException", "no line found", "reads_input"),
    ("UnsupportedOperationException", "implement|todo", "not_implemented"),
    ("RuntimeException", "not implemented", "not_implemented"),
    ("RuntimeException", r"java\.(io|nio\.file)\.", "file_access"),
)
WORDS = {
    "crash_null": "null",
    "reads_input": "new Scanner(System.in)",
    "exit": "System.exit",
    "sleeping": "Thread.sleep",
}
