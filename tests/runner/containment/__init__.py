import pytest

# Here, since tests in other folders import it before this folder's conftest.py is read.
pytest.register_assert_rewrite("tests.runner.containment.court")
