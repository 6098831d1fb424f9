"""The page, in real Chromium, at a phone's size."""

import io

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.ui.web.overlay.serving import until
from tests.ui.web.phones.browsing import AXE, PHONE, TABLET, Phone
from tests.ui.web.phones.laptop import DUEL, PARTY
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
    assert phone.find("Buy Characteristics").locator("b").evaluate("(b) => b.getClientRects().length") == 1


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
    assert first == "Your throw. Against Ogre"
    assert second.startswith("Ada beats Ogre. Ada throws paper")
    assert "Ogre loses 1 Aim" in second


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


def test_a_keyboard_reaches_a_throw_and_keeps_its_place_as_the_table_changes(table):
    laptop, phone = table(*DUEL)
    for _ in ("Add a line", "Aim", "Cool"):
        phone.page.keyboard.press("Tab")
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
    expect(gm.page.locator("form textarea")).to_have_value("The butler")
    gm.page.keyboard.press("Escape")
    expect(gm.page.locator("form")).to_have_count(0)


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
    expect(phone.page.locator("#news")).to_have_text("")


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

    def choose(data, meanwhile=()):
        with phone.page.expect_file_chooser() as picker:
            phone.touch("Choose a picture")
        for line in meanwhile:
            laptop.run(line)
        phone.catch_up()
        picker.value.set_files({"name": "me.jpg", "mimeType": "image/jpeg", "buffer": data})

    choose(b"no picture")
    phone.shows("is not a")
    choose(picture.getvalue(), meanwhile=["conflict Ada vs Ogre", "throw rock paper"])
    expect(phone.page.locator("#top img[src*=pictures]")).to_have_js_property("naturalWidth", 320)
    phone.tap("Remove it")
    expect(phone.page.locator("#top img[src*=faces]")).to_be_visible()
    assert laptop.ask(laptop.invite("Bo"), "/portrait?name=Ada", picture.getvalue()).status == 403
