"""The page, in real Chromium, at a phone's size."""

import io

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.ui.web.overlay.serving import until
from tests.ui.web.phones.browsing import AXE, PHONE, TABLET, Phone, named_address, new_context
from tests.ui.web.phones.laptop import ACTION, DUEL, PARTY
from tests.ui.web.tabs import come_to_rest
from ui.web.overlay.samples import SAMPLES

MARKUP = "<img src=x onerror=alert(1)>"
ZOOMED = (PHONE[0] // 2, PHONE[1] // 2)  # a phone at 200%
HEAR = """() => {
    window.said = [];
    const note = ({ addedNodes }) => said.push(...[...addedNodes].map((each) => each.textContent));
    const observer = new MutationObserver((changes) => changes.forEach(note));
    observer.observe(document.getElementById("said"), { childList: true });
}"""
OUT_OF_SIGHT = """() => [...document.querySelectorAll("header *, main *, footer *")]
    .map((each) => [each.outerHTML.slice(0, 80), each.getBoundingClientRect()])
    .filter(([, { left, right }]) => left < -1 || right > innerWidth + 1)"""
SWALLOW_A_REQUEST = """() => {
    const real = fetch;
    window.fetch = () => new Promise(() => (window.fetch = real));
}"""
TOUCH_AT = """(button, ms) => {
    const click = new MouseEvent("click", { bubbles: true, detail: 1, clientX: 100, clientY: 100 });
    button.dispatchEvent(Object.defineProperty(click, "timeStamp", { value: ms }));
}"""


@pytest.fixture(scope="module")
def context(browser):
    """Each table has a port, and so a storage, of its own. A blank tab keeps the browser's window open."""
    shared = new_context(browser)
    shared.new_page()
    return shared


@pytest.fixture
def table(serve, opened, browser, context, port):
    def lay(*lines, name="Ada", context=context):
        laptop = serve(*lines, **named_address(port))
        return laptop, opened(Phone(browser, laptop, laptop.run(f"invite {name}").link, context=context))

    return lay


def every_kind_of_page(laptop, gm, guest):
    """Yields each phone as it shows something new."""
    yield guest
    guest.answer(laptop.door.lobby.code)
    yield guest
    guest.tap("Make a new hero")
    guest.answer("Wilhelmina Featherstonehaugh")
    yield from (guest, gm)
    gm.tap("Let in", "Phones")
    yield gm
    gm.tap("Home", "Log")
    yield gm
    guest.press(guest.page.locator(".play .choice").first)
    laptop.run("conflict Wilhelmina vs Ogre", "throw paper rock", "lock Wilhelmina rock")
    guest.shows("Locked in")
    gm.tap("Home")
    yield from (guest, gm)
    laptop.run("game diceless")
    guest.tap("Build from", "Done")
    yield guest
    guest.tap("Physical Traits", "Tall")
    yield guest
    guest.tap("Home", "The rules")
    yield guest
    guest.tap("Home")
    laptop.run(
        "remove Wilhelmina",
        'hero "Wilhelmina Featherstonehaugh" premade fighter',
        "act Wilhelmina difficulty 2",
    )
    guest.tap("Tall")
    yield guest
    guest.tap("Table")
    yield guest


def test_every_kind_of_page_passes_axe_and_fits_at_twice_the_size(table, opened, browser):
    if not AXE.exists():
        pytest.skip("axe-core is not installed. .ci/lint-pages installs it")
    laptop, gm = table(*PARTY, name="gm")
    guest = opened(Phone(browser, laptop, laptop.door.address))
    for phone in (gm, guest):
        phone.page.evaluate(AXE.read_text(encoding="utf-8"))
    for phone in every_kind_of_page(laptop, gm, guest):
        phone.catch_up()
        come_to_rest(phone.page)
        found = phone.page.evaluate("axe.run({ resultTypes: ['violations'] })")["violations"]
        assert [(each["id"], each["nodes"][0]["html"]) for each in found] == []
        for width, height in (ZOOMED, TABLET, PHONE):
            phone.page.set_viewport_size({"width": width, "height": height})
            assert phone.page.evaluate(OUT_OF_SIGHT) == []


def test_it_is_no_secure_context_and_names_stay_text(table):
    _, phone = table(f'hero "{MARKUP}" 2/2/1', name=f'"{MARKUP}"')
    expect(phone.page.locator("h1")).to_have_text(MARKUP)
    assert not phone.page.evaluate("isSecureContext")
    assert phone.page.locator("img[src=x]").count() == 0


def test_no_word_of_a_button_is_broken_in_two(table):
    _, phone = table("game diceless", "hero Ada premade fighter")
    come_to_rest(phone.page)
    assert phone.control("Buy Characteristics").locator("b").evaluate("(b) => b.getClientRects().length") == 1


def test_a_turn_and_a_result_are_each_announced_once(table):
    laptop, phone = table(*PARTY)
    phone.page.evaluate(HEAR)
    laptop.run("conflict Ada vs Ogre")
    phone.shows("Your throw")
    laptop.run("lock Ogre rock", "throw paper")
    phone.shows("Ada beats Ogre")
    laptop.run("lock Ogre paper")
    phone.context.set_offline(True)
    phone.shows("Offline")
    phone.context.set_offline(False)
    phone.tap("Cool")
    first, second = phone.page.evaluate("said")
    assert first == "Your throw. Ada against Ogre"
    assert second.startswith("Ada throws paper")
    assert second.endswith(first)


@pytest.mark.parametrize("then", ["undo 3", "game classic"])
def test_anothers_lock_leaves_the_result_on_a_players_page_until_play_moves_on(table, then):
    laptop, phone = table(*DUEL, "throw paper rock")
    before = phone.page.locator(".result").inner_text()
    laptop.run("lock Ogre paper")
    phone.tap("Cool")
    assert not laptop.view.reveal
    assert phone.page.locator(".result").inner_text() == before
    laptop.run(then)
    expect(phone.page.locator(".result")).to_have_count(0)


def test_a_mortal_wound_is_the_headline_even_when_it_ends_the_fight(table):
    _, phone = table(*SAMPLES["wound"], name="Wisp")
    expect(phone.page.locator(".result h2")).to_have_text("Wisp is mortally wounded")
    phone.shows("Troll wins the fight")


@pytest.mark.parametrize("name", ["Ada", "gm"])
def test_after_a_partys_result_the_next_throw_is_in_sight_and_stays_put(table, name):
    heroes = (f"hero {each} 2/2/1" for each in ("Ada", "Bo", "Cy", "Di", "Wilhelmina Featherstonehaugh"))
    laptop, phone = table(*heroes, "foe Ogre 9/9/9", "conflict party vs Ogre together", name=name)
    phone.page.set_viewport_size({"width": 360, "height": 520})  # less the browser's own bars
    until(lambda: phone.page.evaluate("innerHeight") == 520)
    come_to_rest(phone.page)
    laptop.run("throw r p s r p r")
    phone.catch_up()
    hands = phone.page.locator(".hands").bounding_box()
    assert 0 < hands["y"] < phone.page.locator("#tabs").bounding_box()["y"] - hands["height"]
    expect(phone.page.locator(".result")).to_be_in_viewport(ratio=0.8)
    laptop.run("lock Bo paper")
    phone.catch_up()
    assert phone.page.locator(".hands").bounding_box() == hands


def test_a_keyboard_reaches_a_throw_and_keeps_its_place_as_the_table_changes(table):
    laptop, phone = table(*DUEL)
    for key in ("Tab", "Tab"):
        phone.page.keyboard.press(key)
    laptop.run("throw rock rock")
    expect(phone.page.locator(".result")).to_be_visible()
    phone.page.keyboard.press("Space")
    expect(phone.page.locator(":focus")).to_have_attribute("aria-pressed", "true")
    assert laptop.locks == {"Ada": "paper"}


def test_typing_survives_the_tables_changes_and_escape_goes_back(table):
    laptop, gm = table(*DUEL, name="gm")
    gm.tap("A note to myself")
    gm.page.keyboard.type("The but")
    laptop.run("throw rock rock")
    gm.catch_up()
    gm.page.keyboard.type("ler")
    expect(gm.page.locator("form input")).to_have_value("The butler")
    gm.page.keyboard.press("Escape")
    expect(gm.page.locator("form")).to_have_count(0)


def test_a_double_tap_spends_one_luck_and_a_later_tap_another(table):
    laptop, phone = table(*ACTION, name="Garth")
    for ms, spent in ((0, 1), (200, 1), (1000, 2)):
        phone.control("Spend Luck").evaluate(TOUCH_AT, ms)
        phone.is_answered()
        assert {term.label: term.value for term in laptop.view.pairings[0][0].terms}["Luck"] == spent


def test_a_touch_that_began_before_the_next_throw_does_not_lock_it(table):
    laptop, phone = table(*DUEL, "throw rock rock")
    come_to_rest(phone.page)
    phone.page.locator(".throw").first.hover()
    before = phone.page.locator(".throw").first.get_attribute("data-id")
    phone.page.mouse.down()
    laptop.run("throw rock rock")  # another tie, so that the buttons stay under the finger
    expect(phone.page.locator(".throw").first).not_to_have_attribute("data-id", before)
    phone.page.mouse.up()
    phone.shows("The table had moved on")
    assert laptop.locks == {}


def test_a_tap_while_offline_is_refused_and_not_kept(table):
    laptop, phone = table(*DUEL)
    phone.context.set_offline(True)
    phone.shows("Offline")
    phone.control("Aim").click()
    phone.shows("did nothing")
    phone.context.set_offline(False)
    phone.catch_up()
    assert laptop.locks == {}


def test_a_tap_that_a_dead_connection_swallowed_is_sent_again(table):
    laptop, phone = table(*DUEL, context=None)  # a false clock is the whole context's
    phone.page.clock.install()
    phone.page.reload()  # so that no timer is left on the true one
    phone.catch_up()
    phone.page.evaluate(SWALLOW_A_REQUEST)
    phone.control("Aim").click()
    phone.page.clock.run_for(4000)
    until(lambda: laptop.locks == {"Ada": "rock"})


def test_the_short_address_alone_brings_a_phone_back_to_its_seat(table):
    laptop, phone = table(*DUEL)
    again = phone.context.new_page()
    again.goto(laptop.door.address)
    expect(again.locator("h1")).to_have_text("Ada")
    again.close()


def test_a_portrait_is_chosen_and_removed_and_a_broken_one_is_explained(table):
    laptop, phone = table(*PARTY)
    Image.new("RGB", (900, 600), "teal").save(picture := io.BytesIO(), "JPEG")

    def choose(data):
        chosen = {"name": "me.jpg", "mimeType": "image/jpeg", "buffer": data}
        phone.page.locator(".play input[type=file]").set_input_files(chosen)

    choose(b"no picture")
    phone.shows("That is not a JPEG")
    choose(picture.getvalue())
    expect(phone.page.locator("#top img[src*=pictures]")).to_have_js_property("naturalWidth", 320)
    phone.tap("Remove it")
    expect(phone.page.locator("#top img[src*=faces]")).to_be_visible()
    assert laptop.ask(laptop.invite("Bo"), "/portrait?name=Ada", picture.getvalue()).status == 403
