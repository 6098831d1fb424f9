"""The page, in real Chromium."""

import io
import re
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from game.referee.countdown import Pace
from tests.game.playing import playing
from tests.ui.web.overlay.serving import ACTION, DUEL, until
from tests.ui.web.tabs import come_to_rest, new_tab
from ui.looks import keying
from ui.web.overlay.samples import SAMPLES
from vision.core.calls import RgbImage

LAYOUTS = ("full", "lower-third", "corner")
MARKUP = "<img src=x onerror=alert(1)>"
FRESH = re.compile("fresh")


@pytest.fixture(scope="module")
def context(browser):
    """A blank tab keeps the browser's window open."""
    shared = browser.new_context(viewport={"width": 640, "height": 360})
    shared.new_page()
    return shared


@pytest.fixture
def page(context):
    with new_tab(context) as opened:
        opened.add_init_script("if (location.pathname === '/setup') localStorage.clear()")
        yield opened


def watch(page, overlay, query=""):
    page.goto(f"{overlay.address}?hold=600&{query}")
    expect(page.locator("main")).to_be_visible()
    come_to_rest(page)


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
    referee.pace = Pace(100)
    referee.run("count")
    expect(page.locator("#count")).to_have_text("One")
    referee.run("throw scissors")
    expect(page.locator("#stage .first.wins img")).to_have_attribute("alt", "scissors")
    expect(page.locator("#stage .second img")).to_have_attribute("alt", "paper")
    expect(page.locator(".headline")).to_have_text("Lucky Larry beats Bandit")
    expect(page.locator(".step")).to_have_text("Speed outdraws Cool.")
    expect(page.locator("#count")).to_be_hidden()
    expect(page.locator("#right .pip.filled")).to_have_count(2)
    referee.run("count")
    referee.wait(400)
    expect(page.locator("#notice")).to_have_text("Give one shape each for Lucky Larry and Bandit.")
    referee.run("concede Bandit")
    expect(page.locator("#verdict")).to_contain_text(referee.view.verdict)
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
    expect(page.locator(".throw.first.wins")).to_be_visible()  # the throw was won, and the action lost
    expect(page.locator(".headline")).to_have_text("Garth fails")


def test_with_no_numbers_both_steps_are_told_in_words(page, serve):
    referee = playing(*ACTION, "numbers off", "bid 2", "throw rock scissors")
    watch(page, serve(referee))
    (result,) = referee.view.reveal
    expect(page.locator(".step")).to_contain_text(result.throw_line)
    expect(page.locator(".step")).to_contain_text(result.sums_line)
    assert not re.search(r"\d", page.locator("#caption").inner_text() + page.locator("#left").inner_text())


def test_pairs_that_throw_at_once_get_a_line_each(page, overlay, referee):
    watch(page, overlay)
    for line in ("end", "hero Rosa 1/1/3", "foe Snake 1/1/1", "conflict party vs Bandit, Snake duels"):
        referee.run(line)
    results = referee.run("throw rock paper scissors paper").view.reveal
    expect(page.locator(".duel")).to_have_count(2)
    expect(page.locator(".brief .gist")).to_have_text([result.outcome for result in results])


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
    assert page.locator(".card .name").evaluate_all("all => all.every((n) => n.scrollWidth <= n.clientWidth)")
    expect(page.locator(".card.throwing .name")).to_have_text(names[1])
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
    expect(page.locator("img:not(.hand, .face), b")).to_have_count(0)


def test_the_page_reconnects_and_never_replays_an_old_reveal(page, serve, referee, port):
    watch(page, overlay := serve(referee, port))
    referee.run("throw rock rock")
    expect(page.locator("body")).to_have_class(FRESH)
    overlay.close()
    restarted = playing(*DUEL, "throw rock rock", "throw scissors paper")
    serve(restarted, port)
    headline = restarted.view.reveal[0].outcome
    expect(page.locator(".headline")).to_have_text(headline)
    assert not page.locator("#stage").is_visible()
    restarted.run("throw rock rock")
    expect(page.locator("#stage")).to_be_visible()
    restarted.run("undo")
    expect(page.locator(".headline")).to_have_text(headline)
    assert not page.locator("#stage").is_visible()


def test_the_local_page_waits_unseen_for_the_server_and_passes_custom_css_on(page, serve, referee, port):
    (overlay := serve(referee, port)).close()
    page.goto(overlay.local_page.as_uri())
    add_custom_css(page, ":root { --layout: corner; --first: rgb(1, 2, 3); }")
    assert picture(page).getextrema()[3] == (0, 0)
    serve(referee, port)
    expect(page.locator("iframe")).to_have_css("opacity", "1")
    inner = page.frame_locator("iframe")
    expect(inner.locator("#left .name")).to_have_css("color", "rgb(1, 2, 3)")
    expect(inner.locator("html")).to_have_attribute("data-layout", "corner")
    assert picture(page).getpixel((320, 180))[3] == 0


