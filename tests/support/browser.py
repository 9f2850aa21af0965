"""Chromium, on a phone-sized screen."""

import pytest
from django.test import Client

from tests.support.servers import need_program

PHONE = {"width": 390, "height": 844}
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
PATIENCE_MS = 30_000


@pytest.fixture(scope="session")
def browser():
    from playwright.sync_api import expect, sync_playwright

    path = need_program("chromium", "chromium-browser", "google-chrome")
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=QUIET)


@pytest.fixture
def page(browser):
    """Fails its test on a script error or a breach of the content security policy."""
    context = browser.new_context(viewport=PHONE, permissions=["clipboard-read", "clipboard-write"])
    context.set_default_timeout(PATIENCE_MS)
    errors = []
    context.on("weberror", lambda error: errors.append(str(error.error)))
    context.on("console", lambda message: "Content Security" in message.text and errors.append(message.text))
    yield context.new_page()
    context.close()
    assert errors == []


@pytest.fixture
def owner_page(live_server, transactional_db, owner, page):
    """Logged in, at the league's leaderboard. Background work is done within each request."""
    client = Client()
    client.force_login(owner)
    page.context.add_cookies(
        [{"name": "sessionid", "value": client.cookies["sessionid"].value, "url": live_server.url}]
    )
    page.goto(f"{live_server.url}/leagues/crew/")
    return page


def fits_the_screen(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")
