import os
from contextlib import closing

import pytest

from grader.config.limits import Limits
from grader.config.settings import Settings
from grader.errors import InputError
from grader.runner.sandbox_choice import choose_sandbox
from grader.runner.workbench import Workbench


def _bench(name):
    if name == "docker" and not os.environ.get("DOCKER_HOST"):
        pytest.skip("DOCKER_HOST names no engine")
    try:
        sandbox = choose_sandbox(name, ["python"])
    except InputError as error:
        pytest.skip(str(error))
    with closing(Workbench(Settings(limits=Limits(memory_mb=64)), sandbox)) as bench:
        yield bench


@pytest.fixture(scope="package")
def bench():
    yield from _bench("auto")


@pytest.fixture(scope="module", params=["landlock", "chroot", "docker", "none"])
def each_bench(request):
    yield from _bench(request.param)
