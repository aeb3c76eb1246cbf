"""Finds, stores and scores a suggested fix: for failing runs, or for a failing build."""

from collections.abc import Callable, Sequence
from itertools import islice
from typing import Any

from grader.diagnosis.edits.candidates import against_error
from grader.diagnosis.edits.search import MAX_EDITS, Case, Search, Trial, Trials, changed_lines
from grader.files import digest
from grader.languages.editing import Editable
from grader.model.diff import unified_diff
from grader.model.finding import Finding
from grader.model.fix import Fixed, SuggestedFix
from grader.model.hand_in import Files
from grader.model.program import Build
from grader.model.run import Location

Mends = dict[str, Files | None]
"""The results of earlier searches. New ones are added."""

_TRIES_PER_ERROR = 12
_CASES_TO_CHOOSE_ON = 3


def fix_runs(
    trials: Trials[Case], mends: Mends, sample: Sequence[Trial[Case]], suspects: Sequence[Location]
) -> Fixed | None:
    """Only public cases decide on an edit. Hidden ones count in the score that it would earn."""
    search = Search(trials, sample, Editable(trials.files[0], trials.vocabulary).language.TRIES)
    return _fixed(
        trials, mends, lambda: search.mend(trials.files, suspects), sample[0].case, suspects
    )


def fix_build(trials: Trials[Any], mends: Mends, build: Build) -> Fixed | None:
    def passed(files: Files) -> int:
        return sum(trials.run(files, case).passed for case in trials.public[:_CASES_TO_CHOOSE_ON])

    def search() -> Files | None:
        versions = _buildable(trials, build)
        return max(versions, key=passed) if versions[1:] else next(iter(versions), None)

    return _fixed(trials, mends, search)


def short_digest(*parts: object) -> str:
    return digest(*parts)[:32]


def _fixed(
    trials: Trials[Any], mends: Mends, search: Callable[[], Files | None], *question: object
) -> Fixed | None:
    if (key := short_digest(trials.key, question)) not in mends:
        mends[key] = search()
    if (files := mends[key]) is None:
        return None
    score, passes_all = trials.score(files)
    changed = tuple(file for file in files if file not in trials.files)
    fix = SuggestedFix(unified_diff(trials.files, files), score, changed, passes_all)
    return Fixed(fix, tuple(changed_lines(trials.files, files)))


def _buildable(trials: Trials[Any], build: Build) -> list[Files]:
    """The versions that build, the likeliest first. Empty if the errors are no small ones."""
    files = trials.files
    for _ in range(MAX_EDITS):
        error = _first_error(build)
        if not (error and error.location):
            break
        (file,) = (each for each in files if each.path == error.location.path)
        edits = against_error(
            file, error.location.line, error.detail.partition("\n\n")[0], trials.vocabulary
        )
        mended, further = [], []
        for edited in islice(edits, _TRIES_PER_ERROR):
            version = tuple(edited if each is file else each for each in files)
            built = trials.build(version)
            if built.runnable:
                mended.append(version)
            elif _is_past(error, _first_error(built)):
                further.append((version, built))
        if mended or not further:
            return mended
        files, build = further[0]
    return []


def _first_error(build: Build) -> Finding | None:
    return next((each for each in build.findings if each.code == "compile_error"), None)


def _is_past(old: Finding, new: Finding | None) -> bool:
    """The compiler now stops elsewhere. One line further may be the same error, pushed down."""
    if not (new and new.location and old.location):
        return False
    moved = new.location.line - old.location.line
    return (
        new.location.path != old.location.path
        or moved not in (0, 1)
        or (moved == 1 and _headline(new) == _headline(old))
    )


def _headline(error: Finding) -> str:
    return error.detail.partition("\n")[0].partition(": ")[2]
