"""Keeps a second copy of the store with the CI service, and frees the space of older files.

The store holds the students' history, and a CI cache may be evicted at any time, or differ from
runner to runner. GitHub keeps the copy as an artefact. GitLab keeps it in the package registry,
since its free tier lets no job read artefacts. Usage: storage.py restore|keep github|gitlab
"""

import json
import shutil
import sqlite3
import sys
import zipfile
from contextlib import closing
from http import HTTPStatus
from http.client import HTTPException
from os import environ
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from urllib.error import HTTPError
from urllib.request import Request, urlopen

STORE = Path("reports/store.sqlite")
NAME = "maze-grader-store"
UNUSABLE = -1
FAILURES = (OSError, HTTPException, ValueError, zipfile.BadZipFile)


class Api:
    def __init__(self, root: str, header: str, token: str) -> None:
        self._root, self._token = root, (header, token)

    def call(self, path: str, method: str = "GET", content: bytes | None = None) -> bytes:
        headers = {"Content-Type": "application/octet-stream"} if content else {}
        request = Request(self._root + path, content, headers, method=method)
        # A download redirects to a storage service, which must not get the token.
        request.add_unredirected_header(*self._token)
        with urlopen(request, timeout=60) as answer:
            return bytes(answer.read())

    def read(self, path: str) -> Any:
        return json.loads(self.call(path))


class GitHub:
    def __init__(self) -> None:
        root = f"{environ['GITHUB_API_URL']}/repos/{environ['GITHUB_REPOSITORY']}/actions/artifacts"
        self._api = Api(root, "Authorization", f"Bearer {environ['GITHUB_TOKEN']}")

    def fetch(self, folder: Path) -> None:
        for number in self._artefacts(NAME)[-1:]:
            (folder / "store.zip").write_bytes(self._api.call(f"/{number}/zip"))
            with zipfile.ZipFile(folder / "store.zip") as archive:
                archive.extractall(folder)

    def keep(self) -> None:
        """The workflow uploads next. With the last night's, that makes two of each."""
        for name in (NAME, "reports"):
            for number in self._artefacts(name)[:-1]:
                self._api.call(f"/{number}", "DELETE")

    def _artefacts(self, name: str) -> list[int]:
        """This branch's, the oldest first. None is from a fork's pull request."""
        listed = self._api.read(f"?name={name}&per_page=100")["artifacts"]
        return [
            each["id"]
            for each in sorted(listed, key=lambda each: each["created_at"])
            if not each["expired"]
            and each["workflow_run"]["head_branch"] == environ["GITHUB_REF_NAME"]
            and str(each["workflow_run"]["head_repository_id"]) == environ["GITHUB_REPOSITORY_ID"]
        ]


class GitLab:
    def __init__(self) -> None:
        root = f"{environ['CI_API_V4_URL']}/projects/{environ['CI_PROJECT_ID']}/packages"
        self._api = Api(root, "JOB-TOKEN", environ["CI_JOB_TOKEN"])
        self._version = environ["CI_COMMIT_REF_SLUG"]
        # Of several files of one name, GitLab serves the newest.
        self._file = f"/generic/{NAME}/{self._version}/{STORE.name}"

    def fetch(self, folder: Path) -> None:
        try:
            (folder / STORE.name).write_bytes(self._api.call(self._file))
        except HTTPError as error:
            if error.code in (HTTPStatus.UNAUTHORIZED, HTTPStatus.FORBIDDEN):
                print(
                    "The package registry is closed to jobs, so only the cache keeps the history."
                )
            elif error.code != HTTPStatus.NOT_FOUND:
                raise

    def keep(self) -> None:
        if history_length(STORE) == UNUSABLE:
            return
        self._api.call(self._file, "PUT", STORE.read_bytes())
        for package in self._api.read(f"?package_name={NAME}&per_page=100"):
            if (package["name"], package["version"]) == (NAME, self._version):
                files = f"/{package['id']}/package_files"
                numbers = sorted(each["id"] for each in self._api.read(f"{files}?per_page=100"))
                for number in numbers[:-2]:
                    self._api.call(f"{files}/{number}", "DELETE")


def history_length(store: Path) -> int:
    """The history only grows. Reading also undoes a write that was cut off."""
    if not store.is_file():
        return UNUSABLE
    try:
        with closing(sqlite3.connect(store)) as database:
            if database.execute("PRAGMA quick_check").fetchone() != ("ok",):
                return UNUSABLE
            return int(database.execute("SELECT count(*) FROM history").fetchone()[0])
    except sqlite3.DatabaseError:
        return UNUSABLE


def restore(service: GitHub | GitLab) -> None:
    """Goes on with the copy if the cached store is missing, damaged or older."""
    cached = history_length(STORE)
    with TemporaryDirectory() as name:
        folder = Path(name)
        try:
            service.fetch(folder)
        except FAILURES as error:
            problem = f"The last run's store could not be fetched: {error}."
            if cached == UNUSABLE:
                sys.exit(f"{problem} Going on would lose the history, so run the job again later.")
            print(f"{problem} Using the cached store.")
            return
        if history_length(folder / STORE.name) > cached:
            STORE.parent.mkdir(exist_ok=True)
            Path(f"{STORE}-journal").unlink(missing_ok=True)
            shutil.move(folder / STORE.name, STORE)
            print("Using the last run's copy of the store.")
        elif STORE.exists():
            print("Using the cached store.")
        else:
            print("There is no store from an earlier run: the history begins with this one.")


def keep(service: GitHub | GitLab) -> None:
    """Never fails the job: the night's grades stand, and the cache has the store."""
    try:
        service.keep()
    except FAILURES as error:
        print(f"Warning: the stored files could not be brought up to date: {error}.")


if __name__ == "__main__":
    step, service_name = sys.argv[1:]
    {"restore": restore, "keep": keep}[step](GitHub() if service_name == "github" else GitLab())
