"""Runs a WSGI app on Granian: a light supervisor, and workers that each build the app for themselves."""

import errno
import logging
import multiprocessing
import os
import socket
import threading
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from granian import Granian
from granian.constants import HTTPModes, Interfaces

from app.errors import Refusal

_CONNECTIONS = 4_096
# A thread waits for each request whose body is slow to come, so there must be many to spare. They are
# started only as they are needed.
_THREADS = 1_024
# Left alone, the allocators (glibc's, and Granian's jemalloc) keep memory aside for each of those threads.
_WORKER_ENVIRONMENT = {
    "MALLOC_ARENA_MAX": "1",
    "MALLOC_MMAP_THRESHOLD_": "1048576",
    "MALLOC_TRIM_THRESHOLD_": "4194304",
    "_RJEM_MALLOC_CONF": "tcache:false,narenas:1,dirty_decay_ms:1000",
}


def claim(host: str, port: int) -> str:
    """The IP address to listen on. Granian would share a busy port with another copy without a word."""
    try:
        family, kind, _, _, where = min(socket.getaddrinfo(host, port, type=socket.SOCK_STREAM))
        with socket.socket(family, kind) as probe:
            if os.name == "posix":  # elsewhere this option lets a port be stolen
                probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            probe.bind(where)
    except (OSError, UnicodeError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise Refusal(
                f"Port {port} is in use. Stop what is using it, or choose another with --port."
            ) from None
        cause = getattr(error, "strerror", None) or "that is not a host name"
        raise Refusal(f"Cannot listen on {host}, port {port}: {cause}. Check --host and --port.") from None
    return str(where[0])


def run(build_app: Callable[[], WSGIApplication], ip_address: str, port: int, workers: int) -> None:
    """`build_app` is pickled, and called in each worker."""
    for name, value in _WORKER_ENVIRONMENT.items():
        os.environ.setdefault(name, value)
    server = Granian(
        "reprise",
        ip_address,
        port,
        interface=Interfaces.WSGI,
        http=HTTPModes.http1,
        workers=workers,
        blocking_threads=_THREADS,
        blocking_threads_idle_timeout=5,
        backlog=_CONNECTIONS,
        backpressure=_CONNECTIONS,
        workers_kill_timeout=3,
        log_enabled=False,
    )
    server.serve(target_loader=partial(_start_worker, build_app), wrap_loader=False)


def _start_worker(build_app: Callable[[], WSGIApplication]) -> WSGIApplication:
    threading.Thread(target=_end_with_supervisor, daemon=True).start()
    logging.basicConfig(format="%(message)s")
    logging.getLogger("reprise").setLevel(logging.INFO)
    return partial(_in_one_piece, build_app())


def _end_with_supervisor() -> None:
    """If it is killed outright, a worker left behind would keep the port."""
    if supervisor := multiprocessing.parent_process():
        supervisor.join()
        os._exit(1)


def _in_one_piece(app: WSGIApplication, environ: WSGIEnvironment, start: StartResponse) -> Iterable[bytes]:
    """Granian sends a list in one write, and anything else through a slower stream."""
    has_length = False

    def note_length(status: str, headers: list[tuple[str, str]], *rest: Any) -> Any:
        nonlocal has_length
        has_length = any(name == "Content-Length" for name, _ in headers)
        return start(status, headers, *rest)

    body = app(environ, note_length)
    if not has_length:
        return body
    try:
        return list(body)
    finally:
        getattr(body, "close", lambda: None)()
