"""Lines as people type them: each is understood or refused, and never taken for something else."""

import pytest

from tests.game.playing import playing
from tests.game.rulesets.rps.tables import PARTY, due, refusal, scores


@pytest.mark.parametrize(
    "typed",
    [
        "2 1 2",
        "2-1-2",
        "2,1,2",
        "2, 1, 2",
        "2 / 1 / 2",
        "Speed 2, aim 2, COOL 1",
        "rock 2 paper 1 scissors 2",
    ],
)
def test_scores_in_any_usual_form(typed):
    referee = playing("genre western", f"hero Agent 47 {typed}", "foe Rat 1/1/1", f"set Rat {typed}")
    assert scores(referee, "Agent 47") == scores(referee, "Rat") == (2, 1, 2)


@pytest.mark.parametrize("typed", ["1/1/2 x5", "1/1/2x5", "1 1 2 × 5", "x5 1/1/2", "1/1/2, X5"])
def test_a_mob_in_any_usual_form(typed):
    assert scores(playing(f"foe Rat {typed}"), "Rat") == (5, 5, 10)


@pytest.mark.parametrize(
    "typed", ["1/1/1 5", "1/1 1/1", "1/1/1/1", "-1/1/1", "1/-1/1", "rock 1 rock 1 paper 1", ""]
)
def test_what_is_not_three_scores_is_refused(typed):
    assert "three whole numbers" in refusal(playing(), f"foe Rat {typed}")


@pytest.mark.parametrize("typed", ["party", "the party", "everyone", "All"])
def test_the_party_may_bring_an_ally(typed):
    referee = playing(*PARTY, "foe Dog 1/1/1", f"conflict {typed} and Dog vs Goblin")
    assert referee.view.sides[0] == ("Ann", "Bob", "Dog")


def test_a_captured_hero_stays_behind_until_named():
    referee = playing(*PARTY, "fate Ann captured", "conflict party vs Goblin")
    assert (referee.view.sides[0], referee.view.characters["Ann"].tags) == (("Bob",), ("captured",))
    referee.run("conflict Ann vs Goblin")
    assert referee.view.characters["Ann"].tags == ()


def test_a_large_pool_has_a_short_name():
    referee = playing(*PARTY, "hero Cy 2/2/1", "conflict party vs Goblin pooled", "lock party rock")
    assert referee.view.characters["Ann's party"].role == "Ann, Bob and Cy"
    assert "Ann's party loses 1 Rock: 5 left." in referee.run("throw paper").text


def test_six_heroes_are_all_on_the_table():
    assert len(playing(*(f"hero {name} 2/2/1" for name in "ABCDEF")).view.sides[0]) == 6


def test_the_ready_made_duel_keeps_a_chosen_genre():
    assert playing("genre fantasy", "showdown").view.title.startswith("Fantasy")
    assert playing("showdown").view.title.startswith("Western")


def test_a_renamed_hero_keeps_their_place_their_question_and_their_rematch():
    referee = playing(*PARTY, "conflict Ann vs Goblin")
    assert "in a conflict" in refusal(referee, "rename Ann to Anne")
    referee.run("set Ann 0/0/0")
    assert "already" in refusal(referee, "rename Ann to bob")
    view = referee.run("rename Ann to Anne Bonny").view
    assert (list(view.characters), view.prompt) == (
        ["Anne Bonny", "Bob", "Goblin"],
        "What becomes of Anne Bonny?",
    )
    referee.run("rematch")
    assert due(referee) == [("Anne Bonny", "Goblin")]


def test_the_words_of_the_rules_end_a_night():
    referee = playing(*PARTY, "fate Ann -1 rock")
    assert scores(referee, "Ann") == (2, 1, 1)
    assert "night won" in refusal(referee, "end the night")
    assert "earns a point" in referee.run("night success").text


def test_a_genre_without_slashes_is_told_to_add_them():
    assert "slashes" in refusal(playing(), "genre new Noir Fist, Smile, Wit")
    assert playing("genre new New York A/B/C", "genre plain", "genre new york").view.title.startswith("New")