def test_themes_chroma_and_a_streamers_own_variables(page, overlay):
    watch(page, overlay, "theme=neon&chroma=green")
    expect(page.locator("#left .name")).to_have_css("color", "rgb(255, 107, 208)")
    add_custom_css(page, "body { background-color: rgba(0, 0, 0, 0); } :root { --first: rgb(1, 2, 3); }")
    expect(page.locator("#left .name")).to_have_css("color", "rgb(1, 2, 3)")
    assert picture(page).getpixel((320, 180)) == (0, 255, 0, 255)


def test_mistyped_options_are_named_for_a_while_and_the_game_still_shows(browser, overlay):
    with browser.new_context() as own, new_tab(own) as page:
        page.clock.install(time=0)
        page.clock.pause_at(3600)
        watch(page, overlay, "layuot=corner&theme=nite&sample=fight&scale=0&autohide=500ms")
        add_custom_css(page, ":root { --corner: <b>; }")
        mistakes = ["no option “layuot”", "“nite”. Choose from: night", "“<b>”", "“fight”", "above 0"]
        expect(page.locator("#mistakes p")).to_contain_text(mistakes)
        expect(page.locator("#mistakes p")).to_have_count(len(mistakes))
        expect(page.locator("#left .name")).to_have_text("Lucky Larry")
        page.clock.run_for(20_000)
        expect(page.locator("#mistakes")).to_be_hidden()


def test_outcomes_have_the_colour_of_their_tone_and_no_luck_is_not_shown(page, serve):
    referee = playing(*ACTION[:2], "hero Wisp premade burglar", "act party difficulty 0", "throw p s r")
    watch(page, serve(referee))
    add_custom_css(page, ":root { --good: rgb(0, 1, 0); --bad: rgb(1, 0, 0); }")
    expect(page.locator(".gist", has_text="succeeds")).to_have_css("color", "rgb(0, 1, 0)")
    expect(page.locator(".gist", has_text="fails")).to_have_css("color", "rgb(1, 0, 0)")
    assert "Luck" not in page.locator("#left").inner_text()


@pytest.mark.parametrize(("motion", "animation"), [("reduce", "none"), ("no-preference", "land")])
def test_motion_follows_the_systems_setting(page, overlay, referee, motion, animation):
    page.emulate_media(reduced_motion=motion)
    watch(page, overlay)
    referee.run("throw rock paper")
    expect(page.locator(".throw.first")).to_have_css("animation-name", animation)


def test_the_look_follows_the_game_unless_one_is_chosen(page, overlay, referee):
    watch(page, overlay)
    expect(page.locator("#left .name")).to_have_css("font-family", re.compile("^Rye"))
    assert page.evaluate("document.fonts.load('1em Rye-Regular').then((faces) => faces.length)") == 1
    referee.run("genre fantasy")
    expect(page.locator("#left .name")).to_have_css("font-family", re.compile("^Cinzel"))
    add_custom_css(page, ":root { --look: superhero; }")
    expect(page.locator("#left .name")).to_have_css("font-family", re.compile("^Bangers"))


@pytest.mark.parametrize(("theme", "key"), [("neon", "green"), ("night", "magenta"), ("night", "blue")])
def test_keying_at_obs_defaults_leaves_a_card_and_its_locked_badge(page, overlay, referee, theme, key):
    referee.run("lock Bandit rock")
    watch(page, overlay, f"layout=right&theme={theme}&chroma={key}")
    card = Image.open(io.BytesIO(page.locator("#right .card").screenshot())).convert("RGB")
    inside = np.asarray(card)[12:-12, 12:-12].reshape(-1, 3)
    colours, counts = np.unique(inside, axis=0, return_counts=True)
    whole = [keying.distance(f"#{bytes(each).hex()}", key) >= 0.48 for each in colours]
    expect(page.locator(".locked")).to_be_visible()
    assert counts[whole].sum() / counts.sum() > 0.99


def test_each_part_has_a_source_of_its_own(page, overlay, referee):
    parts = {"left": "#left", "right": "#right", "party": "#bench", "reveal": "#caption", "count": "#count"}
    parts["narration"] = "#narration"
    referee.pace = Pace(100)
    referee.run("throw rock paper")
    referee.run("say Dust settles.")
    for layout, own in parts.items():
        if layout == "count":
            referee.run("count")
        watch(page, overlay, f"layout={layout}")
        expect(page.locator(own)).to_be_visible()
        expect(page.locator("#mistakes")).to_be_hidden()
        assert [each for each in parts.values() if page.locator(each).is_visible()] == [own]


def test_the_lower_third_tells_of_a_wound_and_shows_narration(page, serve):
    referee = playing(*SAMPLES["wound"])
    watch(page, serve(referee), "layout=lower-third")
    expect(page.locator(".lines", has_text="Wounds")).to_be_visible()
    referee.run(f"say {MARKUP}")
    expect(page.locator("#narration")).to_have_text(MARKUP)


def test_a_party_against_one_foe_shows_the_foes_hand_once(page, serve):
    referee = playing(*SAMPLES["party"][:-1])
    watch(page, serve(referee))
    referee.run(SAMPLES["party"][-1])
    expect(page.locator(".throw.first")).to_have_count(4)
    expect(page.locator(".throw.second")).to_have_count(1)


