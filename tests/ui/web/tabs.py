"""A page in Chromium that behaves the same however slow the machine is."""

from contextlib import contextmanager

from tests.ui.web.overlay.serving import PATIENCE_S

# A page's deadlines, and the times for which it shows things, are all over two seconds. Its retries are not.
# A test of a deadline installs a false clock, which takes this one's place.
_UNHURRIED = """{
    const start = setTimeout;
    setTimeout = (action, ms, ...more) => start(action, ms > 2000 ? 2 ** 31 - 1 : ms, ...more);
}"""
_AT_REST = """async () => {
    document.body.getBoundingClientRect();  // a font is not asked for until text is laid out in it
    await document.fonts.ready;
    await Promise.allSettled([...document.images].map((image) => image.decode()));
    for (const animation of document.getAnimations())
        if (Number.isFinite(animation.effect.getComputedTiming().endTime)) animation.finish();
}"""


@contextmanager
def new_tab(context):
    """It fails the test if a script throws."""
    page, faults = context.new_page(), []
    page.set_default_timeout(PATIENCE_S * 1000)
    page.add_init_script(_UNHURRIED)
    page.on("pageerror", lambda error: faults.append(error))
    yield page
    page.close()
    assert not faults


def come_to_rest(page):
    """Before anything is measured or pictured."""
    page.evaluate(_AT_REST)
