"""Uses the app as its pages do, without a browser."""

import errno
import re
from html import unescape
from pathlib import Path

from grader.course.marking.addressees import file_stem
from grader.course.review.app import create_app
from grader.course.review.classroom import Classroom

OWN = {"Origin": "http://localhost"}
ADA, BOB, CEM, EVE = "Ada Byron_11", "Bob Stone_12", "Cem Kaya_13", "Eve_15"


class Tab:
    """One open page of one running app. With `beside`, that is the app of another tab."""

    def __init__(self, course, hand_in_id=ADA, me="Kim", beside=None):
        self.course, self.id = course, hand_in_id
        self.room = beside.room if beside else Classroom(course.out)
        self.app = beside.app if beside else create_app(self.room, "token")
        self.client = self.app.test_client()
        self.client.set_cookie("tutor", me)
        self.path = f"/token/hand-in/{file_stem(hand_in_id)}"
        self.reload()

    def reload(self):
        assert self._see(self.client.get(self.path)) == 200, self.text
        self.source = self.room.decider.decided[self.id].to_grade.files[:1]

    def _see(self, response):
        self.html, self.text, self.json = response.text, unescape(response.text), response.json
        if found := re.search(r'data-version="(.+?)"', self.text):
            self.version = found[1]
        return response.status_code

    def save(self, action="set_values", headers=OWN, seen=None, **form):
        form |= {f"seen.{name}": value for name, value in (seen or {}).items()}
        return self.post(self.path, headers, action=action, version=self.version, **form)

    def post(self, path, /, headers=OWN, **form):
        return self._see(self.client.post(path, data=form, headers=headers))

    def for_many(self, action, *ids, **form):
        return self.post("/token/", action=action, stem=list(map(file_stem, ids)), **form)

    def edit(self, text, **form):
        (file,) = self.source
        return self.save("edit", path=file.path, source=text, seen={"source": file.text}, **form)

    def undo(self, name=None):
        """By default, as the page's Undo button does."""
        name = name or re.search(r'name="save" value="(.*?)"', self.html)[1]
        return self.save("undo", save=name)

    def remarks(self):
        """What the Remove button of each line comment sends."""
        pattern = (
            r'name="comment" value="(\w+)"><input type="hidden" name="seen.text" value="(.*?)"'
        )
        found = re.findall(pattern, self.html, re.DOTALL)
        return [{"comment": key, "seen.text": unescape(text)} for key, text in found]

    @staticmethod
    def hidden_fields(html):
        found = re.findall(r'type="hidden" name="(.*?)" value="(.*?)"', html)
        return [(unescape(name), unescape(value)) for name, value in found]

    @property
    def status(self):
        return re.search(r'data-saved="(.*?)"', self.text)[1]

    @property
    def saves(self):
        return sorted(path.stem for path in self.course.folder.glob("marking/changes/*"))

    @property
    def result(self):
        self.room.refresh()
        return self.room.row(self.id).result

    @property
    def entry(self):
        self.room.refresh()
        return self.room.decider.decided[self.id].entry


def fill_disk(monkeypatch, after):
    """There is room for `after` more files."""
    write, written = Path.write_bytes, []

    def write_if_room(path, content):
        written.append(path)
        if len(written) > after:
            write(path, content[:10])
            raise OSError(errno.ENOSPC, "No space left on device")
        return write(path, content)

    monkeypatch.setattr(Path, "write_bytes", write_if_room)
