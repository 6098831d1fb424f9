"""Every contest has one record, which says how it ended; and every result says what it cost."""

import pytest

from game.core.contests import Close
from game.core.events import Kind
from game.core.intents import GMS_SCREEN
from tests.game.playing import playing

RPS = ("hero Ann 3/1/1", "hero Bo 1/2/2", "foe Rat 1/0/0", "foe Ogre 3/3/3")
DICELESS = (
    "game diceless",
    "hero Ann premade fighter",
    "hero Bo premade sorcerer",
    "foe Ogre 5",
    "adventure start",
)
WIN, TIE, LOSE = "throw rock scissors", "throw rock rock", "throw rock paper"
DECIDED, BROKEN_OFF, CALLED_OFF = Close.DECIDED, Close.BROKEN_OFF, Close.CALLED_OFF


def records(referee):
    found = (each.contest for each in referee.ledger.history(GMS_SCREEN, [Kind.RECORD]))
    return [(each.conclusion.how, each.throws, each.conclusion.winners) for each in found][::-1]


@pytest.mark.parametrize(
    ("lines", "ended"),
    [
        (["conflict Ann vs Rat", "throw s r", "say Ouch", "throw p r"], [(DECIDED, 2, ("Ann",))]),
        (["conflict Ann vs Ogre", "concede Ann"], [(DECIDED, 0, ("Ogre",))]),
        (["conflict party vs Rat pooled", "throw p r"], [(DECIDED, 1, ("Ann", "Bo"))]),
        (["conflict Ann vs Ogre", WIN, "end"], [(BROKEN_OFF, 1, ())]),
        (["conflict Ann vs Ogre", WIN, "rematch", "night lost"], [(BROKEN_OFF, 1, ()), (CALLED_OFF, 0, ())]),
        (
            [
                "conflict Ann vs Rat",
                "throw s r",
                "conflict Bo vs Ogre",
                WIN,
                "resume Ann",
                "throw p r",
                "go",
                "end",
            ],
            [(DECIDED, 2, ("Ann",)), (BROKEN_OFF, 1, ())],
        ),
    ],
)
def test_a_conflict_is_recorded(lines, ended):
    assert records(playing(*RPS, *lines)) == ended


@pytest.mark.parametrize(
    ("lines", "ended"),
    [
        (["act Ann difficulty 0", WIN], [(DECIDED, 1, ("Ann",))]),
        (["act Ann difficulty 0", "end"], [(CALLED_OFF, 0, ())]),
        (
            ["act Ann difficulty 0", "act Bo difficulty 5", "skip"],
            [(CALLED_OFF, 0, ()), (DECIDED, 1, ("GM",))],
        ),
        (["act party difficulty 0", "throw p r r", "decide success"], [(DECIDED, 1, ("Ann", "Bo"))]),
        (["difficulty hidden", "act Ann difficulty 0", WIN], [(DECIDED, 1, ("Ann",))]),
        (["melee Ann vs Ogre", TIE, "melee Ann vs Ogre", TIE, "a week passes"], [(BROKEN_OFF, 2, ())]),
        (
            ["melee Ann vs Ogre", TIE, "melee Bo vs Ogre", LOSE],
            [(BROKEN_OFF, 1, ()), (DECIDED, 1, ("Ogre",))],
        ),
        (["melee Ann vs Ogre", TIE, "leave Ann"], [(BROKEN_OFF, 1, ())]),
        (
            ["melee Ann vs Ogre", TIE, "act Bo difficulty 0", TIE, TIE, "end"],
            [(DECIDED, 1, ()), (BROKEN_OFF, 2, ())],
        ),
        (
            ["melee Ann vs Ogre", "lightning Bo on Ogre difficulty 0", TIE, TIE, WIN],
            [(DECIDED, 1, ("Bo",)), (DECIDED, 2, ("Ann",))],
        ),
    ],
)
def test_an_action_or_a_fight_is_recorded(lines, ended):
    assert records(playing(*DICELESS, *lines)) == ended


def test_a_fight_that_another_replaces_has_an_ending_in_the_log():
    log = playing(*DICELESS, "melee Ann vs Ogre", TIE, "melee Bo vs Ogre").run("log").text
    assert log.endswith("The fight breaks off.\nMelee: Bo against Ogre.")


def test_a_match_is_recorded():
    assert records(playing("game classic", "conflict Ann vs Bo best of 1", WIN)) == [(DECIDED, 1, ("Ann",))]


def test_a_concession_does_not_stand_over_a_void_throw():
    view = playing(*RPS, "conflict Ann vs Rat", "throw rock paper", "concede Rat").view
    assert (view.result.headline, view.result.pairs, view.reveal) == ("Victory", (), ())


def test_a_locked_tie_says_that_it_costs_and_one_hero_narrates():
    lines = ("conflict party vs Ogre together", "set Ann 3/0/0", "set Bo 2/0/0", "set Ogre 3/0/0", "throw")
    view = playing(*RPS, *lines).view
    report = view.result
    assert report.headline == "A locked tie costs both sides"
    assert [each.narrator for each in view.reveal] == ["Ann", ""]
    assert [each.costs for each in report.pairs] == [
        ("Ann loses 1 Rock: 2 left.", "Ogre loses 1 Rock: 2 left."),
        ("Bo loses 1 Rock: 1 left.", "Ogre loses 1 Rock: 1 left."),
    ]


def test_a_result_gives_the_bruises_the_luck_and_the_bid():
    lines = ("foe Drunk 7 unarmed", "melee Ann luck 1 vs Drunk", "bid 2", TIE)
    (pair,) = playing(*DICELESS, *lines).view.result.pairs
    assert pair.costs == ("Ann takes a Bruise.", "Ann spent 1 Luck.", "The GM bid 2 Luck for Drunk.")


@pytest.mark.parametrize(
    ("lines", "narrator", "cue"),
    [
        ([*RPS, "genre western", "conflict Ogre vs Ann", WIN], "Ann", "Aim"),
        ([*DICELESS, "act Ann difficulty 0 with Tall despite Naïve", WIN], "Ann", "Tall"),
        ([*DICELESS, "numbers off", "act Ann difficulty 0 with Tall despite Naïve", LOSE], "Ann", "Naïve"),
        ([*DICELESS, "act Ann with Angry vs Bo", WIN], "Ann", "Angry"),
        ([*DICELESS, "foe Thief premade burglar", "act Thief with Flexible vs Bo", WIN], "Bo", "Flexible"),
        ([*DICELESS, "act Ann difficulty 4", WIN], "Ann", ""),
    ],
)
def test_the_narrator_is_given_what_decided_it(lines, narrator, cue):
    (result,) = playing(*lines).view.reveal
    assert (result.narrator, result.cue) == (narrator, cue)
