"""The kinds of failure that are nobody's grade."""


class InputError(Exception):
    """A wrong call or a bad file. The text names the file and the cause; `grade` exits 2."""


class GraderFailure(Exception):
    """The grader could not do its job for a hand-in, which is then `not_graded`, never 0."""


class MissingVersion(GraderFailure):
    """The course's version of a language is not there. The text says how to get it."""


def place_of_bug(bug: Exception) -> str:
    """Students read it too, so it omits the exception's text, which may quote a hidden case."""
    import traceback
    from pathlib import Path

    frame = traceback.extract_tb(bug.__traceback__)[-1]
    return f"{type(bug).__name__} in {'/'.join(Path(frame.filename).parts[-2:])}:{frame.lineno}"
