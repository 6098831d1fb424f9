"""A party on one count, joining and leaving, and foes who stay defeated."""

import pytest

from game.core.errors import Refusal
from game.core.gestures import Gesture
from game.core.intents import AT_THE_TABLE
from game.core.observations import Coverage, Landed, Reason, Unread
from game.core.view import Tone, as_one
from game.rulesets.rps.contests import chances
from tests.game.playing import playing
from tools import bench_together

PARTY = ("hero Ann 2/2/1", "hero Bo 3/1/1", "hero Cy 1/2/2", "foe Ogre 3/3/3")
FIGHT = (*PARTY, "conflict party vs Ogre together")


def scores(referee):
    return " ".join("/".join(map(str, card.scores)) for card in referee.view.characters.values())


@pytest.mark.parametrize(
    ("lines", "left"),
    [
        (["throw paper scissors rock rock"], "2/2/1 3/1/0 1/2/2 2/3/3"),
        (["throw r r r s"], "2/2/1 3/1/1 1/2/2 3/3/0"),
        (["set Ogre 3/3/1", "throw r r r s"], "2/2/1 3/1/1 1/2/2 3/3/0"),
        (["throw r r r p"], "1/2/1 2/1/1 0/2/2 3/3/3"),
        (["throw r r r r"], "2/2/1 3/1/1 1/2/2 3/3/3"),
        (
            ["set Bo 1/0/0", "set Ogre 2/0/0", "throw p r r r"],
            "2/2/1 1/0/0 1/2/2 1/0/0",
        ),  # Ann could break the tie
        (
            ["set Ann 2/0/0", "set Bo 2/0/1", "set Cy 1/0/0", "set Ogre 5/0/0", "throw r r r r"],
            "1/0/0 1/0/1 0/0/0 2/0/0",
        ),
        (["set Ann 2/0/1", "throw p p s r"], "2/0/1 3/1/1 1/2/1 2/3/3"),  # only Ann's is void
        (["set Ogre 0/3/3", "throw p p s r"], "2/2/1 3/1/1 1/2/2 0/3/3"),
        (["rule exhausted_throw forfeit", "set Ogre 0/3/0", "throw p p s r"], "2/2/1 3/1/1 1/2/2 0/2/0"),
        ([*["throw r r r r"] * 5, "stall charge"], "1/2/1 2/1/1 0/2/2 2/3/3"),
        (["lock Bo paper", "throw s s r"], "2/2/0 3/1/1 1/2/1 2/3/3"),
        (["throw r r r p", "correct Ogre scissors"], "2/2/1 3/1/1 1/2/2 3/3/0"),
    ],
)
def test_a_count(lines, left):
    assert scores(playing(*FIGHT, *lines)) == left


def test_a_typed_conflict_takes_turns_and_the_buttons_offer_together_first():
    assert len(playing(*PARTY, "conflict party vs Ogre").view.pairings) == 1
    referee = playing(*PARTY)
    first, second, *_ = referee.page(AT_THE_TABLE, referee.offers(AT_THE_TABLE)[0].action.place).controls
    assert "counts, and" in first.value and "counts, and" in second.value
    assert as_one(referee.take(first.action).view.pairings)


def test_the_heroes_come_first_whichever_side_is_named_first():
    referee = playing(*PARTY, "conflict Ogre vs party together")
    assert [each.name for each in referee.round.throwers] == ["Ann", "Bo", "Cy", "Ogre"]
    with pytest.raises(Refusal, match="one shape each for Ann, Bo, Cy and Ogre"):
        referee.run("throw rock paper")


def test_the_foes_throw_is_counted_and_undone_once():
    referee = playing(*FIGHT, "throw p p s r")
    assert (referee.view.outcome, referee.view.tone) == ("Ann and Bo beat Ogre. Ogre beats Cy", Tone.GOOD)
    assert referee.run("stats Ogre").text.startswith("Ogre: 1 throw;")
    assert referee.run("undo").text == "Undone: Ann throws paper. Ogre throws rock. That was one of 3 pairs."


def test_one_unread_hand_holds_up_the_whole_count():
    referee = playing(*FIGHT, "input Ogre computer")
    referee.observe(Coverage(("Ann", "Bo", "Cy"), 1))
    referee.run("count")
    referee.wait(5)
    for call in (Landed("Ann", Gesture.ROCK), Unread("Bo", Reason.UNCLEAR), Landed("Cy", Gesture.ROCK)):
        referee.observe(call)
    assert (referee.view.throws, referee.round.waiting_for) == (0, ("Bo",))
    assert len(referee.run("saw left paper").view.reveal) == 3


