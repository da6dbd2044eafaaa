import os
import shutil
import threading

import pytest
from playwright.sync_api import expect, sync_playwright
from werkzeug import Response
from werkzeug.serving import make_server

from tests.service.web.console import Console

SCREENS = {"desktop": {"width": 1280, "height": 800}, "phone": {"width": 375, "height": 740}}
_PATIENCE_MS = 60_000  # Only there to end a failing test.
_QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--no-first-run",
    "--disable-quic",
]


@pytest.fixture
def console(sqlite_database, tmp_path):
    """With no user and no game yet."""
    return Console(sqlite_database, tmp_path)


@pytest.fixture
def game(console):
    return console.load()


@pytest.fixture
def operator(console):
    return console.sign_in("Odile", operator=True)


@pytest.fixture
def gm(console, game):
    return console.sign_in("Gwen", games=[game.id], forums=[game.forum_id])


@pytest.fixture
def live_url(console):
    def buffered(environ, start_response):
        # This server leaves a static file open if the browser hangs up on it.
        return Response.from_app(console.app, environ, buffered=True)(environ, start_response)

    server = make_server("127.0.0.1", 0, buffered, threaded=True)
    server.daemon_threads = False  # So that no request outlives the database.
    thread = threading.Thread(target=server.serve_forever, args=(0.01,))
    thread.start()
    yield f"http://127.0.0.1:{server.port}"
    server.shutdown()
    thread.join()


@pytest.fixture(scope="module")
def browser():
    path = next(filter(None, map(shutil.which, ("chromium", "chromium-browser"))), None)
    if path is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Chromium is not installed")
    expect.set_options(timeout=_PATIENCE_MS)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=_QUIET)


@pytest.fixture
def open_page(browser, request):
    """Opens a browser on a site, signed in as a test client is. Any script or CSP error fails."""
    errors = []

    def note(message):
        # A form that is refused has a 4xx status, which the browser also reports.
        refused = "status of 4" in message.text and "/static/" not in message.location["url"]
        if message.type == "error" and not refused:
            errors.append(message.text)

    def open_page(url, client=None, screen="desktop", theme="light"):
        context = browser.new_context(
            base_url=url,
            viewport=SCREENS[screen],
            color_scheme=theme,
            permissions=["clipboard-read", "clipboard-write"],
        )
        # Before any fixture ends, or a page that is still loading would lose its server.
        request.node.addfinalizer(context.close)
        context.set_default_timeout(_PATIENCE_MS)
        if client:
            cookie = client.get_cookie("turnkeeper")
            context.add_cookies([{"name": cookie.key, "value": cookie.value, "url": url}])
        page = context.new_page()
        page.on("console", note)
        page.on("pageerror", lambda error: errors.append(str(error)))
        return page

    yield open_page
    assert errors == []


@pytest.fixture
def page(open_page, live_url, gm):
    """The GM's browser, at desktop size."""
    return open_page(live_url, gm)
