"""The files of the nightly job. They use only the `grade` command, so they outlast upgrades."""

from pathlib import Path

_SOURCES = {
    ".github/workflows/nightly.yml": "github.yml",
    ".gitlab-ci.yml": "gitlab.yml",
    ".ci/nightly.sh": "nightly.sh",
    ".ci/storage.py": "storage.py",
}


def workflow_files() -> dict[str, str]:
    """Texts by their path in a course folder. None has to be executable."""
    folder = Path(__file__).with_name("files")
    return {path: (folder / name).read_text("utf-8") for path, name in _SOURCES.items()}
