"""The whole party at once, like NPCs, and how a result is told."""

import re

import pytest

from game.core.errors import Refusal
from game.core.intents import AT_THE_TABLE
from game.core.view import Tone
from game.rulesets.diceless.menus import contests, sums
from tests.game.playing import playing

PARTY = (
    "game diceless",
    "hero Garth premade fighter",
    "hero Wisp premade burglar",
    "hero Mira premade healer",
)


def test_a_group_check_is_one_throw_and_the_bid_is_paid_once():
    referee = playing(
        *PARTY,
        "adventure start",
        "act party difficulty 1",
        "tick Garth with Tall, Angry",
        "luck Wisp 2",
        "bid 1",
    )
    view = referee.run("throw paper rock scissors rock").view
    assert [(each.outcome, each.sums_line) for each in view.reveal] == [
        ("Garth succeeds", "Garth 3, Difficulty 2"),
        ("Dead even: the GM decides", "Wisp 2, Difficulty 2"),
        ("Mira fails", "Mira -1, Difficulty 2"),
    ]
    assert view.outcome == "Garth succeeds. Mira fails"
    assert (referee.table.state.gm_luck, view.characters["Wisp"].luck, view.throws) == (5, 2, 1)
    assert (view.sides, view.prompt) == ((("Garth", "Wisp", "Mira"), ()), "GM, does Wisp succeed?")


def test_the_partys_one_rival_keeps_the_bid_against_each():
    referee = playing(
        *PARTY, "adventure start", "foe Guard 1", "act party vs Guard", "bid 2", "throw r r r r"
    )
    assert [each.sides[1].total for each in referee.view.reveal] == [3, 3, 3]
    assert referee.table.state.gm_luck == 4


def test_a_skip_covers_the_whole_party():
    assert len(playing(*PARTY, "act party difficulty 7", "skip").view.reveal) == 3


@pytest.mark.parametrize("line", ["foe Thug total 2 x3", "foe Thug x3 total 2", "foe Thug 2 x3"])
def test_like_npcs_are_numbered(line):
    cards = playing("game diceless", line, "foe Thug 2 x2").view.characters
    assert {name: card.role for name, card in cards.items()} == {
        f"Thug {n}": "NPC, total 2" for n in range(1, 6)
    }


@pytest.mark.parametrize(("arms", "harm"), [("", "Wounded"), ("armed", "Wounded"), ("unarmed", "Bruised")])
def test_an_npc_who_is_only_a_total_may_be_unarmed(arms, harm):
    referee = playing(*PARTY, f"foe Thug total 2 {arms}", "melee Mira vs Thug", "throw rock rock")
    assert referee.view.characters["Mira"].handicaps == {harm: 1}


def test_the_throw_and_the_sums_are_told_apart():
    (result,) = playing(*PARTY, "foe Thug 3", "melee Garth vs Thug", "throw scissors rock").view.reveal
    assert (result.throw_winner, result.throw_line) == (1, "Rock blunts scissors: Thug wins the throw")
    assert (result.winner, result.sums_line) == (0, "Garth 4, Thug 3")
    assert (result.outcome, result.tone) == ("Garth wounds Thug", Tone.GOOD)


@pytest.mark.parametrize(
    ("line", "outcome", "tone"),
    [
        ("act Wisp difficulty 3", "Wisp fails", Tone.BAD),
        ("melee Mira vs Wolves", "Wolves wound Mira", Tone.BAD),
        ("melee Wisp vs Wolves", "Wisp is mortally wounded", Tone.GRAVE),
    ],
)
def test_bad_news_is_told_as_bad(line, outcome, tone):
    view = playing(*PARTY, "foe Wolves 2 plural", line, "throw rock rock").view
    assert (view.outcome, view.tone) == (outcome, tone)
    assert view.verdict_tone is (Tone.BAD if view.verdict else Tone.EVEN)


def test_a_table_can_see_no_numbers():
    referee = playing(*PARTY, "adventure start", "foe Thug 3", "numbers off")
    said = [referee.run(line).text for line in ("act Garth 4", "tick Garth with Tall", "state", "throw r s")]
    page = referee.run("act Wisp vs Thug") and referee.page(
        AT_THE_TABLE, lambda state: sums.page("Wisp", state)
    )
    assert not re.search(r"\d", " ".join((*said, *(each.name for each in page.children))))
    assert referee.run("throw r s").view.reveal[0].sums_line == "Even so, Thug comes out ahead"


def test_no_skip_is_offered_until_every_hero_has_ticked_and_then_it_interrupts_nobody():
    def offered_after(line):
        assert referee.run(line).view.prompt == ""
        return any("Skip" in each.name for each in referee.offers(AT_THE_TABLE))

    referee = playing(*PARTY)
    assert not offered_after("act Garth difficulty 9 hold")
    assert offered_after("tick Garth with Tall")
    assert not offered_after("act party difficulty 9")
    heroes = [hero.name for hero, _ in referee.view.pairings]
    assert [offered_after(f"tick {name} total 1") for name in heroes] == [False, False, True]


