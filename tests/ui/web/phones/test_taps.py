"""What taps do, and what resent and outdated ones do not."""

import pytest

from game.referee.countdown import Pace
from tests.ui.web.phones.handset import walk
from tests.ui.web.phones.laptop import ACTION, DUEL, PARTY
from ui.web.phones.phones import OUTDATED
from ui.web.phones.visits import MOST_PAGES_A_KEY

FIVE = ("Ada", "Bo", "Cy", "Di", "Ed")


def test_a_player_is_told_their_turn_and_locks_by_the_genres_names(serve, phone):
    laptop = serve(*DUEL)
    ada, bo = phone(laptop, "Ada"), phone(laptop, "Bo")
    assert ada.screen["turn"] == {"headline": "Your throw", "detail": "Against Ogre", "yours": True}
    assert ada.shapes == list(laptop.view.pairings[0][0].labels)
    assert ada.tap(ada.shapes[1])["state"]["locks"] == {"Ada": "paper"}
    assert ada.screen["turn"]["headline"] == "Locked in"
    assert bo.look()["turn"] == {"headline": "A throw is due", "detail": "Ada against Ogre"}


def test_a_resent_tap_acts_once_even_on_a_new_connection(serve, phone):
    laptop = serve(*DUEL, "say One", "say Two")
    gm, steps = phone(laptop, "gm"), laptop.referee.campaign.number
    gm.press(undo := gm.control("Undo"), number=0)
    gm.press(undo, number=0)
    gm.look()
    gm.close()
    gm.connect()
    gm.press(undo, number=0)
    assert (gm.notice, gm.screen["resumed"], laptop.referee.campaign.number) == ("", True, steps - 1)


@pytest.mark.parametrize("meanwhile", [["throw rock rock"], ["throw rock rock", "undo"], ["end", DUEL[-1]]])
def test_a_lock_meant_for_one_throw_is_not_applied_to_the_next(serve, phone, meanwhile):
    laptop = serve(*DUEL)
    ada = phone(laptop, "Ada")
    rock = ada.control(ada.shapes[0])
    laptop.run(*meanwhile)
    ada.press(rock)
    assert (ada.notice, ada.screen["state"]["locks"]) == (OUTDATED, {})


def test_the_gms_undo_is_refused_if_there_has_been_another_step(serve, phone):
    laptop = serve(*DUEL)
    gm = phone(laptop, "gm")
    undo = gm.control("Undo")
    laptop.run("say Later")
    gm.press(undo)
    assert gm.notice == OUTDATED


def test_every_phone_is_told_what_undo_and_redo_did(serve, phone):
    laptop = serve(*DUEL, "throw paper rock")
    gm, bo = phone(laptop, "gm"), phone(laptop, "Bo")
    for button in ("Undo", "Redo"):
        told = {each["news"]["text"] for each in (gm.tap(button), bo.look())}
        assert told == {f"{button}ne: Ada throws paper (Cool). Ogre throws rock (Aim)."}


def test_a_player_is_told_when_a_correction_drops_their_lock_and_can_take_one_back(serve, phone):
    laptop = serve(*DUEL, "throw paper rock")
    ada = phone(laptop, "Ada")
    assert ada.tap("Aim", "Take back")["state"]["locks"] == {}
    ada.tap("Aim")
    laptop.run("correct Ada scissors")
    assert "Ada must lock again" in ada.look()["news"]["text"]


def test_the_gm_sees_their_bid_and_is_asked_before_a_foe_is_shown_or_they_are_uninvited(serve, phone):
    laptop = serve(*ACTION, "foe Spy total 2 hidden", "bid 2")
    gm = phone(laptop, "gm")
    assert gm.screen["turn"]["detail"].startswith("Your bid: 2")
    gm.tap("Show Spy", "No", "Phones", "GM", "Uninvite")
    assert ("Spy" in laptop.view.characters, gm.look()["me"]["gm"]) == (False, True)
    assert "me" not in gm.tap("Yes, uninvite the GM")


@pytest.mark.parametrize(
    ("lines", "kind"),
    [
        ((*PARTY, "fate Ada dead"), "Aim 2"),
        ((*ACTION[:1], "hero Ada premade fighter", "set Ada dead on"), "Fighter"),
    ],
)
def test_a_player_whose_hero_has_died_makes_another(serve, phone, lines, kind):
    ada = phone(serve(*lines), "Ada")
    assert "is taken" in ada.tap("Make another hero", "Your hero's name", text="ada")["notice"]["text"]
    ada.tap("Your hero's name", text="Kit")
    assert (ada.tap(kind)["me"]["characters"], ada.screen["depth"]) == (["Ada", "Kit"], 0)
    assert "Make another hero" not in ada.labels


