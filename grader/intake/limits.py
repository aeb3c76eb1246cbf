"""How much intake reads. Past a limit a hand-in is refused, which is never a score of 0."""

from grader.messages import Message, message

MB = 1_000_000

# For one hand-in, clutter left out.
MAX_SOURCE_BYTES = 1 * MB
MAX_TOTAL_SOURCE_BYTES = 8 * MB
MAX_SOURCES = 1_000
MAX_ENTRIES = 20_000
MAX_NESTING = 3
MAX_ARCHIVES = 50
MAX_INNER_ARCHIVE_BYTES = 150 * MB
MAX_DEPTH = 40
MAX_PATH_BYTES = 800
MAX_NAME_BYTES = 255

# For the files that its program may read. Past these a file is left out, and nothing is refused.
MAX_DATA_BYTES = 8 * MB
MAX_UNNAMED_DATA_BYTES = MB // 10
MAX_DATA_ENTRIES = 500
MAX_OTHER_FILE_BYTES = 50 * MB

# For the archives of one hand-in. Their clutter has to be listed, and in a tar unpacked, before it
# can be skipped.
MAX_LISTED_ENTRIES = 200_000
MAX_LISTING_BYTES = 32 * MB
MAX_TAR_BYTES = 500 * MB

MAX_CLASS_SOURCE_BYTES = 200 * MB


class Refusal(Exception):
    """Why a hand-in cannot be read."""

    def __init__(self, key: str, /, **params: str | int) -> None:
        super().__init__(key)
        self.message: Message = message(key, **params)
