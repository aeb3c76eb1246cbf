"""The app's addresses. A form's answer is the page as it is afterwards."""

from collections.abc import Callable, Iterable
from dataclasses import asdict
from pathlib import PurePosixPath
from typing import Any
from urllib.parse import unquote

import msgspec
from flask import Blueprint, Flask, Response, abort, current_app, g, redirect, request, url_for
from flask.typing import ResponseReturnValue
from jinja2 import StrictUndefined
from werkzeug.exceptions import RequestEntityTooLarge

from grader.course.marking.saving import BadValue, Save, saving
from grader.course.marking.tutors import as_known
from grader.course.marking.undoing import undo
from grader.course.review import (
    actions,
    bulk,
    correcting,
    deductions,
    forms,
    other_files,
    screens,
    version_forms,
)
from grader.course.review.classroom import Classroom
from grader.course.review.forms import Conflict
from grader.course.review.guard import guard
from grader.course.review.queues import Row, View, others_after
from grader.errors import GraderFailure, InputError
from grader.intake.other_files import read_other_file
from grader.reports.file_names import page_paths
from grader.reports.pages import render_pages
from grader.reports.rendering import assets, made_visible

MAX_UPLOAD_BYTES = 30_000_000
MAX_REQUEST_BYTES = MAX_UPLOAD_BYTES + 100_000
TOO_LARGE = f"A file may have {MAX_UPLOAD_BYTES // 1_000_000} MB at most."
_ABOUT_WHAT_IS_GRADED = ("review", "take_fix", "remove_correction", "choose_version", "remove_mail")
_CONFLICT = 409
_ON_A_HAND_IN = (
    *(actions.set_values, actions.full_marks, actions.deduct, actions.partner),
    *(actions.comment_on_line, actions.remove_shared_comment),
    *(actions.review, actions.keep_published, actions.choose),
    *(correcting.take_fix, correcting.edit, correcting.remove_correction),
    *(version_forms.choose_version, version_forms.remove_mail),
)
_ON_MANY = (bulk.give, bulk.keep_published, bulk.review)
_ON_DEDUCTIONS = (deductions.new, deductions.change, deductions.remove, deductions.choose)

routes = Blueprint("review", __name__)


def create_app(classroom: Classroom, token: str) -> Flask:
    app = Flask(__name__, static_url_path=f"/{token}/static")
    app.config.update(
        MAX_CONTENT_LENGTH=MAX_REQUEST_BYTES, MAX_FORM_MEMORY_SIZE=8_000_000, MAX_FORM_PARTS=50_000
    )
    app.jinja_options = {
        "undefined": StrictUndefined,
        "finalize": made_visible,
        "trim_blocks": True,
        "lstrip_blocks": True,
    }
    app.jinja_env.filters.update(screens.FILTERS)
    app.jinja_env.globals.update(max_upload=MAX_UPLOAD_BYTES, too_large=TOO_LARGE)
    app.extensions["classroom"] = classroom
    guard(app, token)
    app.register_blueprint(routes, url_prefix=f"/{token}")
    app.add_url_rule(f"/{token}/base.css", "base_css", _base_css)
    app.add_url_rule(f"/{token}/colours.js", "colours_js", _colours_js)
    return app


def _base_css() -> Response:
    return Response(str(assets("base.css").style), mimetype="text/css")


def _colours_js() -> Response:
    """The pages' own colouring of source, as a module."""
    script = f"{assets('source.js').script}\nexport {{ colourLines, lexer }};"
    return Response(script, mimetype="text/javascript")


@routes.before_request
def _take_turn() -> None:
    g.room = current_app.extensions["classroom"]
    g.room.turn.acquire()
    g.view = View.from_query(request.args)
    g.room.refresh()
    g.me = as_known(unquote(request.cookies.get("tutor", "")).strip()[:200], screens.tutors(g.room))


@routes.teardown_request
def _end_turn(error: BaseException | None) -> None:
    if room := g.pop("room", None):
        room.turn.release()


@routes.errorhandler(InputError)
@routes.errorhandler(GraderFailure)
@routes.errorhandler(OSError)
def _refused(error: Exception) -> ResponseReturnValue:
    return screens.problem(str(error)), 400


@routes.errorhandler(BadValue)
def _bad_value(error: BadValue) -> ResponseReturnValue:
    return screens.problem(str(error).replace(error.key, forms.label(error.key), 1)), 400


@routes.errorhandler(RequestEntityTooLarge)
def _too_large(error: RequestEntityTooLarge) -> ResponseReturnValue:
    return screens.problem(TOO_LARGE), 413


@routes.errorhandler(Conflict)
def _ask(conflict: Conflict) -> ResponseReturnValue:
    return {"rivals": [asdict(each) for each in conflict.rivals]}, _CONFLICT


@routes.get("/state")
def state() -> str:
    """Open pages ask for it, and load themselves again when it has changed."""
    return str(g.room.revision)


@routes.get("/")
def queue() -> str:
    return screens.queue(g.room, g.view, g.me)


@routes.post("/")
def change_many() -> ResponseReturnValue:
    """Only those that the tutor had before them, whoever has joined the queue since."""
    action, stems = request.form["action"], set(request.form.getlist("stem"))
    if action == "publish":
        g.room.publish()
        return screens.queue(g.room, g.view, g.me, "The reports are up to date.")
    if action == "upload":
        with saving(g.room.decider, g.me) as save:
            name = version_forms.add_absentees_mail(save, request.form, _files_sent())
        meant = g.room.decider.addressees.find(name, "The name")
        return _go_to(g.room.row(meant.hand_in_id))
    with saving(g.room.decider, g.me) as save:
        rows, save.for_many = [row for row in g.room.rows() if row.stem in stems], True
        if action == "undo":
            status = undo(save, request.form["save"])
        elif rows:
            status = _named(action, _ON_MANY)(save, rows, request.form)
        else:
            raise InputError("Tick at least one hand-in.")
    return screens.queue(g.room, g.view, g.me, status)


