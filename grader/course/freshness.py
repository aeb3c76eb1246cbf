"""Notices that the course's files were edited after the grading that is about to be exported."""

from contextlib import suppress
from pathlib import Path

from grader.config.load import FILE_NAME, load_config
from grader.course.overrides import overrides_path
from grader.errors import InputError


def edited_since(results: Path) -> list[Path]:
    """Looks at the course in the working folder. For a warning, never for a grade."""
    paths = [Path(FILE_NAME)]
    with suppress(InputError):
        config = load_config()
        paths.append(overrides_path(config))
        if roster := config.settings.course.roster:
            paths.append(config.resolve(roster))
    graded_at = results.stat().st_mtime
    return [path for path in paths if path.is_file() and path.stat().st_mtime > graded_at]
