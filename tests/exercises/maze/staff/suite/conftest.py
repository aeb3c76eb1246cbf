import pytest

from grader.config.load import load_config
from grader.config.seed import VARIABLE


@pytest.fixture
def course(tmp_path, monkeypatch):
    """Writes a config and further files, and loads the config."""
    monkeypatch.delenv(VARIABLE, raising=False)

    def course(toml, files=None):
        for name, text in {"grade.toml": toml, **(files or {})}.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(text, "utf-8")
        return load_config(tmp_path / "grade.toml")

    return course
