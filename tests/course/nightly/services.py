"""A stand-in for what a CI service keeps between jobs, and for the API that serves artefacts."""

import io
import json
import threading
import zipfile
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

TOKEN = "job-token"
STORE = "reports/store.sqlite"


class Service:
    def __init__(self):
        self.url = ""
        self.caches = {}
        """Files by path, for each key; the newest last."""
        self.artefacts = []
        """Each has a `name` and `files`, and may override the fields of GitHub's listing."""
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
            "CI_COMMIT_REF_NAME": "term/1",
            "CI_JOB_NAME": "grade",
            "CI_JOB_TOKEN": TOKEN,
            "no_proxy": "127.0.0.1",
        }

    def answer(self, path, headers):
        """A status, and the body or the address to go on to."""
        tokens = {headers["Authorization"], headers["JOB-TOKEN"]} - {None}
        if path in self.downloads:
            return (400, b"") if tokens else (200, self.downloads[path])
        if self.outage or not tokens & {TOKEN, f"Bearer {TOKEN}"}:
            return self.outage or 401, b""
        github = "/repos/uni/course/actions/artifacts"
        if path.startswith(f"{github}?name=maze-grader-store"):
            return 200, self._listing()
        if path.startswith(github):
            files = self.artefacts[int(path.split("/")[-2])]["files"]
            return self._redirect(zipped({n.removeprefix("reports/"): files[n] for n in files}))
        gitlab = f"/projects/7/jobs/artifacts/term%2F1/raw/{STORE}?job=grade"
        if path == gitlab and self.artefacts:
            return self._redirect(self.artefacts[-1]["files"][STORE])
        return 404, b""

    def _redirect(self, content):
        self.downloads["/storage"] = content
        return 302, b"/storage"

    def _listing(self):
        run = {"head_branch": "term/1", "head_repository_id": 7}
        listed = [
            {"id": number, "expired": False, "created_at": f"2030-01-{number + 1:02}T02:30:00Z"}
            | {"workflow_run": run}
            | artefact.get("fields", {})
            for number, artefact in enumerate(self.artefacts)
            if artefact["name"] == "maze-grader-store"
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
            status, body = service.answer(self.path, self.headers)
            self.send_response(status)
            if status == 302:
                self.send_header("Location", body.decode())
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            self.wfile.write(body)

        def log_message(self, *arguments):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        service.url = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield service
        finally:
            server.shutdown()
