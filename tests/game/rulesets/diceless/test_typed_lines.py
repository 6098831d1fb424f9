"""Lines as people type them: each is understood or refused, and never taken for something else."""

import pytest

from game.core.errors import Refusal
from tests.game.rulesets.diceless.tables import PARTY, card, made, table, totals


@pytest.mark.parametrize(
    ("clauses", "total"),
    [
        ("with Thief, Patient, Lazy", 1),
        ("with Thief plus Lazy", 2),
        ("with Short", 1),
        ("despite Short", -1),
        ("with Bruised", -1),
        ("plus Bruised", 1),
        ("plus Tired", -1),
        ("with daggers", 1),
    ],
)
def test_what_is_named_counts_in_its_usual_way_unless_turned_round(clauses, total):
    referee = table(*PARTY, "harm Wisp bruised", "harm Wisp tired", f"act Wisp difficulty 2 {clauses}")
    assert totals(referee) == (total, 2)


@pytest.mark.parametrize(("copies", "total"), [(1, 1), (2, -2)])
def test_a_second_old_makes_it_a_flaw(copies, total):
    assert totals(table(*made("Karl", {"Old": copies}), "act Karl 2 with Old")) == (total, 2)


@pytest.mark.parametrize("typed", ["4", "difficult", "difficulty Difficult"])
def test_a_difficulty_needs_no_keyword(typed):
    assert totals(table(*PARTY, f"act Garth {typed} with Tall")) == (1, 4)


@pytest.mark.parametrize(("clause", "total"), [("with knife", 4), ("with kick", 5), ("plus dagger", 6)])
def test_a_weapon_named_in_a_melee_takes_the_place_of_the_usual_one(clause, total):
    assert totals(table(*PARTY, "give Garth dagger", f"melee Garth {clause} vs Wisp"))[0] == total


@pytest.mark.parametrize(("clauses", "total"), [("with Tall, Angry total 3", 3), ("total 3 with Tall", 4)])
def test_a_typed_total_replaces_what_was_ticked_before_it(clauses, total):
    assert totals(table(*PARTY, f"act Garth 4 {clauses}"))[0] == total


def test_a_heal_with_a_typed_total_still_heals_and_drains():
    referee = table(*PARTY, "hero Mira premade healer", "harm Wisp wounded", "heal Mira on Wisp total 5")
    assert totals(referee) == (5, 4)
    referee.run("throw rock rock")
    assert (card(referee, "Wisp").handicaps, card(referee, "Mira").handicaps) == ({}, {"Drained": 1})


@pytest.mark.parametrize("name", ["Dim", "Luck"])
def test_a_rival_may_be_called_by_a_keyword(name):
    assert table(*PARTY, f"foe {name} 2", f"melee Garth vs {name}").view.sides[1] == (name,)


def test_a_weapon_named_in_a_shot_is_the_one_used():
    referee = table(*PARTY, "give Wisp shotgun")
    assert "dagger, long range" in referee.run("shoot Wisp at Garth 3 long range with dagger").text
    assert totals(referee) == (-1, 3)


@pytest.mark.parametrize(
    ("typed", "carried"),
    [
        ("a sword and shield", {"sword": 1, "shield": 1}),
        ("a rope and 2 daggers, Metal Armour", {"rope": 1, "dagger": 2, "chain": 1}),
        ("bread and cheese", {"bread and cheese": 1}),
        ('"ball and chain"', {"ball and chain": 1}),
        ("Mighty Weapon, pistol", {"mighty weapon": 1, "wimpy pistol": 1}),
    ],
)
def test_gear_is_handed_over_in_plain_words(typed, carried):
    assert table("foe Thug", f"give Thug {typed}").table.state.sheets["Thug"].gear == carried


def test_gear_is_dropped_by_the_name_it_was_given_by():
    referee = table(
        "foe Thug", "give Thug chainmail, 2 daggers", "drop Thug chainmail", "drop Thug daggers x2"
    )
    assert referee.table.state.sheets["Thug"].gear == {}


def test_a_misspelt_weapon_is_pointed_out():
    referee = table("foe Thug")
    assert "not the catalogue's sword" in referee.run("give Thug swrod").text
    assert "rope (small item)" in referee.run("give Thug rope").text


@pytest.mark.parametrize(
    ("line", "name", "role", "has_traits"),
    [
        ("foe Guard 2 total 3", "Guard 2", "NPC, total 3", False),
        ("foe Guard 2 premade fighter", "Guard 2", "NPC", True),
        ("foe Guard 2", "Guard", "NPC, total 2", False),
        ("hero Mira healer", "Mira", "", True),
        ("hero Mira the Healer", "Mira the Healer", "", False),
        ("hero Healer", "Healer", "", False),
        ("hero Kit with Tall twice, Thin, Stubborn, Angry, Old", "Kit", "", True),
    ],
)
def test_where_a_name_ends(line, name, role, has_traits):
    made_card = card(table(line), name)
    assert (made_card.role, bool(made_card.rows)) == (role, has_traits)


def test_scores_are_sent_to_the_other_game():
    with pytest.raises(Refusal, match="game rps"):
        table("hero Ann 2/2/1")


@pytest.mark.parametrize(("line", "left"), [("sleep", 1), ("sleep Wisp", 1), ("sleep 9", 0), ("sleep 5", 2)])
def test_sleep_is_in_hours_and_a_night_unless_given(line, left):
    assert card(table(*PARTY, "harm Wisp 2 sleepy", line), "Wisp").handicaps.get("Sleepy", 0) == left


def test_the_odds_of_a_throw_leave_out_the_hidden_bid():
    odds = table(*PARTY, "act Garth 2 with Tall, Angry", "bid 2", "odds").view.odds
    assert (odds.optimal, odds.random, odds.draw) == (1 / 3, 1 / 3, 1 / 3)


def test_a_fight_outside_an_adventure_and_then_a_new_name():
    referee = table(*PARTY[:2], "melee Garth vs Wisp", "throw rock rock")
    assert referee.view.title == "Adventure not started"
    view = referee.run("rename Garth to Gareth").view
    assert (view.sides, view.winner) == ((("Gareth",), ("Wisp",)), None)
