import pytest

from grader.student.kit import checker_archive


def test_a_name_that_matches_no_file_is_an_error(monkeypatch):
    monkeypatch.setitem(checker_archive.ALLOWED, "grader/moved_away", "*.py")
    with pytest.raises(FileNotFoundError, match="moved_away"):
        checker_archive.allowed_files()
