"""The app's addresses. A form's answer is the page as it is afterwards."""

from pathlib import PurePosixPath
from urllib.parse import unquote

from flask import Blueprint, Flask, Response, abort, current_app, g, redirect, request, url_for
from flask.typing import ResponseReturnValue
from jinja2 import StrictUndefined

from grader.course.batch.keys import digest
from grader.course.marking.saving import Save, saving, version_of
from grader.course.review import actions, screens
from grader.course.review.classroom import Classroom
from grader.course.review.guard import guard
from grader.course.review.queues import Row, View, others_after
from grader.errors import GraderFailure, InputError
from grader.messages import translate
from grader.reports.file_names import page_paths
from grader.reports.pages import render_pages
from grader.reports.rendering import assets, made_visible

MAX_REQUEST_BYTES = 30_000_000
_CONFLICT = 409

routes = Blueprint("review", __name__)


def create_app(classroom: Classroom, token: str) -> Flask:
    app = Flask(__name__, static_url_path=f"/{token}/static")
    app.config.update(MAX_CONTENT_LENGTH=MAX_REQUEST_BYTES, MAX_FORM_MEMORY_SIZE=4_000_000)
    app.jinja_options = {
        "undefined": StrictUndefined,
        "finalize": made_visible,
        "trim_blocks": True,
        "lstrip_blocks": True,
    }
    app.jinja_env.filters.update(screens.FILTERS)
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
    g.me = unquote(request.cookies.get("tutor", "")).strip()[:200]
    g.view = View.from_query(request.args)
    g.room.refresh()


@routes.teardown_request
def _end_turn(error: BaseException | None) -> None:
    if room := g.pop("room", None):
        room.turn.release()


@routes.errorhandler(InputError)
@routes.errorhandler(GraderFailure)
@routes.errorhandler(OSError)
def _refused(error: Exception) -> ResponseReturnValue:
    return screens.problem(str(error)), 400


@routes.get("/")
def queue() -> str:
    return screens.queue(g.room, g.view, g.me)


@routes.post("/")
def change_many() -> str:
    """Only those that the tutor had before them, whoever has joined the queue since."""
    action, stems = request.form["action"], set(request.form.getlist("stem"))
    if action == "publish":
        g.room.publish()
        return screens.queue(g.room, g.view, g.me, "The reports are up to date.")
    with saving(g.room.decider, g.me) as save:
        rows = [row for row in g.room.rows() if row.stem in stems]
        if action == "keep_published":
            for row in rows:
                actions.keep_published(save, row, request.form)
        else:
            actions.give_to_many(save, rows, request.form)
    return screens.queue(g.room, g.view, g.me, f"Saved for {len(rows)}.")


@routes.get("/hand-in/<stem>")
def hand_in(stem: str) -> str:
    return screens.hand_in(g.room, _row(stem).result.id, g.view, g.me)


@routes.post("/hand-in/<stem>")
def change_one(stem: str) -> ResponseReturnValue:
    room, form, key = g.room, request.form, _row(stem).result.id
    room.evidence(key)  # Its result, too, has to be that of the sources as they are.
    with saving(room.decider, g.me) as save:
        if is_current := form["version"] == version_of(room.decider.decided[key]):
            _act(form["action"], save, room.row(key))
    if is_current and "next" in form:
        others = others_after(room.rows(), stem, g.view)
        following = next((row for row in others if not row.result.terms.reviewed), None)
        address = _address_of(following)
        return Response(status=204, headers={"Location": address})
    return screens.hand_in(room, key, g.view, g.me), 200 if is_current else _CONFLICT


@routes.get("/pages/<stem>/<any(student, ta):reader>")
def page(stem: str, reader: str) -> ResponseReturnValue:
    """As it will be published. It brings its own policy, which allows no request."""
    key = _row(stem).result.id
    evidence = g.room.evidence(key)
    pages = render_pages(g.room.row(key).result, evidence, g.room.context)
    policy = {"Content-Security-Policy": "frame-ancestors 'self'"}
    return pages[page_paths(key)[reader == "ta"]], policy


@routes.get("/source/<stem>")
def source(stem: str) -> Response:
    """For the editor: a file whole, since the listing clips lines and shows control characters."""
    decided = g.room.decider.decided[_row(stem).result.id]
    texts = {file.path: file.text for file in decided.to_grade.files}
    return Response(texts.get(request.args["path"]) or "", mimetype="text/plain")


@routes.get("/start")
def start() -> ResponseReturnValue:
    """The first hand-in of a queue that is not reviewed yet."""
    rows = sorted(g.view.select(g.room.rows()), key=lambda row: row.result.terms.reviewed)
    return redirect(_address_of(rows[0] if rows else None))


@routes.get("/deductions")
def deductions() -> str:
    return screens.deductions(g.room, g.view, g.me)


@routes.post("/deductions")
def change_deductions() -> ResponseReturnValue:
    form, decider = request.form, g.room.decider
    with saving(decider, g.me) as save:
        _, old = decider.dossiers.deductions.get(form.get("name"), (None, None))
        is_current = "name" not in form or form["version"] == digest(old)
        if "name" not in form:
            actions.new_deduction(save, form)
        elif is_current and old:
            actions.change_deduction(save, old, form)
    return screens.deductions(g.room, g.view, g.me), 200 if is_current else _CONFLICT


def _act(action: str, save: Save, row: Row) -> None:
    form, wording = request.form, translate("marking.correction", g.room.settings.lang)
    if action == "take_fix" and (fix := row.result.suggested_fix):
        actions.correct(save, row, form, {file.path: file.text for file in fix.files}, wording)
    elif action == "edit":
        typed = form["source"].replace("\r\n", "\n")
        actions.correct(save, row, form, {form["path"]: typed}, wording)
    elif action == "upload":
        upload = request.files["file"]
        actions.upload(save, row, PurePosixPath(upload.filename or "").name, upload.read())
    else:
        (actions.ON_A_HAND_IN.get(action) or abort(400))(save, row, form)


def _row(stem: str) -> Row:
    rows: list[Row] = [row for row in g.room.rows() if row.stem == stem]
    if not rows:
        raise InputError("This hand-in is not in the class any more.")
    return rows[0]


def _address_of(row: Row | None) -> str:
    """With no hand-in left, that of the queue."""
    query = g.view.query()
    return url_for(".hand_in", stem=row.stem, **query) if row else url_for(".queue", **query)
