"""A stand-in for what a CI service keeps between jobs, and for the API that serves it."""

import io
import json
import threading
import zipfile
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

TOKEN = "job-token"
STORE = "reports/store.sqlite"
GITHUB, GITLAB = "/repos/uni/course/actions/artifacts", "/projects/7/packages"


class Service:
    def __init__(self):
        self.url = ""
        self.caches = {}
        """Files by path, for each key; the newest last."""
        self.artefacts = []
        """Each has a `name` and `files`, and may override the fields of GitHub's listing."""
        self.package_files = {}
        """GitLab's copies of the store, by their running number."""
        self.downloads = {}
        self.outage = None
        """An HTTP status that the API answers everything with."""

    def environment(self):
        return {
            "GITHUB_API_URL": self.url,
            "GITHUB_REPOSITORY": "uni/course",
            "GITHUB_REPOSITORY_ID": "7",
            "GITHUB_REF_NAME": "term/1",
            "CI_API_V4_URL": self.url,
            "CI_PROJECT_ID": "7",
            "CI_COMMIT_REF_SLUG": "term-1",
            "CI_JOB_TOKEN": TOKEN,
            "no_proxy": "127.0.0.1",
        }

    def answer(self, method, path, headers, content):
        """A status, and the body or the address to go on to."""
        tokens = {headers["Authorization"], headers["JOB-TOKEN"]} - {None}
        if path in self.downloads:
            return (400, b"") if tokens else (200, self.downloads[path])
        if self.outage or not tokens & {TOKEN, f"Bearer {TOKEN}"}:
            return self.outage or 401, b""
        if path.startswith(GITHUB):
            return self._github(method, path.removeprefix(GITHUB))
        if path.startswith(GITLAB):
            return self._gitlab(method, path.removeprefix(GITLAB), content)
        # On GitLab's free tier, that includes the artefacts.
        return 403, b""

    def _github(self, method, path):
        if path.startswith("?name="):
            return 200, self._listing(path.removeprefix("?name=").partition("&")[0])
        artefact = self.artefacts[int(path.split("/")[1])]
        if method == "DELETE":
            artefact["name"] = None
            return 204, b""
        files = artefact["files"]
        return self._redirect(zipped({n.removeprefix("reports/"): files[n] for n in files}))

    def _gitlab(self, method, path, content):
        files = self.package_files
        if path == "/generic/maze-grader-store/term-1/store.sqlite":
            if method == "PUT":
                files[max(files, default=0) + 1] = content
                return 201, b"{}"
            return self._redirect(files[max(files)]) if files else (404, b"")
        if path.startswith("?package_name=maze-grader-store"):
            versions = {4: "another-branch", 5: "term-1"}.items()
            listed = [{"id": n, "name": "maze-grader-store", "version": v} for n, v in versions]
            return 200, json.dumps(listed).encode()
        if path.startswith("/5/package_files?"):
            return 200, json.dumps([{"id": number} for number in files]).encode()
        if path.startswith("/5/package_files/") and method == "DELETE":
            del files[int(path.rpartition("/")[2])]
            return 204, b""
        return 404, b""

    def _redirect(self, content):
        self.downloads["/storage"] = content
        return 302, b"/storage"

    def _listing(self, name):
        run = {"head_branch": "term/1", "head_repository_id": 7}
        listed = [
            {"id": number, "expired": False, "created_at": f"2030-01-{number + 1:02}T02:30:00Z"}
            | {"workflow_run": run}
            | artefact.get("fields", {})
            for number, artefact in enumerate(self.artefacts)
            if artefact["name"] == name
        ]
        return json.dumps({"artifacts": listed[::-1]}).encode()


def zipped(files):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return content.getvalue()


@contextmanager
def serving():
    service = Service()

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            content = self.rfile.read(int(self.headers["Content-Length"] or 0))
            status, body = service.answer(self.command, self.path, self.headers, content)
            self.send_response(status)
            if status == 302:
                self.send_header("Location", body.decode())
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            self.wfile.write(body)

        do_PUT = do_DELETE = do_GET

        def log_message(self, *arguments):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        service.url = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield service
        finally:
            server.shutdown()
