"""The `serve` command."""

import multiprocessing
import re
import socket
from functools import partial
from ipaddress import ip_address
from pathlib import Path

import click

from app.cli.courses import course_argument
from app.cli.data import data_options
from app.errors import Refusal


@click.command()
@course_argument
@click.option("--port", type=click.IntRange(1, 65535), default=8000, metavar="N", help="[default: 8000]")
@click.option(
    "--host", default="127.0.0.1", metavar="H", help="0.0.0.0 lets a class in from other computers."
)
@data_options
@click.option("--class", "as_class", is_flag=True, help="Serve a class, with accounts.")
@click.option(
    "--public-url", default="", metavar="URL", help="The address that students use, behind a proxy."
)
@click.option(
    "--workers", type=click.IntRange(1, 64), default=1, metavar="N", help="Processes.  [default: 1]"
)
@click.option("--no-browser", is_flag=True, help="Do not open a browser.")
def serve(
    course: Path | None,
    port: int,
    host: str,
    data: Path | None,
    database: str | None,
    as_class: bool,
    public_url: str,
    workers: int,
    no_browser: bool,
) -> None:
    """Serve a course: to yourself, or with --class to students."""
    from app.cli.start_up import Options, Relay, build_app
    from app.web import server

    public_url = _checked(public_url.rstrip("/"))
    listening = ip_address(server.claim(host, port))
    name = socket.gethostname() if listening.is_unspecified else f"[{host}]" if ":" in host else host
    options = Options(
        course=course,
        data=data,
        database=database,
        as_class=as_class,
        host=host,
        is_loopback=listening.is_loopback,
        address=public_url or f"http://{name}:{port}",
        public_url=public_url,
        open_browser=not no_browser,
    )
    spawning = multiprocessing.get_context("spawn")
    relay = Relay(spawning.Lock(), spawning.Event(), spawning.Event())
    server.run(partial(build_app, options, relay), str(listening), port, workers)


def _checked(public_url: str) -> str:
    if public_url and not re.fullmatch(
        r"https?://(?:[\w.-]+|\[[\da-f:]+\])(?::\d+)?(?:/[\w.~-]+)*", public_url, re.A
    ):
        raise Refusal("--public-url is not an address. Write one such as https://example.edu/reprise.")
    return public_url


COMMANDS = [serve]