def test_every_phone_is_told_why_a_count_was_called_off(serve, phone):
    laptop = serve(*DUEL, "lock Ada rock", "lock Ogre rock")
    bo = phone(laptop, "Bo")
    laptop.do(lambda: setattr(laptop.referee, "pace", Pace()))
    laptop.run("count", "conflict Bo vs Ogre")
    assert "called off" in bo.look()["turn"]["question"]


def test_what_the_gm_is_reading_aloud_stays_when_a_player_locks(serve, phone):
    laptop = serve("story for 1 rps")
    scenes_text = laptop.view.story.text
    laptop.run("step 1")
    gm = phone(laptop, "gm")
    text = gm.screen["state"]["story"]["text"]
    assert text not in ("", scenes_text)
    laptop.run(f'lock "{laptop.view.pairings[0][0].name}" rock')
    assert gm.look()["state"]["story"]["text"] == text


def test_a_player_is_told_of_a_strike_and_no_page_names_a_key(serve, phone):
    laptop = serve(*ACTION)
    gm, garth = phone(laptop, "gm"), phone(laptop, "Garth")
    assert garth.tap("Tall")["news"]["text"] == ""
    gm.tap("Strike Tall")
    assert "Tall" in garth.look()["news"]["text"]
    assert not [part for part in walk(gm.tap("What counts")["page"]) if "[" in part["name"]]


def test_a_bid_left_open_does_not_land_on_the_next_throw(serve, phone):
    laptop = serve(*ACTION)
    gm = phone(laptop, "gm")
    assert gm.tap("GM bids")["depth"] == 1
    laptop.run("throw rock scissors")
    assert gm.look()["depth"] == 0


def test_five_people_tapping_at_once_all_succeed(serve, phone):
    heroes = (f"hero {name} 2/2/1" for name in FIVE)
    laptop = serve(*heroes, "foe Ogre 3/3/3", "conflict party vs Ogre together")
    phones = [phone(laptop, name) for name in FIVE]
    for each, control in [(each, each.control(each.shapes[2])) for each in phones]:
        each.press(control)
    assert [each.look()["state"]["locks"] for each in phones] == [{name: "scissors"} for name in FIVE]


def test_a_diceless_action_costs_the_gm_three_taps_and_they_can_strike_a_tick(serve, phone):
    laptop = serve(*ACTION[:-1])
    gm, garth = phone(laptop, "gm"), phone(laptop, "Garth")
    gm.tap("Garth acts", "Difficulty 3")
    garth.tap("Tall", "1", "Rock")
    assert {"Tall", "Luck"} <= {term.label for term in laptop.view.pairings[0][0].terms}
    assert "Strike Tall" in gm.labels
    gm.tap("Paper")
    laptop.wait(1)
    assert garth.look()["state"]["reveal"][0]["sides"][0]["gesture"] == "rock"
    laptop.run("undo")
    gm.tap("Strike Tall")
    assert "Tall" not in {term.label for term in laptop.view.pairings[0][0].terms}


def test_a_group_check_is_thrown_from_one_phone_for_two_heroes(serve, phone):
    laptop = serve(*ACTION[:-1], "player Sam plays Garth, Mira")
    gm, sam = phone(laptop, "gm"), phone(laptop, "Sam")
    gm.tap("The party acts", "Easy")
    both = [part for part in walk(sam.look()["page"]) if "thrower" in part]
    for hands, shape in zip(both, (0, 2), strict=True):
        sam.press(hands["children"][shape]["id"])
        sam.look()
    gm.tap("Paper")
    laptop.wait(1)
    assert [each["sides"][0]["gesture"] for each in sam.look()["state"]["reveal"]] == ["rock", "scissors"]


def test_in_classic_phones_take_the_sides_and_a_third_plays_the_winner(serve, phone):
    laptop = serve(*PARTY, "hero Cy 2/2/1")
    ada, bo, cy = (phone(laptop, name) for name in ("Ada", "Bo", "Cy"))
    laptop.run("game classic", "best of 1")
    late = cy.control("Play on the left")
    ada.tap("Play on the left")
    cy.press(late)
    assert cy.notice == OUTDATED
    bo.tap("Play on the right", "Rock")
    ada.tap("Paper")
    assert cy.labels[:3] == ["The rules", "Journal", "Recap"]
    assert laptop.run("throw").view.winner == "Ada"
    assert "Rematch" in bo.labels
    assert cy.tap("Play Ada")["turn"]["detail"] == "Against Ada"


