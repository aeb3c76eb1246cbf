"""Keeps out everybody but the person who has the start-up address."""

import secrets
from urllib.parse import urlsplit

from flask import Flask, Response, abort, request

LOOPBACK = "127.0.0.1"
_POLICY = (
    "default-src 'none'; style-src 'self'; script-src 'self'; connect-src 'self'; "
    "frame-src 'self' blob:; img-src data: blob:; form-action 'self'; "
    "base-uri 'none'; frame-ancestors 'none'"
)


def guard(app: Flask, token: str) -> None:
    """The token is the first part of every path. A cookie would go to every other local port."""

    @app.before_request
    def refuse_strangers() -> None:
        # Any port will do, so that an SSH tunnel can end on another.
        if urlsplit(request.host_url).hostname not in (LOOPBACK, "localhost"):
            abort(403, "This app answers only as 127.0.0.1 or localhost.")
        origin, own = request.headers.get("Origin"), request.host_url.removesuffix("/")
        if origin != own and (origin or request.method not in ("GET", "HEAD")):
            abort(403, "This app takes requests only from its own pages.")
        if not secrets.compare_digest(request.path.split("/")[1].encode(), token.encode()):
            abort(403, "Open the address that `grade review` printed. It is new at each start.")

    @app.after_request
    def restrict(response: Response) -> Response:
        response.headers.setdefault("Content-Security-Policy", _POLICY)
        response.headers["Referrer-Policy"] = "same-origin"
        response.headers["X-Content-Type-Options"] = "nosniff"
        # Styles and scripts have the token in their address, so they never outlive a start.
        is_asset = response.status_code == 200 and not request.blueprint
        response.headers["Cache-Control"] = "private, max-age=86400" if is_asset else "no-store"
        return response
