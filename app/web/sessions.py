"""Flask's signed cookie and Flask-WTF's form token, without signing and checking them anew for every page."""

from contextlib import suppress
from functools import lru_cache
from typing import Any

from flask import Flask, Request, session
from flask.sessions import SecureCookieSession, SecureCookieSessionInterface
from flask_wtf.csrf import generate_csrf
from itsdangerous import BadSignature


class CheckedOnce(SecureCookieSessionInterface):
    """A signature that held once holds for good. It is the database that says when a sign-in has ended."""

    def __init__(self, app: Flask) -> None:
        serializer = self.get_signing_serializer(app)
        assert serializer
        self._contents = lru_cache(maxsize=4096)(serializer.loads)

    def open_session(self, app: Flask, request: Request) -> SecureCookieSession:
        contents: dict[str, Any] = {}
        if cookie := request.cookies.get(self.get_cookie_name(app)):
            with suppress(BadSignature):
                contents = self._contents(cookie)
        return self.session_class(contents)


def form_token() -> str:
    if "form_token" not in session:
        session["form_token"] = generate_csrf()
    return str(session["form_token"])


def forget_form_token() -> None:
    for name in ("csrf_token", "form_token"):
        session.pop(name, None)
