"""What a worker does before it serves: load the course, open the data, and say how to get in."""

import gc
import os
import sys
import threading
import webbrowser
from dataclasses import dataclass
from multiprocessing.synchronize import Event, Lock
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import urlsplit
from wsgiref.types import WSGIApplication

import click

from app.cli.courses import find_course, load_sound_course
from app.cli.data import find_database
from app.errors import Refusal

if TYPE_CHECKING:
    from app.services.site import Site


@dataclass(frozen=True)
class Options:
    course: Path | None
    data: Path | None
    database: str | None
    as_class: bool
    host: str
    is_loopback: bool
    address: str
    public_url: str
    open_browser: bool


@dataclass(frozen=True)
class Relay:
    """Workers open the site in turn, so that only the first speaks, whether to greet or to refuse."""

    turn: Lock
    greeted: Event
    refused: Event


def build_app(options: Options, relay: Relay) -> WSGIApplication:
    gc.disable()  # start-up makes many objects that last, and little garbage
    from app.web.context import Mount
    from app.web.factory import create_app

    with relay.turn:
        try:
            site = None if relay.refused.is_set() else _open(options)
            if site and not relay.greeted.is_set():
                _greet(site, options)
                relay.greeted.set()
        except Refusal as refusal:
            click.echo(str(refusal), err=True)
            relay.refused.set()
    if relay.refused.is_set() or not site:
        sys.exit(1)
    site.live.watch()
    app = create_app(site, Mount(options.public_url, urlsplit(options.public_url).path, options.host))
    gc.freeze()
    gc.enable()
    return app


def _open(options: Options) -> "Site":
    from app.services.live_course import LiveCourse
    from app.services.site import is_class, open_site

    loaded = load_sound_course(options.course)
    database = find_database(loaded.course.id, options.data, options.database)
    if (options.public_url or not options.is_loopback) and not options.as_class and not is_class(database):
        flag = "--public-url" if options.public_url else f"--host {options.host}"
        raise Refusal(
            f"Personal mode has no sign-in, so it serves this computer alone. Add --class to use {flag}."
        )
    return open_site(
        database, LiveCourse(find_course(options.course), loaded), options.as_class, options.address
    )


def _greet(site: "Site", options: Options) -> None:
    edition, start = site.live.edition, f"{options.address}/"
    lines = [
        *map(str, edition.warnings),
        f"Reprise is serving {edition.course.title} at {start}",
        f"  Course: {site.live.path}",
        f"  Data:   {site.database}",
    ]
    if site.is_class:
        from app.services.membership import door, first_instructor_link

        if path := first_instructor_link(site.database, site.clock()):
            start = options.address + path
            lines += ["", "Make your instructor account with this one-time link:", f"  {start}"]
        if (way_in := door(site.database)).is_open:
            lines += ["", "Students join at:", f"  {way_in.address}{way_in.path}"]
        lines += ["", *_cautions(options)]
    click.echo("\n".join([*lines, "Press Ctrl+C to stop."]))
    if options.open_browser:
        opener = threading.Timer(0.3, _open_browser, [start])  # by when the worker is listening
        opener.daemon = True
        opener.start()


def _cautions(options: Options) -> list[str]:
    if options.public_url.startswith("https:"):
        return []
    reach = [
        "Only this computer can connect. To let students in, add --host 0.0.0.0 on a network that you trust,",
        "or put it behind HTTPS and give --public-url.",
    ]
    risk = "Without HTTPS, others on the students' network can read their passwords and answers."
    return [*reach, risk] if options.is_loopback and not options.public_url else [risk]


def _open_browser(address: str) -> None:
    # With no desktop, Python would start a text browser on top of this terminal.
    if sys.platform != "linux" or {"DISPLAY", "WAYLAND_DISPLAY", "BROWSER"} & os.environ.keys():
        webbrowser.open(address)
