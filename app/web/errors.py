"""Error pages. Each says what to do next, and hands back whatever had been typed."""

import logging

from flask import Flask, render_template, request
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import HTTPException

from app.errors import Refusal
from app.services.refusals import NotFound
from app.storage.database import Unavailable

_log = logging.getLogger("reprise")
_WORDING = {
    400: ("That could not be read", "Go back, reload the page and try again."),
    403: ("That is not open to you", "Go back to Today."),
    404: ("There is nothing here", "Check the address, or go back to Today."),
    405: ("That is not a page", "Go back to Today, and carry on from there."),
    413: ("That is too long to send", "Go back and shorten it. Writing is kept in your browser meanwhile."),
    500: ("Something went wrong", "The fault is ours, and is in the server's log. Try again."),
}


def typed_fields() -> list[tuple[str, str]]:
    """What a student typed, as opposed to what they picked or the form carried."""
    picked = set(request.form.getlist("picked"))
    return [
        (name, value)
        for name, value in request.form.items(multi=True)
        if name.startswith(("answer", "message")) and name not in picked
    ]


def keeping_what_was_typed(status: int, heading: str, advice: str) -> ResponseReturnValue:
    """Offers to send the same form again."""
    shown = typed_fields() if request.method == "POST" else []
    left_out = {"csrf_token", *(name for name, _ in shown)}
    carried = [field for field in request.form.items(multi=True) if field[0] not in left_out]
    can_resend = request.method == "POST" and not any("password" in name for name in request.form)
    page = render_template(
        "error.html",
        status=status,
        heading=heading,
        advice=advice,
        can_resend=can_resend,
        shown=shown,
        carried=carried,
    )
    return page, status


def _plain(status: int, advice: str = "") -> ResponseReturnValue:
    heading, usual_advice = _WORDING.get(status, _WORDING[400])
    return render_template(
        "error.html", status=status, heading=heading, advice=advice or usual_advice
    ), status


def handle_errors(app: Flask) -> None:
    @app.errorhandler(HTTPException)
    def refused_by_flask(error: HTTPException) -> ResponseReturnValue:
        status = error.code or 500
        if status == 500:
            return keeping_what_was_typed(500, *_WORDING[500])
        is_ours = error.description != type(error).description and status in (400, 403)
        return _plain(status, str(error.description) if is_ours else "")

    @app.errorhandler(Refusal)
    def refused(error: Refusal) -> ResponseReturnValue:
        return _plain(404 if isinstance(error, NotFound) else 400, str(error))

    @app.errorhandler(Unavailable)
    def unavailable(error: Unavailable) -> ResponseReturnValue:
        _log.error("%s", error)
        if request.method == "POST":
            advice = "The server cannot use its database just now. Wait a moment, then send it again."
            return keeping_what_was_typed(503, "That may not have been saved", advice)
        advice = "The server cannot use its database just now. Your earlier work is safe. Reload in a moment."
        return keeping_what_was_typed(503, "Reprise is not available", advice)
