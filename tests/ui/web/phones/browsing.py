"""Phones in real Chromium. The table has a made-up name, since 127.0.0.1 would count as a secure context."""

import shutil
import socket
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.conftest import ROOT
from tests.ui.web.overlay.serving import PATIENCE_S

PHONE, TABLET = (360, 720), (820, 1100)
AXE = ROOT / ".ci" / "node_modules" / "axe-core" / "axe.min.js"
_FLAGS = ["--no-proxy-server", "--host-resolver-rules=MAP table.test 127.0.0.1, MAP * ~NOTFOUND"]
expect.set_options(timeout=PATIENCE_S * 1000)


@contextmanager
def chromium():
    path = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    if not path:
        pytest.skip("Chromium is not installed, so the phones' page cannot be opened")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=_FLAGS)


def named_address():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    return {"port": port, "public_url": f"http://table.test:{port}"}


def new_context(browser, size_wh=PHONE, **options):
    viewport = dict(zip(("width", "height"), size_wh, strict=True))
    return browser.new_context(viewport=viewport, has_touch=True, reduced_motion="reduce", **options)


class Phone:
    def __init__(self, browser, link, size_wh=PHONE, context=None, **options):
        """Given a context, it is only a tab there, which is much cheaper to open."""
        self.context, self._only_a_tab = context or new_context(browser, size_wh, **options), bool(context)
        self.page, self.faults = self.context.new_page(), []
        self.page.set_default_timeout(PATIENCE_S * 1000)
        self.page.on("pageerror", lambda error: self.faults.append(error))
        self.page.goto(link)
        self.is_online()

    def is_online(self):
        expect(self.page.locator("body")).to_have_attribute("data-line", "online")

    def is_answered(self):
        expect(self.page.locator("main")).not_to_have_attribute("aria-busy", "true")

    def control(self, label):
        return self.page.locator(
            f"button:visible:has(b:has-text({label!r})), nav button:visible:text-is({label!r})"
        ).first

    def tap(self, *labels):
        """With no place on the screen, as from a keyboard, so that two in a row are not a double tap."""
        for label in labels:
            self.control(label).dispatch_event("click")
            self.is_answered()

    def answer(self, text):
        self.page.locator("form input").fill(text)
        self.page.keyboard.press("Enter")
        self.is_answered()

    def shows(self, text):
        expect(
            self.page.locator("header, main, footer").get_by_text(text).locator("visible=true").first
        ).to_be_visible()

    def close(self):
        self.context.set_offline(False)
        (self.page if self._only_a_tab else self.context).close()
        assert not self.faults
