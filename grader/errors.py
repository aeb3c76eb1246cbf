"""The kinds of failure that are nobody's grade."""


class InputError(Exception):
    """A wrong call or a bad file. The text names the file and the cause; `grade` exits 2."""


class GraderFailure(Exception):
    """The grader could not do its job for a hand-in, which is then `not_graded`, never 0."""


class MissingVersion(GraderFailure):
    """The course's version of a language is not there. The text says how to get it."""
