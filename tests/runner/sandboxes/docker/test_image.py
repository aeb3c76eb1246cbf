import dataclasses
import re
import subprocess
import sys
import uuid

import pytest

from grader.errors import GraderFailure, InputError
from grader.languages.registry import SUFFIXES
from grader.runner.sandbox_choice import choose_sandbox
from grader.runner.sandboxes.docker import image
from grader.runner.sandboxes.docker.image import BASE_VARIABLE, Context, provide_image


def test_the_context_holds_the_guests_and_nothing_that_could_solve_or_judge():
    names = Context.current().files
    assert "grader/exercises/maze/languages/python/guest/main.py" in names
    assert not [name for name in names if re.match("reference/ex|grader/(mazes|sco)|fix", name)]


def test_what_runs_in_the_image_needs_only_its_files_and_the_standard_library(tmp_path):
    for name, content in Context.current().files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_bytes(content)
    modules = ["runner.sandboxes.docker.agent", *(f"languages.{n}.toolchain" for n in SUFFIXES)]
    code = "; ".join(f"import grader.{module}" for module in modules)
    subprocess.run([sys.executable, "-S", "-E", "-c", code], cwd=tmp_path, check=True)


def test_a_name_in_the_dockerfile_that_matches_nothing_is_an_error(tmp_path, monkeypatch):
    (tmp_path / "Dockerfile").write_text("FROM base\nCOPY grader/model grader/moved /src/\n")
    monkeypatch.setattr(image, "data_path", tmp_path.joinpath)
    with pytest.raises(GraderFailure, match="grader/moved, which is gone"):
        Context.current()


def test_the_tag_changes_with_the_files_and_with_the_base(monkeypatch):
    context = Context.current()
    changed = [context.files | {name: text + b" "} for name, text in [*context.files.items()][::20]]
    tags = {dataclasses.replace(context, files=files).tag for files in changed}
    assert Context.current().tag == context.tag
    monkeypatch.setenv(BASE_VARIABLE, "another")
    assert len(tags | {context.tag, Context.current().tag}) == len(changed) + 2


def test_an_image_that_is_there_is_used_without_a_word(relay, capsys):
    found = provide_image(relay.client, Context.current())
    assert found.toolchains["python"].version.startswith("Python 3.")
    assert found.toolchains["java"].version.startswith("Java ")
    assert capsys.readouterr().err == ""


def test_an_image_with_another_python_never_stands_in_for_the_courses(relay, monkeypatch):
    context = Context.current()
    monkeypatch.setattr(image.Context, "current", lambda _: context)
    with pytest.raises(InputError, match=r"The Docker image has Python 3\.[\d.]+, not 3\.77"):
        choose_sandbox("docker", ["python"], (), {"python": "3.77"})


def test_a_failed_build_shows_its_last_words_and_is_not_repeated(
    sandbox, relay, monkeypatch, capsys
):
    base = provide_image(relay.client, Context.current()).id
    steps = f"FROM {base} AS sandbox\nRUN echo {uuid.uuid4()} no mirror | tr a-z A-Z && false\n"
    monkeypatch.setattr(
        image.Context, "current", lambda _: Context({"Dockerfile": steps.encode()}, "")
    )
    for language in ("python", "java"):
        with pytest.raises(GraderFailure, match=rf"(?s)NO MIRROR.*{BASE_VARIABLE}"):
            sandbox.toolchain(language)
    assert capsys.readouterr().err.count("Building the Docker image") == 1
