import pytest  # never installed

def test_todo():
    pass