def test_no_skip_is_offered_over_a_hidden_bid():
    referee = playing(*PARTY, "adventure start", "act Garth difficulty 0 with Tall, Angry")
    assert "Skip" in referee.view.prompt
    assert referee.run("bid 0").view.prompt == ""
    assert not any("Skip" in each.name for each in referee.offers(AT_THE_TABLE))


def test_the_second_of_two_against_one_is_given_their_own_sum():
    referee = playing(*PARTY, "foe Thug 3", "melee Garth vs Thug")
    assert "Mira: Good Instincts +1: total 1. Thug" in referee.run("melee also Mira vs Thug").text


def test_a_newcomer_takes_on_the_enemy_with_the_fewest():
    referee = playing(
        *PARTY, "foe Thug 3 x3", "melee Garth vs Thug 1", "join Thug 2 with Thug 1", "join Mira with Garth"
    )
    assert referee.table.state.fight.pairs == (("Garth", "Thug 1"), ("Garth", "Thug 2"), ("Mira", "Thug 1"))
    assert referee.view.sides == (("Garth", "Mira"), ("Thug 1", "Thug 2"))


def test_in_a_party_melee_whoever_is_free_finds_another_enemy():
    referee = playing(
        *PARTY, "set Wisp away on", "foe Thug 1 x2", "melee party vs Thug 1, Thug 2", "throw r r r r"
    )
    assert referee.table.state.fight.pairs == (("Mira", "Thug 2"), ("Garth", "Thug 2"))


def test_a_defeated_npc_is_out_of_the_lists_until_brought_back():
    referee = playing(*PARTY, "foe Thug 3", "melee Garth vs Thug", "throw r r", "pass 3 months")

    def offered():
        pages = (referee.page(AT_THE_TABLE, place) for place in (contests.actors, contests.fighters))
        return ["Thug" in [each.name for each in page.controls] for page in pages]

    assert (offered(), referee.view.characters["Thug"].out) == ([False, False], True)
    referee.run("revive Thug")
    assert offered() == [True, True]


def test_each_ruling_in_a_group_check_goes_on_its_heros_line():
    referee = playing(*PARTY, "act party difficulty 0", "throw r r s r")
    reply = referee.run("decide neither")
    assert reply.text.startswith("The GM decides. Garth neither succeeds nor fails.")
    assert (reply.view.verdict, reply.view.winner, reply.view.prompt) == ("", None, "GM, does Wisp succeed?")
    view = referee.run("decide success").view
    assert [(each.outcome, each.tone) for each in view.reveal] == [
        ("Garth neither succeeds nor fails", Tone.EVEN),
        ("Wisp succeeds", Tone.GOOD),
        ("Mira fails", Tone.BAD),
    ]
    assert (view.outcome, view.tone, view.verdict) == ("Wisp succeeds. Mira fails", Tone.EVEN, "")
    assert referee.run("undo").view.reveal[1].outcome == "Dead even: the GM decides"


@pytest.mark.parametrize(
    ("lines", "outcome", "tone"),
    [
        (["throw s s s r"], "Everyone fails", Tone.BAD),
        (["throw p p p r"], "Everyone succeeds", Tone.GOOD),
        (["throw s r s r", "decide failure"], "Everyone fails", Tone.BAD),
        (["throw s r s r"], "Garth and Mira fail", Tone.BAD),
    ],
)
def test_a_party_that_fares_alike_is_not_listed(lines, outcome, tone):
    view = playing(*PARTY, "act party difficulty 0", *lines).view
    assert (view.outcome, view.tone) == (outcome, tone)


@pytest.mark.parametrize("named", ["Thug", "thugs", "Thug 1, Thug"])
def test_the_party_fights_all_of_a_kind_by_their_one_name(named):
    referee = playing(*PARTY, "foe Thug 2 x12", "foe Thug 2 x2 hidden", f"melee party vs {named}")
    assert referee.view.sides[1] == tuple(f"Thug {n}" for n in range(1, 13))
    assert referee.run("melee party vs Thug 2").view.sides[1] == ("Thug 2",)


@pytest.mark.parametrize(
    ("lines", "said"),
    [
        (["harm Wolves Wounded", "pass 2 weeks"], "Wolves are no longer Wounded."),
        (["heal Mira on Wolves difficulty 0", "throw p r"], "Wolves have no Wound to heal."),
        (["heal Mira on Wolves of sickness difficulty 0", "throw p r"], "Wolves' sickness is gone."),
        (["act Wolves difficulty 2", "throw r r"], "GM, do Wolves succeed?"),
        (["leave Wolves"], "Wolves are not in a fight."),
        (["act Wolves 1", "lock Wolves rock"], "Wolves are locked."),
    ],
)
def test_a_plural_name_takes_a_plural_verb(lines, said):
    referee = playing(*PARTY, "foe Wolves 2 plural", *lines[:-1])
    try:
        heard = f"{referee.run(lines[-1]).text} {referee.view.prompt}"
    except Refusal as refusal:
        heard = str(refusal)
    assert said in heard
