"""Phones in real Chromium. The table has a made-up name, since 127.0.0.1 would count as a secure context."""

from contextlib import ExitStack

from playwright.sync_api import expect

from tests.conftest import ROOT
from tests.ui.web.overlay.serving import until
from tests.ui.web.tabs import come_to_rest, new_tab

SMALL, PHONE, TABLET = (320, 568), (360, 720), (820, 1100)
AXE = ROOT / ".ci" / "node_modules" / "axe-core" / "axe.min.js"
_KEEP_THE_SCREEN = """{
    window.screenOnShow = null;
    Response.prototype.json = async function () {
        const text = await this.text();
        if (this.headers.has("Screen")) window.screenOnShow = text;
        return JSON.parse(text);
    };
}"""
# Time stands still between a test's steps, so that no tap is a double tap unless the test says so.
_STOP_THE_CLOCK = """{
    window.nowMs = 0;
    performance.now = () => nowMs;
    Object.defineProperty(Event.prototype, "timeStamp", { get: () => nowMs });
}"""
_AWAIT_A_CLICK = """(ms) => {
    nowMs += ms;
    window.clicked = new Promise((resolve) => addEventListener("click", () => resolve(), { once: true }));
}"""
_AIM_AT = """(button) => {
    const centre = ({ x, y, width, height }) => [x + width / 2, y + height / 2];
    const at = () => centre(button.getBoundingClientRect());
    const under = () => document.elementFromPoint(...at());
    if (!button.contains(under())) scrollBy(0, at()[1] - innerHeight * 0.45);
    return button.contains(under()) ? at() : `It is covered by ${under()?.outerHTML.slice(0, 200)}`;
}"""
_CONTROLS_IN_SIGHT = """() => Object.fromEntries([...document.querySelectorAll("button")].flatMap((each) => {
    const { x, y, width, height } = each.getBoundingClientRect();
    const seen = each.contains(document.elementFromPoint(x + width / 2, y + height / 2));
    return seen ? [[each.dataset.key ?? each.innerText, [x, y, width, height]]] : [];
}))"""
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
        self.page.set_viewport_size({"width": size_wh[0], "height": size_wh[1]})
        self.page.add_init_script(_KEEP_THE_SCREEN)
        self.page.add_init_script(_STOP_THE_CLOCK)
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
            self.press(self.find(label))

    def find(self, label):
        """A control of the first page may be under its other tab."""
        self.catch_up()
        for tab in ("play", "more") if self.page.locator("#tabs .tab").count() else ():
            if not self.control(label).count():
                self.page.locator(f"#tabs [data-tab={tab}]").dispatch_event("click")
        return self.control(label)

    def aim_at(self, control):
        """Where it is on the screen. As a person would, it scrolls only if it cannot see the control."""
        self.catch_up()
        come_to_rest(self.page)
        point = (self.find(control) if isinstance(control, str) else control).evaluate(_AIM_AT)
        assert not isinstance(point, str), point
        return point

    def touch_at(self, point, after_ms=1000):
        self.page.evaluate(_AWAIT_A_CLICK, after_ms)
        self.page.touchscreen.tap(*point)
        self.page.evaluate("clicked")
        self.is_answered()
        self.catch_up()

    def touch(self, *controls):
        for control in controls:
            self.touch_at(self.aim_at(control))

    def layout(self):
        """Where each control that can be seen is."""
        self.catch_up()
        come_to_rest(self.page)
        return self.page.evaluate(_CONTROLS_IN_SIGHT)

    def answer(self, text):
        self.catch_up()
        self.page.locator("form textarea").fill(text)
        self.page.keyboard.press("Enter")
        self.is_answered()

    def is_answered(self):
        expect(self.page.locator("main")).not_to_have_attribute("aria-busy", "true")

    def shows(self, text):
        expect(
            self.page.locator("header, main, footer, #news").get_by_text(text).locator("visible=true").first
        ).to_be_visible()
