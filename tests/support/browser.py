"""Chromium, on a phone-sized screen."""

import numpy as np
import pytest
from django.test import Client

from tests.support.servers import need_program

PHONE = {"width": 390, "height": 844}
QUIET = [f"--disable-{part}" for part in ("background-networking", "component-update", "sync", "quic", "gpu")]
PATIENCE_MS = 30_000
CHROMIUMS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")


@pytest.fixture(scope="session")
def browser():
    from playwright.sync_api import expect, sync_playwright

    # The headless shell draws the same pages without a window around them, for far less work.
    path = need_program(*CHROMIUMS)
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=QUIET)


@pytest.fixture
def new_phone(browser):
    """Each has its own cookies. A script error or a breach of the content security policy fails the test."""
    contexts, errors = [], []

    def new_page():
        context = browser.new_context(viewport=PHONE, permissions=["clipboard-read", "clipboard-write"])
        context.set_default_timeout(PATIENCE_MS)
        context.on("weberror", lambda error: errors.append(str(error.error)))
        context.on(
            "console", lambda message: "Content Security" in message.text and errors.append(message.text)
        )
        contexts.append(context)
        return context.new_page()

    yield new_page
    for context in contexts:
        context.close()
    assert errors == []


@pytest.fixture
def page(new_phone):
    return new_phone()


@pytest.fixture
def phone_of(live_server, transactional_db, new_phone):
    """Logged in, at a page of the league. Background work is done within each request."""

    def open_as(user, path=""):
        client, page = Client(), new_phone()
        client.force_login(user)
        page.context.add_cookies(
            [{"name": "sessionid", "value": client.cookies["sessionid"].value, "url": live_server.url}]
        )
        page.goto(f"{live_server.url}/leagues/crew/{path}")
        return page

    return open_as


@pytest.fixture
def owner_page(phone_of, owner):
    return phone_of(owner)


def fits_the_screen(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")


class Taps:
    """Counts what a finger does."""

    def __init__(self):
        self.count = 0

    def on(self, target):
        target.click()
        self.count += 1


def pixels_of(image):
    """As Chromium draws it, in grey."""
    rows = image.evaluate(
        """async (image) => {
            await image.decode();
            const pen = new OffscreenCanvas(image.width, image.height).getContext("2d");
            pen.drawImage(image, 0, 0, image.width, image.height);
            const colours = pen.getImageData(0, 0, image.width, image.height).data;
            return [...colours.filter((_, index) => index % 4 === 0)];
        }"""
    )
    return np.array(rows, np.uint8).reshape(-1, image.evaluate("(image) => image.width"))