def test_the_gms_throw_starts_no_count_while_a_player_is_awaited(serve, phone):
    laptop = serve(*DUEL)
    phone(laptop, "gm").tap("Aim")
    assert (laptop.locks, laptop.round.busy) == ({"Ogre": "rock"}, False)


@pytest.mark.parametrize(("label", "word"), [("Recap", "Ada"), ("The rules", "A conflict")])
def test_a_player_can_read_the_recap_and_the_rules(serve, phone, label, word):
    assert word in str(phone(serve(*DUEL), "Bo").tap(label)["page"])


def test_the_gm_opens_a_sheet_from_its_card_and_a_player_has_no_such_control(serve, phone):
    laptop = serve(*PARTY)
    gm, ada = phone(laptop, "gm"), phone(laptop, "Ada")
    for each in (gm, ada):
        each.press(gm.screen["sheets"]["Ogre"])
    assert (gm.look()["page"]["name"], ada.notice) == ("Ogre", OUTDATED)


def test_only_the_gm_is_offered_an_overrule(serve, phone):
    laptop = serve("game diceless", "hero Garth")
    gm, garth = phone(laptop, "gm"), phone(laptop, "Garth")
    assert "The GM may overrule" in garth.tap("Physical", "Tall", "Short")["notice"]["text"]
    assert garth.screen["depth"] == 1
    gm.tap("Type a command", "A command", text="buy Garth Short")
    assert gm.tap("Leave it")["page"]["children"][0]["role"] == "field"
    gm.tap("A command", "The GM overrules it", text="buy Garth Short")
    assert "Short" in repr(laptop.view.characters["Garth"])
    assert gm.screen["depth"] == 0


def test_a_refused_answer_leaves_its_question_open(serve, phone):
    gm = phone(serve(*PARTY), "gm")
    gm.tap("Type a command", "A command", text="thow")
    assert (gm.screen["depth"], gm.screen["notice"]["bad"]) == (1, True)


def test_a_long_answer_gets_a_page(serve, phone):
    page = phone(serve(*DUEL), "gm").tap("Log")["page"]
    assert any("Ogre" in line["value"] for line in page["children"])


def test_the_gms_page_shows_an_invitation_as_a_link_and_a_qr_code(serve, phone):
    laptop = serve(*PARTY)
    page = phone(laptop, "gm").tap("Phones", "Bo", "Make a personal link")["page"]
    (shown,) = (part for part in walk(page) if "qr" in part)
    assert laptop.ask(shown["link"].partition("#")[2], "/me").json["characters"] == ["Bo"]


def test_a_page_comes_back_to_its_place_and_leaves_one_that_is_gone(serve, phone):
    laptop = serve(*PARTY)
    gm = phone(laptop, "gm")
    gm.tap("Everything else", "Characters", "Ogre")
    gm.close()
    gm.connect()
    assert gm.screen["depth"] == 3
    laptop.run("game diceless")
    assert gm.look()["depth"] == 0


def test_the_gms_screen_stays_while_their_phone_sleeps_and_goes_when_they_are_uninvited(serve, phone):
    laptop = serve(*ACTION)
    laptop.invite("gm")
    laptop.settle()
    assert not laptop.referee.gm_screen
    phone(laptop, "gm").close()
    laptop.wait(2 * 60 * 60)
    assert laptop.referee.gm_screen
    laptop.run("uninvite gm")
    laptop.settle()
    assert not laptop.referee.gm_screen


def test_one_page_too_many_for_a_key_replaces_the_oldest(serve, phone, opened):
    first = phone(laptop := serve(*PARTY), "Ada")
    for _ in range(MOST_PAGES_A_KEY):
        opened(type(first)(laptop, *first.keys))
    assert first.look() == {"replaced": True}


def test_a_reveal_goes_to_phones_only_after_the_frame_that_draws_it(serve, phone):
    laptop = serve(*DUEL)
    ada, sent = phone(laptop, "Ada"), []

    def two_frames():
        (visit,) = laptop.door.visits
        visit.line.send = sent.append
        laptop.referee.run("throw rock paper")
        return [laptop.phones.pump() or len(sent) for _ in range(2)]

    assert laptop.do(two_frames) == [0, 1]
    assert b"Ada throws rock" in sent[0]
    ada.close()
