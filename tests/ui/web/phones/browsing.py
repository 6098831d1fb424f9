"""Phones in real Chromium. The table has a made-up name, since 127.0.0.1 would count as a secure context."""

from contextlib import ExitStack

from playwright.sync_api import expect

from tests.conftest import ROOT
from tests.ui.web.overlay.serving import until
from tests.ui.web.tabs import new_tab

PHONE, TABLET = (360, 720), (820, 1100)
AXE = ROOT / ".ci" / "node_modules" / "axe-core" / "axe.min.js"
_KEEP_THE_SCREEN = """{
    window.screenOnShow = null;
    Response.prototype.json = async function () {
        const text = await this.text();
        if (this.headers.has("Screen")) window.screenOnShow = text;
        return JSON.parse(text);
    };
}"""
_ON_SHOW = "[sessionStorage.tab, document.body.dataset.line === 'online' && screenOnShow]"


def named_address(port):
    return {"port": port, "public_url": f"http://table.test:{port}"}


def new_context(browser, size_wh=PHONE, **options):
    viewport = dict(zip(("width", "height"), size_wh, strict=True))
    return browser.new_context(viewport=viewport, has_touch=True, reduced_motion="reduce", **options)


class Phone(ExitStack):
    """It catches up before it acts, since a tap on an earlier screen is rightly refused."""

    def __init__(self, browser, laptop, link, size_wh=PHONE, context=None):
        """Given a context, it is only a tab there, which is much cheaper to open."""
        super().__init__()
        self.laptop = laptop
        self.context = context or self.enter_context(new_context(browser, size_wh))
        self.callback(self.context.set_offline, False)
        self.page = self.enter_context(new_tab(self.context))
        self.page.add_init_script(_KEEP_THE_SCREEN)
        self.page.goto(link)
        self.catch_up()

    def catch_up(self):
        """Until it is online, and shows the table as it now stands."""

        def is_up_to_date():
            tab, on_show = self.page.evaluate(_ON_SHOW)
            return on_show and on_show.encode() == self.laptop.newest_screen(tab)

        until(is_up_to_date)

    def control(self, label):
        return self.page.locator(
            f"button:visible:has(b:has-text({label!r})), nav button:visible:text-is({label!r})"
        ).first

    def press(self, control):
        """With no place on the screen, as from a keyboard, so that two in a row are not a double tap."""
        self.catch_up()
        control.dispatch_event("click")
        self.is_answered()

    def tap(self, *labels):
        for label in labels:
            self.press(self.control(label))

    def answer(self, text):
        self.catch_up()
        self.page.locator("form input").fill(text)
        self.page.keyboard.press("Enter")
        self.is_answered()

    def is_answered(self):
        expect(self.page.locator("main")).not_to_have_attribute("aria-busy", "true")

    def shows(self, text):
        expect(
            self.page.locator("header, main, footer").get_by_text(text).locator("visible=true").first
        ).to_be_visible()
