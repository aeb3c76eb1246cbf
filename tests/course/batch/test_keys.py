import pytest

from grader.course.batch.keys import code_digest


def test_a_folder_that_is_gone_is_an_error_and_not_an_empty_digest():
    assert code_digest(("model",)) != code_digest(("model", "scoring"))
    with pytest.raises(FileNotFoundError, match="moved_away"):
        code_digest(("model", "moved_away"))