def test_a_delay_holds_the_throw_back_and_hiding_does_not_wait_for_it(browser, overlay, referee):
    with browser.new_context() as own, new_tab(own) as page:  # a false clock is the whole context's
        watch(page, overlay)
        page.clock.install(time=0)
        page.clock.pause_at(3600)
        add_custom_css(page, ":root { --delay: 50; }")
        referee.run("throw scissors paper")
        overlay.hide()
        expect(page.locator("main")).to_be_hidden()
        page.clock.run_for(49_000)
        assert page.locator(".headline").count() == 0
        page.clock.run_for(1000)
        expect(page.locator(".headline")).to_have_text("Lucky Larry beats Bandit")


def test_it_hides_itself_between_contests_and_comes_back_for_the_next(page, overlay, referee):
    page.goto(f"{overlay.address}?hold=0&autohide=0.05")
    expect(page.locator("#left")).to_be_visible()
    referee.run("end")
    expect(page.locator("#left")).to_be_hidden()
    referee.run("conflict Larry vs Bandit")
    expect(page.locator("#left")).to_be_visible()


@pytest.mark.parametrize(("query", "heard"), [("", []), ("sound=on", ["western-reveal.wav"])])
def test_it_is_silent_unless_asked(page, overlay, referee, query, heard):
    page.add_init_script("heard = []; Audio.prototype.play = async function () { heard.push(this.src); };")
    watch(page, overlay, query)
    referee.run("throw scissors paper")
    expect(page.locator(".headline")).to_be_visible()
    assert [address.rpartition("/")[2] for address in page.evaluate("heard")][:1] == heard


def test_the_set_up_page_previews_a_sample_and_gives_its_address(page, overlay, referee):
    page.goto(overlay.setup_address)
    page.get_by_label("Layout").select_option("Lower third")
    page.get_by_label("Look").first.select_option("Superhero")
    page.get_by_label("Narration", exact=True).check()
    expect(page.locator("#address")).to_have_value(f"{overlay.address}?layout=lower-third&look=superhero")
    preview = page.frame_locator("#preview")
    expect(preview.locator("#narration")).to_contain_text("Rosa")
    expect(preview.locator("#left .label").first).to_have_text("Brick")
    assert "Rosa" not in referee.view.characters


def test_the_set_up_page_previews_the_narration_at_once_whatever_the_delay(page, overlay):
    page.goto(overlay.setup_address)
    page.get_by_label("Seconds of delay").fill("60")
    page.get_by_label("Layout").select_option("Only the narration")
    expect(page.frame_locator("#preview").locator("#narration")).to_contain_text("Rosa")
    expect(page.locator("#address")).to_have_value(f"{overlay.address}?layout=narration&delay=60")


def test_the_set_up_page_keeps_numbers_in_range_and_says_how_to_key(page, overlay):
    page.goto(overlay.setup_address)
    page.get_by_label("Seconds of delay").fill("90")
    page.get_by_label("Scale").fill("0")
    page.get_by_label("Key colour").select_option("Blue")
    expect(page.locator("#address")).to_have_value(f"{overlay.address}?delay=60&chroma=blue")
    expect(page.locator("#advice")).to_contain_text("Custom, #0000ff")


def test_the_set_up_page_remembers_its_choices(browser, overlay):
    with browser.new_context() as own, new_tab(own) as page:
        page.goto(overlay.setup_address)
        page.get_by_label("Layout").select_option("Corner scoreboard")
        page.get_by_label("Scale").fill("1.5")
        page.get_by_label("Mob").check()
        page.reload()
        expect(page.locator("#address")).to_have_value(f"{overlay.address}?layout=corner&scale=1.5")
        expect(page.get_by_label("Mob")).to_be_checked()


def test_right_to_left_names_keep_their_places_in_a_sentence(page, serve):
    referee = playing("game diceless", "hero דוד premade fighter", "foe גוליית total 2", "act דוד vs גוליית")
    watch(page, serve(referee))
    referee.run("say דוד, גוליית and the rest stand still.")
    for part in ("#title", "#narration"):
        actor, rival = (page.locator(part).get_by_text(name, exact=True) for name in ("דוד", "גוליית"))
        assert actor.bounding_box()["x"] < rival.bounding_box()["x"]


def test_a_long_line_is_shown_whole_a_page_at_a_time(browser, overlay, referee):
    sentences = [f"This is sentence number {number} of a very long speech." for number in range(12)]
    with browser.new_context() as own, new_tab(own) as page:
        watch(page, overlay)
        page.clock.install(time=0)
        page.clock.pause_at(3600)
        referee.run("say " + " ".join(sentences))
        expect(page.locator(".folio")).to_have_text("1/3")
        seen = []
        for _ in range(6):
            seen.append(page.locator("#narration").text_content())
            page.clock.run_for(9000)
    assert all(any(sentence in each for each in seen) for sentence in sentences)
    assert seen[-1] == ""


def test_the_camera_shows_only_while_the_feed_is_on(page, overlay):
    blue = RgbImage((64, 36), bytes((0, 0, 255)) * 64 * 36)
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
