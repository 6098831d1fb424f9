"""What a player may do to their own sum, and that their page holds still while they do it."""

import pytest

from game.core.errors import Refusal
from game.core.intents import AT_THE_TABLE
from game.core.nodes import Role, Run, Spot
from game.rulesets.diceless.ruleset import RULESET
from tests.game.playing import player
from tests.game.rulesets.diceless.tables import PARTY, THROWS, card, run, table, totals

WISP = player("Wisp")
ACTING = (*PARTY, "act Wisp difficulty 3 hold")


def page(referee, place=lambda state: RULESET.for_player("Wisp", state)):
    return referee.page(WISP, place)


def node(shown, name):
    return next(each for each in shown.walk() if each.name == name)


def tap(referee, name):
    referee.submit(WISP, node(page(referee), name).action.intent)


def counted(referee):
    return {term.label: term.value for term in referee.view.pairings[0][0].terms}


def outline(shown):
    return [(each.role, each.name) for each in shown.walk() if each.spot is not Spot.DOCK]


def test_unticking_a_skill_takes_off_what_it_brought_and_nothing_else():
    referee = table(*ACTING)
    for name, expected in (
        ("Flexible", {"Flexible": 1}),
        ("Thief", {"Flexible": 1, "Thief": 1, "Patient": 1, "Lazy": -1}),
        ("Thief", {"Flexible": 1}),
        ("Patient", {"Flexible": 1, "Patient": 1}),
        ("Thief", {"Flexible": 1, "Thief": 1, "Patient": 1, "Lazy": -1}),
        ("Thief", {"Flexible": 1, "Patient": 1}),
    ):
        tap(referee, name)
        assert counted(referee) == expected


@pytest.mark.parametrize(
    "contest", ["act Wisp difficulty 3 hold", "melee Wisp vs Garth", "shoot Wisp at Garth 3"]
)
def test_a_tap_that_is_sent_twice_counts_once_and_moves_no_row(contest):
    referee = table(*PARTY, "harm Wisp wounded", contest)
    before = outline(page(referee))
    for place in range(sum(isinstance(each.action, Run) for each in page(referee).controls)):
        for control in [each for each in page(referee).controls if isinstance(each.action, Run)][
            place : place + 1
        ]:
            referee.submit(WISP, control.action.intent)
            once = counted(referee)
            referee.submit(WISP, control.action.intent)
            assert (counted(referee), outline(page(referee))) == (once, before)


def test_the_sum_and_a_public_difficulty_stay_in_sight():
    referee = table(*ACTING, "tick Wisp with Flexible luck 2")
    (docked,) = (each for each in page(referee).walk() if each.spot is Spot.DOCK)
    assert docked.name == "Total 3 against Difficulty 3: Flexible +1, Luck +2"
    referee.run("difficulty hidden")
    assert page(referee).find(Role.NOTE)[0].name == "Total 3: Flexible +1, Luck +2"


@pytest.mark.parametrize(
    ("lines", "attempt"),
    [
        (("harm Wisp wounded", "act Wisp difficulty 3"), "without Wounded"),
        (("melee Wisp vs Garth",), "without Short"),
        (("melee Wisp vs Garth",), "plus Cowardly"),
        (("act Wisp difficulty 3 despite Young",), "without Young"),
        (("act Wisp difficulty 3 with Flexible", "tick Wisp without Flexible"), "with Flexible"),
        (("act Wisp difficulty 3", "tick Wisp without Thief"), "using Thief"),
    ],
)
def test_a_player_cannot_lift_what_the_rules_or_the_gm_count_against_them(lines, attempt):
    referee = table(*PARTY, *lines)
    before = counted(referee)
    with pytest.raises(Refusal, match="GM"):
        referee.run(f"tick Wisp {attempt}", WISP)
    assert counted(referee) == before
    assert node(page(referee), attempt.split()[1]).action is None
    referee.run(f"tick Wisp {attempt}")
    assert counted(referee) != before


def test_a_strike_is_shown_to_the_player_and_no_skill_or_habit_brings_it_back():
    referee = table(*ACTING, "tick Wisp with Patient", THROWS["win"], ACTING[-1], "tick Wisp without Patient")
    tap(referee, "Thief")
    tap(referee, "As last time")
    assert "Patient" not in counted(referee)
    assert node(page(referee), "Patient").value == "Struck by the GM"


def test_a_strike_leaves_the_gms_buttons_where_they_were():
    referee = table(*ACTING, "tick Wisp with Flexible, Patient")
    *_, before = RULESET.shortcuts(referee.table.state)
    referee.submit(AT_THE_TABLE, before.controls[0].action.intent)
    *_, after = RULESET.shortcuts(referee.table.state)
    assert outline(after) == outline(before)
    assert [each.name for each in after.controls] == ["Strike Patient"]


def test_a_purchase_is_asked_about_and_moves_no_row():
    referee = table(PARTY[1], "set Wisp luck 20")
    physical = node(page(referee, node(page(referee), "Buy Characteristics").action.place), "Physical Traits")
    before = outline(page(referee, physical.action.place))
    for question in ("Spend 5 Luck on Healthy?", "Spend 10 Luck on Healthy again?"):
        asked = page(referee, node(page(referee, physical.action.place), "Healthy").action.place)
        assert asked.name == question
        assert not isinstance(asked.controls[0].action, Run)
        referee.submit(WISP, asked.controls[1].action.intent)
        assert outline(page(referee, physical.action.place)) == before
    assert card(referee, "Wisp").luck == 5


def test_the_dead_buy_nothing():
    referee = table(PARTY[1], "set Wisp luck 20", "set Wisp dead on")
    with pytest.raises(Refusal, match="dead"):
        referee.run("buy Wisp Healthy")
    assert page(referee).controls == []


@pytest.mark.parametrize(
    "line", ["join A with B", "melee also A vs Ogre", "melee A vs Ogre", "melee party vs Ogre"]
)
def test_a_hero_who_fells_one_foe_and_turns_to_another_tires_on_time(line):
    heroes = (each for name in "AB" for each in (f"hero {name}", f"set {name} total 2", f"give {name} plate"))
    referee = table(*heroes, "foe Rat total 2", "foe Ogre total 2", "give Rat plate", "give Ogre plate")
    run(
        referee, "melee A vs Rat also B vs Ogre", "throw r r r r", "throw r r r r", "harm Rat wounded 2", line
    )
    while "Tired" not in card(referee, "Ogre").handicaps and referee.view.throws < 4:
        referee.run(THROWS["tie"])
    assert card(referee, "A").handicaps == {"Tired": 1}


def test_a_hero_who_goes_away_leaves_the_partys_action_and_any_fight():
    referee = table(
        *PARTY, "foe Thug 3", "melee party vs Thug", "act party difficulty 2", "set Garth away on"
    )
    assert [pair[0].name for pair in referee.view.pairings] == ["Wisp"]
    assert run(referee, "end").view.sides == (("Wisp",), ("Thug",))
    for line in ("melee Garth vs Thug", "act Garth difficulty 1", "act Wisp vs Garth"):
        with pytest.raises(Refusal, match="away"):
            referee.run(line)


def test_a_line_of_ticks_counts_each_once_and_an_endless_one_is_refused():
    referee = table(*ACTING, "tick Wisp with " + ", ".join(["Flexible"] * 100))
    assert totals(referee) == (1, 3)
    with pytest.raises(Refusal, match="100 things at most"):
        referee.run("tick Wisp" + " with Lie" * 440)
