import dataclasses
import re
import subprocess
import sys
import uuid

import pytest

from grader.errors import GraderFailure, InputError
from grader.exercises.maze.referee import REFEREE_FILES
from grader.languages.toolchains import FOLDER, Recipe
from grader.model.command import Command
from grader.runner.sandbox_choice import choose_sandbox
from grader.runner.sandboxes.docker import image
from grader.runner.sandboxes.docker.image import BASE_VARIABLE, Context, provide_image
from tests.runner.sandboxes.docker.programs import finish


def test_the_context_holds_nothing_of_an_exercise():
    names = Context.current().files
    assert "grader/runner/sandboxes/docker/agent.py" in names
    assert not [name for name in names if re.match("reference|grader/(exercises|sco)|fix", name)]


def test_what_runs_in_an_image_needs_only_its_files_and_the_standard_library(tmp_path):
    steps = Context.current().files["Dockerfile"].decode().partition("toolchains.json")
    for before, code in [
        (steps[0], "import grader.languages.toolchains, grader.languages.java.jdk"),
        (steps[2], "import grader.runner.sandboxes.docker.agent"),
        (steps[2], "import grader.exercises.maze.referee.referee"),
    ]:
        patterns = [name for line in image._COPIED.findall(before) for name in line.split()]
        patterns += ["grader/exercises/__init__.py", *REFEREE_FILES] * ("maze" in code)
        folder = tmp_path / uuid.uuid4().hex
        for name, content in image._project_files(patterns).items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(content)
        subprocess.run([sys.executable, "-S", "-E", "-c", code], cwd=folder, check=True)


def test_a_guest_is_built_in_an_image_of_its_own(sandbox):
    python = sandbox.toolchain("python")
    files = {"word": uuid.uuid4().hex.encode()}
    built = sandbox.provide(python, Recipe("trial", files, ("cp", "word", f"{FOLDER}/copy")))
    argv = python.executable, "-I", "-S", "-c", f"print(open('{built.guest}/copy').read())"
    said, _ = finish(sandbox.start(Command(argv, 64, readable=(built.guest,))))
    assert said.strip().encode() == files["word"]
    assert "FileNotFoundError" in finish(sandbox.start(Command(argv, 64)))[1].stderr
    with pytest.raises(GraderFailure, match=r"(?s)guest trial could not be built.*absent"):
        sandbox.provide(python, Recipe("trial", files, ("cat", "absent")))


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
