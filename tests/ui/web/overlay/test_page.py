"""The page, in real Chromium."""

import io
import re
import shutil
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from PIL import Image
from playwright.sync_api import expect, sync_playwright

from game.referee.countdown import Pace
from tests.game.playing import playing
from tests.ui.web.overlay.serving import ACTION, DUEL, PATIENCE_S, until
from vision.core.calls import Picture

LAYOUTS = ("full", "lower-third", "corner")
MARKUP = "<img src=x onerror=alert(1)>"
FRESH = re.compile("fresh")
expect.set_options(timeout=PATIENCE_S * 1000)


@pytest.fixture(scope="module")
def browser():
    path = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    if not path:
        pytest.skip("Chromium is not installed, so the overlay's page cannot be opened")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture(scope="module")
def context(browser):
    return browser.new_context(viewport={"width": 640, "height": 360})


@pytest.fixture
def page(context):
    page, faults = context.new_page(), []
    page.on("pageerror", lambda error: faults.append(error))
    yield page
    page.close()
    assert not faults


def watch(page, overlay, query=""):
    page.goto(f"{overlay.address}?hold=600&{query}")
    expect(page.locator("main")).to_be_visible()


def picture(page):
    return Image.open(io.BytesIO(page.screenshot(omit_background=True))).convert("RGBA")


def add_custom_css(page, css):
    """As OBS does: a style element, once the page has loaded."""
    page.add_style_tag(content=css)


def test_a_round_appears_from_count_to_victory(page, overlay, referee):
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    watch(page, overlay)
    expect(page.locator("#left .name")).to_have_text("Lucky Larry")
    referee.run("lock Bandit paper")
    expect(page.locator("#right .locked")).to_be_visible()
    referee.rounds.pace = Pace(100)
    referee.run("count")
    expect(page.locator("#count")).to_have_text("One")
    referee.run("throw scissors")
    expect(page.locator("#stage .first.wins img")).to_have_attribute("alt", "scissors")
    expect(page.locator("#stage .second img")).to_have_attribute("alt", "paper")
    expect(page.locator(".headline")).to_have_text(referee.view.reveal[0].headline)
    expect(page.locator("#count")).to_be_hidden()
    expect(page.locator("#right .pip.filled")).to_have_count(2)
    referee.run("count")
    referee.wait(400)
    expect(page.locator("#notice")).to_have_text("Give one shape each for Lucky Larry and Bandit.")
    referee.run("concede Bandit")
    expect(page.locator("#verdict")).to_have_text(referee.view.verdict)
    assert all(url.startswith(f"http://127.0.0.1:{overlay.port}/") for url in asked)


def test_a_diceless_action_shows_its_card_and_its_sums(page, serve):
    referee = playing(*ACTION)
    watch(page, serve(referee))
    expect(page.locator("#left .index")).to_contain_text("Strong Upper Body")
    expect(page.locator("#left .counter")).to_have_count(referee.view.characters["Garth"].luck)
    referee.run("bid 2")
    expect(page.locator(".total")).to_have_text(["1", "2"])
    referee.run("throw rock scissors")
    expect(page.locator(".total")).to_have_text(["2", "4"])
    expect(page.locator(".sum.second.wins")).to_contain_text("Luck+2")
    expect(page.locator("#verdict")).to_be_hidden()


def test_pairs_that_throw_at_once_get_a_line_each(page, overlay, referee):
    watch(page, overlay)
    for line in ("end", "hero Rosa 1/1/3", "foe Snake 1/1/1", "conflict party vs Bandit, Snake duels"):
        referee.run(line)
    results = referee.run("throw rock paper scissors paper").view.reveal
    expect(page.locator(".duel")).to_have_count(2)
    expect(page.locator(".brief .headline")).to_have_text([result.headline for result in results])


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_crowded_table_stays_on_screen_and_the_rest_is_transparent(page, serve, layout):
    names = ["W" * 60, "山田 太郎", "ليلى بنت خالد", "Ann", "Bo", "__proto__"]
    heroes = [f'hero "{name}" 2/2/1' for name in names]
    referee = playing(*heroes, "foe Goblin 1/1/1 x25", "conflict party vs Goblin", "throw rock scissors")
    watch(page, serve(referee), f"layout={layout}")
    expect(page.locator("#left .name")).to_have_text(names)
    expect(page.locator("#right .score").last).to_contain_text("24")
    boxes = [each.bounding_box() for each in page.locator(".card, #caption, #title").all()]
    for box in boxes:
        assert 0 <= box["x"] <= 640 - box["width"] and 0 <= box["y"] <= 360 - box["height"]
    shot = picture(page)
    assert shot.getpixel((320, 130))[3] == shot.getpixel((639, 0))[3] == 0
    assert shot.getpixel((int(boxes[-1]["x"] + 9), int(boxes[-1]["y"] + boxes[-1]["height"] / 2)))[3] == 255


