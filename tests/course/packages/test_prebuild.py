"""What VPL's server builds once is all that an upload starts."""

import base64
import io
import shutil
import zipfile

import pytest

from grader.config.load import load_config
from grader.course.packages.contents import vpl_package
from grader.course.packages.upload import grade_upload
from grader.exercises.registry import KINDS, load_sheet
from grader.exercises.tests.java.guest import JUnitGuest
from grader.exercises.tests.java.jars import Jars
from grader.languages.toolchains import host_toolchain
from grader.resources import data_path
from grader.runner.workbench import Workbench
from tests.support.sheet import needs_jdk

pytestmark = needs_jdk
EXAMPLE = data_path("fixtures/examples/way-out")


@pytest.fixture(scope="module")
def unpacked(tmp_path_factory):
    folder = tmp_path_factory.mktemp("vpl")
    zipfile.ZipFile(io.BytesIO(vpl_package(load_config(EXAMPLE / "grade.toml")))).extractall(folder)
    data = (folder / "vpl_evaluate.sh").read_text().rpartition("The rest is data.\n")[2]
    zipfile.ZipFile(io.BytesIO(base64.b64decode(data))).extractall(folder)
    return folder


def digest_of(language, guest):
    return guest.guest_recipe(host_toolchain(language)).digest


@pytest.fixture(scope="module")
def prebuilt(unpacked):
    config = load_config(unpacked / "server/prebuild.toml")
    return {digest_of(*each) for kind in KINDS.values() for each in kind.guests_to_prebuild(config)}


def test_the_server_builds_junit_with_the_jars_of_the_course(unpacked, prebuilt):
    (task,) = load_sheet(load_config(unpacked / "course/grade.toml"))
    assert digest_of("java", JUnitGuest(Jars(task.materials["java"].lib))) in prebuilt


def test_an_upload_starts_only_prebuilt_guests_of_its_language(unpacked, prebuilt, monkeypatch):
    started, provide = set(), Workbench.guest
    monkeypatch.setattr(
        Workbench, "guest", lambda bench, *guest: started.add(guest) or provide(bench, *guest)
    )
    upload = shutil.copytree(EXAMPLE / "submissions/ada-invented", unpacked / "upload")
    _, result, _ = grade_upload(load_config(unpacked / "course/grade.toml"), upload, None, None)
    assert (result.score, {language for language, _ in started}) == (100, {"python"})
    assert {digest_of(*each) for each in started} <= prebuilt
