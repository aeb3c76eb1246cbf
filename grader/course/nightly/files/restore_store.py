"""Takes the store from the last run's artefacts if the cached one is missing, damaged or older.

The store holds the students' history, and a CI cache may be evicted at any time, or differ from
runner to runner. Usage: restore_store.py github|gitlab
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
from urllib.error import HTTPError
from urllib.parse import quote
from urllib.request import Request, urlopen

STORE = Path("reports/store.sqlite")
UNUSABLE = -1


def download(url: str, header: str, token: str, target: Path) -> Path:
    request = Request(url)
    # The answer redirects to a storage service, which must not get the token.
    request.add_unredirected_header(header, token)
    with urlopen(request, timeout=60) as answer, target.open("wb") as file:
        shutil.copyfileobj(answer, file)
        if answer.length:
            raise OSError("the download broke off")
    return target


def from_github(folder: Path) -> None:
    api = f"{environ['GITHUB_API_URL']}/repos/{environ['GITHUB_REPOSITORY']}/actions/artifacts"
    token = "Authorization", f"Bearer {environ['GITHUB_TOKEN']}"
    listing = download(f"{api}?name=maze-grader-store&per_page=100", *token, folder / "list.json")
    ours = [
        artefact
        for artefact in json.loads(listing.read_bytes())["artifacts"]
        if not artefact["expired"]
        and artefact["workflow_run"]["head_branch"] == environ["GITHUB_REF_NAME"]
        # Not from a fork's pull request.
        and str(artefact["workflow_run"]["head_repository_id"]) == environ["GITHUB_REPOSITORY_ID"]
    ]
    if ours:
        newest = max(ours, key=lambda artefact: artefact["created_at"])
        path = download(f"{api}/{newest['id']}/zip", *token, folder / "store.zip")
        with zipfile.ZipFile(path) as archive:
            archive.extractall(folder)


def from_gitlab(folder: Path) -> None:
    branch, job = (quote(environ[name], safe="") for name in ("CI_COMMIT_REF_NAME", "CI_JOB_NAME"))
    api = f"{environ['CI_API_V4_URL']}/projects/{environ['CI_PROJECT_ID']}/jobs/artifacts"
    url = f"{api}/{branch}/raw/{STORE}?job={job}"
    try:
        download(url, "JOB-TOKEN", environ["CI_JOB_TOKEN"], folder / STORE.name)
    except HTTPError as error:
        if error.code in (HTTPStatus.UNAUTHORIZED, HTTPStatus.FORBIDDEN):
            print("This GitLab lets no job read artefacts, so only the cache keeps the history.")
        elif error.code != HTTPStatus.NOT_FOUND:
            raise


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


def main(service: str) -> None:
    cached = history_length(STORE)
    with TemporaryDirectory() as name:
        folder = Path(name)
        try:
            {"github": from_github, "gitlab": from_gitlab}[service](folder)
        except (OSError, HTTPException, ValueError, zipfile.BadZipFile) as error:
            problem = f"The last run's store could not be fetched: {error}."
            if cached == UNUSABLE:
                sys.exit(f"{problem} Going on would lose the history, so run the job again later.")
            print(f"{problem} Using the cached store.")
            return
        if history_length(folder / STORE.name) > cached:
            STORE.parent.mkdir(exist_ok=True)
            Path(f"{STORE}-journal").unlink(missing_ok=True)
            shutil.move(folder / STORE.name, STORE)
            print("Using the store from the last run's artefacts.")
        elif STORE.exists():
            print("Using the cached store.")
        else:
            print("There is no store from an earlier run: the history begins with this one.")


if __name__ == "__main__":
    main(sys.argv[1])
