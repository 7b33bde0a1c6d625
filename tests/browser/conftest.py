import shutil
import threading
from contextlib import ExitStack

import pytest
from playwright.sync_api import sync_playwright
from werkzeug.serving import make_server

from app.storage.database import Database
from tests.support.school import School


@pytest.fixture(scope="session")
def chromium():
    program = shutil.which("chromium") or shutil.which("chromium-browser")
    if not program:
        pytest.skip("Chromium is not on the PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


@pytest.fixture
def open_window(chromium):
    """Each window is a separate computer. A script error or a breach of the content policy fails the test."""
    faults = []
    with ExitStack() as windows:

        def open_at(address, **options):
            context = windows.enter_context(
                chromium.new_context(base_url=address, timezone_id="UTC", **options)
            )
            context.on("weberror", lambda error: faults.append(error.error))
            context.on("console", lambda line: "Content Security" in line.text and faults.append(line.text))
            context.on("request", lambda sent: sent.url.startswith(address) or faults.append(sent.url))
            return context.new_page()

        yield open_at
    assert faults == []


@pytest.fixture
def host(tmp_path):
    """Serves a course from this process, so that a test can move its clock."""
    with ExitStack() as servers:

        def start(**options):
            school = School(tmp_path, Database(tmp_path / "db"), **options)
            server = make_server("127.0.0.1", 0, school.app, threaded=True)
            threading.Thread(target=server.serve_forever, daemon=True).start()
            servers.callback(server.shutdown)
            return school, f"http://127.0.0.1:{server.port}"

        yield start