@routes.get("/hand-in/<stem>")
def hand_in(stem: str) -> str:
    return screens.hand_in(g.room, _row(stem).result.id, g.view, g.me)


@routes.post("/hand-in/<stem>")
def change_one(stem: str) -> ResponseReturnValue:
    room, form, key = g.room, request.form, _row(stem).result.id
    room.evidence(key)  # Its result, too, has to be that of the sources as they are.
    with saving(room.decider, g.me) as save:
        status = _act(form["action"], save, room.row(key))
    if key not in room.decider.decided:  # All that it had was a mailed version.
        return _go_to(None)
    if "next" in form:
        others = others_after(room.rows(), stem, g.view)
        following = next((row for row in others if not row.result.terms.reviewed), None)
        return _go_to(following)
    return screens.hand_in(room, key, g.view, g.me, status)


@routes.get("/pages/<stem>/<any(student, ta):reader>")
def page(stem: str, reader: str) -> ResponseReturnValue:
    """As it will be published. It brings its own policy, which allows no request."""
    key = _row(stem).result.id
    evidence = g.room.evidence(key)
    pages = render_pages(g.room.sheet, g.room.row(key).result, evidence, g.room.context)
    policy = {"Content-Security-Policy": "frame-ancestors 'self'"}
    return pages[page_paths(key)[reader == "ta"]], policy


@routes.get("/source/<stem>")
def source(stem: str) -> Response:
    """For the editor: a file whole, since the listing clips lines and shows control characters."""
    decided = g.room.decider.decided[_row(stem).result.id]
    texts = {file.path: file.text for file in decided.to_grade.files}
    return Response(texts.get(request.args["path"]) or "", mimetype="text/plain")


@routes.get("/other-file/<stem>")
def other_file(stem: str) -> Response:
    sources, asked = g.room.decider.decided[_row(stem).result.id].case.sources, request.args
    for version, file in sources.other_files:
        if (version.name, file.path) == (asked["version"], asked["path"]):
            content = read_other_file(file)
            if "download" in asked:
                return other_files.as_download(content)
            return other_files.as_shown(file.path, content)
    raise InputError("This file is not in the hand-in any more.")


@routes.get("/start")
def start() -> ResponseReturnValue:
    """The first hand-in of a queue that is not reviewed yet."""
    rows = sorted(g.view.select(g.room.rows()), key=lambda row: row.result.terms.reviewed)
    return redirect(_address_of(rows[0] if rows else None))


@routes.get("/deductions", endpoint="deductions")
def list_deductions() -> str:
    return screens.deductions(g.room, g.view, g.me)


@routes.get("/deductions.toml")
def deductions_file() -> Response:
    """For the marking/ of the next assignment."""
    defined = [each for _, each in g.room.decider.dossiers.deductions.values()]
    return Response(msgspec.toml.encode({"deduction": defined}), mimetype="text/plain")


@routes.post("/deductions")
def change_deductions() -> str:
    form, status = request.form, screens.SAVED
    with saving(g.room.decider, g.me) as save:
        if form["action"] == "undo":
            status = undo(save, form["save"])
        else:
            _named(form["action"], _ON_DEDUCTIONS)(save, form)
    return screens.deductions(g.room, g.view, g.me, status)


@routes.route("/changes", methods=["GET", "POST"])
def changes() -> str:
    status = screens.SAVED
    if request.method == "POST":
        with saving(g.room.decider, g.me) as save:
            status = undo(save, request.form["save"])
    return screens.changes(g.room, g.view, g.me, status)


def _act(action: str, save: Save, row: Row) -> str:
    """Returns what to tell the tutor."""
    form = request.form
    if action == "undo":
        return undo(save, form["save"])
    seen, now = form["version"], actions.version_of(save.decider.decided[row.result.id])
    is_same_upload = seen.partition(".")[0] == now.partition(".")[0]
    if not (seen == now if action in _ABOUT_WHAT_IS_GRADED else is_same_upload):
        raise Conflict
    if action == "upload":
        version_forms.add_mail(save, row, form, _files_sent())
    elif action == "choose" and form.get("deduction"):
        deductions.choose(save, form)
    else:
        _named(action, _ON_A_HAND_IN)(save, row, form)
    return screens.SAVED


def _named(action: str, known: Iterable[Callable[..., Any]]) -> Callable[..., Any]:
    return next((each for each in known if each.__name__ == action), None) or abort(400)


def _files_sent() -> dict[str, bytes]:
    sent = request.files.getlist("file")
    if not any(sent):
        raise InputError("Choose the file that was mailed.")
    return {PurePosixPath(each.filename or "").name: each.read() for each in sent}


def _go_to(row: Row | None) -> Response:
    return Response(status=204, headers={"Location": _address_of(row)})


def _row(stem: str) -> Row:
    rows: list[Row] = [row for row in g.room.rows() if row.stem == stem]
    if not rows:
        raise InputError("This hand-in is not in the class any more.")
    return rows[0]


def _address_of(row: Row | None) -> str:
    """With no hand-in left, that of the queue."""
    query = g.view.query()
    return url_for(".hand_in", stem=row.stem, **query) if row else url_for(".queue", **query)
