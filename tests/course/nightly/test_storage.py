"""Which store a job goes on with: the cached one, or the copy; and what is deleted."""

import os
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from grader.course.nightly.workflows import workflow_files
from tests.course.nightly.services import STORE, TOKEN

BOTH = pytest.mark.parametrize("name", ["github", "gitlab"])


def store(entries, label=0):
    with closing(sqlite3.connect(":memory:")) as database:
        database.executescript(f"CREATE TABLE history (id); PRAGMA user_version = {label};")
        with database:
            database.executemany("INSERT INTO history VALUES (?)", [["ada"]] * entries)
        return database.serialize()


def artefact(content, **fields):
    return {"name": "maze-grader-store", "files": {STORE: content}, "fields": fields}


def run(folder, service, step, name, cached=None):
    """The exit status, the log and the store."""
    path = folder / STORE
    if cached:
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(cached)
    done = subprocess.run(
        [sys.executable, "-I", "-S", "-", step, name],
        input=workflow_files()[".ci/storage.py"],
        cwd=folder,
        env=os.environ | service.environment() | {"GITHUB_TOKEN": TOKEN},
        capture_output=True,
        text=True,
    )
    assert "Traceback" not in done.stderr
    return done.returncode, done.stdout + done.stderr, path.read_bytes() if path.exists() else None


def restore(folder, service, name, cached=None):
    return run(folder, service, "restore", name, cached)


@BOTH
@pytest.mark.parametrize(
    ("cached", "keeps_cache"),
    [(None, False), (b"damaged" * 99, False), (store(1), False), (store(2, label=1), True)],
    ids=["evicted", "damaged", "older", "as new"],
)
def test_the_longer_history_wins(tmp_path, service, name, cached, keeps_cache):
    service.artefacts += [artefact(store(1)), artefact(store(2))]
    service.package_files |= {1: store(1), 2: store(2)}
    status, _, chosen = restore(tmp_path, service, name, cached)
    assert (status, chosen) == (0, cached if keeps_cache else store(2))


@BOTH
def test_an_outage_stops_the_job_only_if_the_history_would_be_lost(tmp_path, service, name):
    service.outage = 503
    status, log, chosen = restore(tmp_path, service, name)
    assert (status, chosen) == (1, None)
    assert "would lose the history" in log
    assert restore(tmp_path, service, name, store(1))[::2] == (0, store(1))


def test_a_gitlab_that_forbids_the_download_is_named_and_the_job_goes_on(tmp_path, service):
    service.outage = 403
    status, log, _ = restore(tmp_path, service, "gitlab")
    assert status == 0
    assert "only the cache keeps the history" in log


def test_artefacts_of_forks_and_other_branches_and_expired_ones_are_left(tmp_path, service):
    service.artefacts += [
        artefact(store(1)),
        artefact(store(2), expired=True),
        artefact(store(3), workflow_run={"head_branch": "trial", "head_repository_id": 7}),
        artefact(store(4), workflow_run={"head_branch": "term/1", "head_repository_id": 8}),
    ]
    assert restore(tmp_path, service, "github")[2] == store(1)


def test_github_keeps_only_the_last_nights_artefacts_of_this_branch(tmp_path, service):
    other = artefact(b"", workflow_run={"head_branch": "trial", "head_repository_id": 7})
    for night in (b"1", b"2", b"3"):
        service.artefacts += [artefact(night), artefact(night) | {"name": "reports"}]
    service.artefacts.insert(0, other)
    assert run(tmp_path, service, "keep", "github")[:2] == (0, "")
    assert [each["files"][STORE] for each in service.artefacts if each["name"]] == [b"", b"3", b"3"]


def test_gitlab_keeps_the_last_two_stores_and_no_damaged_one(tmp_path, service):
    for cached in (store(1), store(2), store(3), b"damaged" * 99):
        assert run(tmp_path, service, "keep", "gitlab", cached)[:2] == (0, "")
    assert list(service.package_files.values()) == [store(2), store(3)]


@BOTH
def test_an_outage_after_grading_is_only_a_warning(tmp_path, service, name):
    service.outage = 503
    status, log, _ = run(tmp_path, service, "keep", name, store(1))
    assert (status, log[:8]) == (0, "Warning:")