def test_markup_in_a_name_stays_text(page, serve):
    referee = playing("game classic", f'conflict "{MARKUP}" vs "<b>&amp;" best of 1')
    overlay = serve(referee)
    watch(page, overlay)
    referee.run("count")
    referee.wait(3)
    expect(page.locator("#notice")).to_contain_text(MARKUP)
    referee.run("throw rock scissors")
    for part in ("#left", "#caption", "#verdict"):
        expect(page.locator(part)).to_contain_text(MARKUP)
    expect(page.locator("#right .name")).to_have_text("<b>&amp;")
    expect(page.locator("img:not(.hand), b")).to_have_count(0)


def test_the_page_reconnects_and_never_replays_an_old_reveal(page, serve, overlay, referee):
    watch(page, overlay)
    referee.run("throw rock rock")
    expect(page.locator("body")).to_have_class(FRESH)
    overlay.close()
    restarted = playing(*DUEL, "throw rock rock", "throw scissors paper")
    serve(restarted, overlay.port)
    headline = restarted.view.reveal[0].headline
    expect(page.locator(".headline")).to_have_text(headline)
    assert not page.locator("#stage").is_visible()
    restarted.run("throw rock rock")
    expect(page.locator("#stage")).to_be_visible()
    restarted.run("undo")
    expect(page.locator(".headline")).to_have_text(headline)
    assert not page.locator("#stage").is_visible()


def test_the_local_page_waits_unseen_for_the_server_and_passes_custom_css_on(page, serve, overlay, referee):
    overlay.close()
    page.goto(overlay.local_page.as_uri())
    add_custom_css(page, ":root { --layout: corner; --first: rgb(1, 2, 3); }")
    assert picture(page).getextrema()[3] == (0, 0)
    serve(referee, overlay.port)
    expect(page.locator("iframe")).to_have_css("opacity", "1")
    inner = page.frame_locator("iframe")
    expect(inner.locator("#left .name")).to_have_css("color", "rgb(1, 2, 3)")
    expect(inner.locator("html")).to_have_attribute("data-layout", "corner")
    assert picture(page).getpixel((320, 180))[3] == 0


def test_themes_chroma_and_a_streamers_own_variables(page, overlay):
    watch(page, overlay, "theme=neon&chroma=green&layout=nonsense")
    expect(page.locator("#left .name")).to_have_css("color", "rgb(255, 107, 208)")
    add_custom_css(page, "body { background-color: rgba(0, 0, 0, 0); } :root { --first: rgb(1, 2, 3); }")
    expect(page.locator("#left .name")).to_have_css("color", "rgb(1, 2, 3)")
    assert picture(page).getpixel((320, 180)) == (0, 255, 0, 255)


@pytest.mark.parametrize(("motion", "animation"), [("reduce", "none"), ("no-preference", "land")])
def test_motion_follows_the_systems_setting(page, overlay, referee, motion, animation):
    page.emulate_media(reduced_motion=motion)
    watch(page, overlay)
    referee.run("throw rock paper")
    expect(page.locator(".throw.first")).to_have_css("animation-name", animation)


def test_the_camera_shows_only_while_the_feed_is_on(page, overlay):
    blue = Picture((64, 36), bytes((0, 0, 255)) * 64 * 36)
    page.goto(f"{overlay.address}?layout=camera")
    overlay.feed_on = True
    until(lambda: picture(page).getpixel((320, 180))[2] > 250, lambda: overlay.offer_picture(blue))
    overlay.feed_on = False
    until(lambda: picture(page).getextrema()[3] == (0, 0))


def test_a_page_of_another_origin_gets_no_state_socket_or_feed(page, overlay, tmp_path):
    overlay.feed_on = True
    (tmp_path / "site").mkdir()
    with ThreadingHTTPServer(
        ("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path / "site")
    ) as site:
        threading.Thread(target=site.serve_forever, args=(0.01,), daemon=True).start()
        page.goto(f"http://127.0.0.1:{site.server_port}/")
        site.shutdown()
    reached = page.evaluate(
        """(host) => Promise.all([
            fetch(`http://${host}/state`).then(() => true, () => false),
            ...[
                new WebSocket(`ws://${host}/ws`),
                Object.assign(new Image(), { src: `http://${host}/feed` }),
            ].map((each) => new Promise((say) => {
                each.onopen = each.onload = () => say(true);
                each.onerror = () => say(false);
            })),
        ])""",
        f"127.0.0.1:{overlay.port}",
    )
    assert reached == [False, False, False]
