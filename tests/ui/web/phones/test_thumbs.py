"""Taps by position, on scrolled pages: nothing moves under a thumb, and every tap does what it says."""

import pytest
from playwright.sync_api import expect

from tests.ui.web.overlay.serving import until
from tests.ui.web.phones.browsing import SMALL, Phone
from tests.ui.web.phones.laptop import ACTION, DUEL, PARTY

MELEE = ("game diceless", "story for 4", "scene 3", "melee party vs Wrecker")
FIVE = ("Ada", "Bo", "Cy", "Di", "Wilhelmina Featherstonehaugh")
FIVE_AGAINST_ONE = (
    "genre western",
    *(f"hero {name} 2/2/1" for name in FIVE),
    "foe Ogre 3/3/3",
    "conflict party vs Ogre together",
)
HOLD_THE_TAPS = """() => {
    const real = fetch, held = new Promise((resolve) => (window.letThrough = resolve));
    window.fetch = async (address, init) => (address === "/line/tap" && (await held), real(address, init));
}"""


def terms(laptop):
    return {term.label: term.value for term in laptop.view.pairings[0][0].terms}


def assert_still(phone, before):
    after = phone.layout()
    assert len(kept := before.keys() & after.keys()) >= 0.75 * len(before)
    assert [key for key in kept if after[key] != pytest.approx(before[key], abs=1)] == []


def hand(phone, shape, nth=0):
    return phone.page.locator(".hands").nth(nth).locator(".throw").nth(shape)


def test_ticks_luck_and_other_peoples_steps_move_nothing_on_a_scrolled_page(table):
    laptop, phone = table(
        *ACTION, "throw rock scissors", "act Garth difficulty 3", name="Garth", size_wh=SMALL
    )
    phone.touch("1")
    tall = phone.aim_at("Tall")
    phone.page.evaluate("scrollBy(0, 5)")
    before = phone.layout()
    assert phone.page.evaluate("scrollY") > 0
    phone.touch_at(tall)
    assert_still(phone, before)
    assert (terms(laptop)["Tall"], terms(laptop)["Luck"], laptop.locks) == (1, 1, {})
    expect(phone.page.locator("#dock .note")).to_contain_text("Difficulty 3")
    for line in ("say The wind rises, and rises again, and goes on rising.", "hero Newcomer", "undo"):
        laptop.run(line)
        assert_still(phone, before)
    phone.touch_at(tall)
    phone.touch_at(tall, after_ms=200)  # a bounce
    assert "Tall" not in terms(laptop)
    assert_still(phone, before)


def test_a_hero_is_built_in_peace_while_others_throw(table):
    laptop, phone = table(*ACTION, "hero Newcomer", name="Newcomer", size_wh=SMALL)
    before = phone.layout()
    for line in ("throw rock scissors", "act Mira difficulty 1", "undo 2"):
        laptop.run(line)
        assert_still(phone, before)


def test_the_gms_page_holds_still_as_players_tick_lock_and_knock(table, phone):
    laptop, gm = table(*MELEE, name="gm", size_wh=SMALL)
    gm.touch(hand(gm, 0, nth=1))
    before = gm.layout()
    for line in ("lock Hesper rock", "tick Jory luck 1", "lock Maud paper"):
        laptop.run(line)
        assert_still(gm, before)
    phone(laptop).tap("Lucan")
    (count,) = (key for key in before if "Count down" in key)
    assert gm.layout()[count] == before[count]
    gm.touch("Let in Lucan")
    assert_still(gm, before)


def test_the_spot_that_bought_something_does_not_buy_it_again(table):
    laptop, phone = table(*PARTY, "night won", "night won", size_wh=SMALL)
    phone.shows("Your choice")
    phone.touch("Raise Speed")
    yes = phone.aim_at("Raise it")
    phone.touch_at(yes)
    phone.touch_at(yes)
    assert sum(laptop.view.characters["Ada"].scores) == 6


def test_a_tap_on_its_way_to_one_control_does_not_land_on_another(table):
    laptop, phone = table(*PARTY, "night won", size_wh=(320, 420))
    phone.page.evaluate("scrollTo(0, 0)")
    x, _ = phone.aim_at("Raise Speed")
    laptop.run("conflict Ada vs Ogre")
    point = phone.aim_at(hand(phone, 1))
    phone.touch_at((x, point[1]), after_ms=100)
    phone.shows("The page changed as you tapped")
    assert laptop.locks == {}
    phone.touch_at(point)
    assert laptop.locks == {"Ada": "paper"}


def test_on_a_slow_link_the_last_shape_tapped_is_the_one_locked(table):
    laptop, phone = table(*DUEL)
    phone.page.evaluate(HOLD_THE_TAPS)
    for shape in (0, 1, 0):
        hand(phone, shape).dispatch_event("click")
    phone.page.evaluate("letThrough()")
    phone.is_answered()
    assert laptop.locks == {"Ada": "rock"}


def test_the_browsers_back_closes_one_page_each_time_and_adds_no_entry_unasked(table):
    _, gm = table(*PARTY, name="gm")
    gm.touch("Phones", "GM", "Uninvite")
    entries = gm.page.evaluate("history.length")
    for depth in "210":
        gm.page.evaluate("history.back()")
        expect(gm.page.locator("body")).to_have_attribute("data-depth", depth)
    assert gm.page.evaluate("history.length") == entries
    gm.touch("Phones", "Ada", "Home")
    until(lambda: not gm.page.evaluate("history.state"))


def test_the_log_opens_at_its_newest_line_and_a_search_says_when_nothing_fits(
    table, browser, context, opened
):
    laptop, gm = table(*MELEE, *(f"say Line {number}" for number in range(30)), name="gm", size_wh=SMALL)
    gm.touch("Log")
    expect(gm.page.get_by_text("Line 29")).to_be_in_viewport()
    gm.tap("Home", "Type a command")
    gm.answer("hero Newcomer")
    player = opened(Phone(browser, laptop, laptop.run("invite Newcomer").link, SMALL, context))
    player.touch("Physical Traits")
    player.page.get_by_role("searchbox").fill("zzz")
    player.shows("Nothing here has those letters")
    assert (
        player.page.get_by_role("searchbox").evaluate("(box) => parseFloat(getComputedStyle(box).fontSize)")
        >= 16
    )


@pytest.mark.parametrize(
    ("lines", "size_wh"),
    [(MELEE, SMALL), (FIVE_AGAINST_ONE, (390, 720))],
    ids=["four a side", "five against one"],
)
def test_a_round_is_played_by_position_and_its_result_is_in_sight(
    table, browser, context, opened, lines, size_wh
):
    laptop, gm = table(*lines, name="gm", size_wh=size_wh)
    first, *others = (pairing[0].name for pairing in laptop.view.pairings)
    player = opened(Phone(browser, laptop, laptop.run(f"invite {first}").link, size_wh, context))
    player.page.evaluate("scrollTo(0, 999)")
    player.touch(hand(player, 1))
    laptop.run(*(f"lock {name} paper" for name in others))
    for nth in range(gm.page.locator(".hands").count()):
        gm.touch(hand(gm, 1, nth))
    laptop.wait(1)
    assert {side.gesture for each in laptop.view.reveal for side in each.sides} == {"paper"}
    for phone in (gm, player):
        phone.catch_up()
        expect(phone.page.locator(".result h2")).to_be_in_viewport(ratio=1)
    expect(hand(player, 0)).to_be_in_viewport(ratio=1)
