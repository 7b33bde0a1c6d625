"""A student's settings and password."""

from flask import Blueprint, flash, session
from flask.typing import ResponseReturnValue

from app.services import accounts
from app.services.preferences import save_preferences, zone_names
from app.web.access import open_to
from app.web.context import address, go_to, typed, visit
from app.web.forms import form_page

pages = Blueprint("settings", __name__)


@pages.route("/settings", methods=["GET", "POST"])
@open_to("learners")
def preferences() -> ResponseReturnValue:
    def act() -> ResponseReturnValue:
        save_preferences(visit(), typed("timezone"), typed("daily_share"), typed("exam_day"))
        flash("Your settings are saved.")
        return go_to(address("/settings"))

    return form_page("settings.html", act, zones=zone_names())


@pages.route("/settings/password", methods=["GET", "POST"])
@open_to("learners", class_only=True)
def password() -> ResponseReturnValue:
    def act() -> ResponseReturnValue:
        session["sign_in"] = accounts.change_password(visit(), typed("password"), typed("new_password"))
        flash("Your password is changed, and you are signed out everywhere else.")
        return go_to(address("/settings"))

    return form_page("accounts/password.html", act)