def test_the_odds_agree_with_the_real_rules():
    win, counts = bench_together.measured(3, (3, 3, 3), "together", 300)
    found = chances.together(bench_together.HEROES[:3], [(3, 3, 3)], chances.at_random, 30_000)
    assert found.win == pytest.approx(win, abs=0.07)
    assert found.throws == pytest.approx(counts, rel=0.08)
    assert "Taking turns instead" in playing(*FIGHT).run("odds").text


@pytest.mark.parametrize("mode", ["rotate", "together", "duels", "pooled"])
def test_someone_who_leaves_comes_back_as_they_were(mode):
    referee = playing(
        *PARTY,
        "foe Wolf 1/1/1",
        f"conflict Ann, Bo vs Ogre {mode}",
        "join Cy with Ann",
        "join Wolf with Ogre",
    )
    assert ("Cy" in referee.view.sides[0], "Wolf" in referee.view.sides[1]) == (True, True)
    for line in ("set Cy 1/0/1", "leave Cy", "leave Ann"):
        referee.run(line)
    assert referee.view.sides[0] == ("Bo",)
    assert referee.run("join Cy with Bo").view.characters["Cy"].scores == (1, 0, 1)
    referee.run("leave Wolf")
    assert referee.run("leave Ogre").view.winner == "Bo and Cy"


def test_one_of_a_summed_side_takes_their_share_away():
    referee = playing(
        *PARTY, "foe Wolf 1/1/1", "conflict Ann vs Ogre, Wolf", "set Ogre and Wolf 4/2/0", "leave Wolf"
    )
    assert (referee.view.sides[1], referee.view.characters["Ogre"].scores) == (("Ogre",), (3, 2, 0))


def test_a_defeated_foe_stays_out_until_brought_back():
    referee = playing(*FIGHT, "set Ogre 0/0/1", "throw r r r s", "go", "night won", "go", "go", "go")
    assert (referee.view.sides[1], referee.view.characters["Ogre"].fate) == ((), "Defeated")
    assert not any("Ogre" in each.name for each in referee.offers(AT_THE_TABLE))
    assert referee.run("revive Ogre").view.characters["Ogre"].scores == (3, 3, 3)


@pytest.mark.parametrize(
    ("name", "scores", "verb"),
    [("Goblins", "1/1/1 x3", "lose"), ("Goblin", "1/1/1 x3", "loses"), ("Mephistopheles", "1/1/2", "loses"),
     ("Hounds of Hell", "1/1/2 plural", "lose"), ("Cyclops", "singular 1/1/1 x2", "loses")],
)  # fmt: skip
def test_a_verb_agrees_with_what_is_known_of_a_foe(name, scores, verb):
    referee = playing(PARTY[0], f'foe "{name}" {scores}', f'conflict Ann vs "{name}"')
    said = " ".join(referee.run(line).text for line in ("throw rock scissors", f'leave "{name}"'))
    assert {f"{name} {each}{verb[4:]} " in said for each in ("lose", "throw")} == {True}


def test_a_fifth_foe_is_on_the_table():
    assert len(playing(*(f"foe Rat{n} 1/1/1" for n in range(5))).view.sides[1]) == 5


def test_only_those_who_beat_the_foe_are_told_that_it_fell():
    view = playing(*FIGHT, "set Ogre 1/0/0", "throw p r s r").view
    assert [each.outcome for each in view.reveal] == ["Ann defeats Ogre", "A tie", "Ogre beats Cy"]


@pytest.mark.parametrize(("shape", "outcome"), [("s", "Everyone beats Ogre"), ("p", "Ogre beats everyone")])
def test_a_party_that_fares_alike_is_not_listed(shape, outcome):
    assert playing(*FIGHT, "set Ogre 9/9/9", f"throw r r r {shape}").view.outcome == outcome


def test_no_shape_is_asked_of_a_side_that_has_only_one():
    referee = playing(*FIGHT, "set Ogre 3/0/0", "lock Ann rock", "go")
    referee.wait(5)
    assert referee.round.notice == "Give one shape each for Bo and Cy."
