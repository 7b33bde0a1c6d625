"""What the small forms and downloads have in common."""

from collections.abc import Callable, Iterator
from typing import Any

from flask import Response, render_template, request
from flask.typing import ResponseReturnValue

from app.services.exports import file_name
from app.services.refusals import BadField, Throttled
from app.web.context import visit


def form_page(template: str, act: Callable[[], ResponseReturnValue], **context: Any) -> ResponseReturnValue:
    """Shows the form; or acts on it, and shows it again with what was typed if a field is refused."""
    if request.method != "POST":
        return render_template(template, error=None, **context)
    try:
        return act()
    except BadField as error:
        return render_template(template, error=error, **context), 429 if isinstance(error, Throttled) else 422


def csv_download(kind: str, content: Iterator[bytes]) -> Response:
    name = file_name(visit().course, kind, visit().today)
    return Response(
        content, mimetype="text/csv", headers={"Content-Disposition": f'attachment; filename="{name}"'}
    )
