"""Several conflicts at once, and heroes who are not in any."""

import pytest

from game.core.view import Tone
from tests.game.playing import playing
from tests.game.rulesets.rps.tables import PARTY, due, refusal, scores

CAST = (*PARTY, "hero Cy 2/2/1", "foe Ogre 3/3/3")
SPLIT = (
    *CAST,
    "conflict Ann, Cy vs Goblin",
    "throw rock paper",
    "conflict Bob vs Ogre",
    "throw rock scissors",
)


def test_cutting_to_another_conflict_and_back_keeps_both(tmp_path):
    path = tmp_path / "split.throwdown"
    playing(*SPLIT, path=path).close()
    referee = playing(path=path)
    assert (scores(referee, "Ann"), due(referee)) == ((2, 1, 1), [("Bob", "Ogre")])
    assert referee.run("resume Ann").view.reveal == ()
    assert (due(referee), scores(referee, "Ann")) == ([("Cy", "Goblin")], (2, 1, 1))
    referee.run("resume Ogre")
    assert (due(referee), scores(referee, "Ogre")) == ([("Bob", "Ogre")], (3, 3, 2))
    referee.run("undo")
    assert due(referee) == [("Cy", "Goblin")]
    referee.close()


def test_a_conflict_that_takes_anyone_from_another_ends_it_and_the_log_says_so():
    referee = playing(*SPLIT, "conflict Cy vs Ogre")
    log = referee.run("log").text
    assert "Ann and Cy against Goblin ends unfinished" in log
    assert "Bob against Ogre ends unfinished" in log
    assert "No conflict with Ann" in refusal(referee, "resume Ann")
    assert scores(referee, "Ann") == (3, 1, 1)


def test_someone_who_has_left_can_begin_another_without_ending_the_first():
    referee = playing(*CAST, "conflict party vs Goblin", "leave Bob", "conflict Bob vs Ogre", "resume Ann")
    assert referee.view.sides == (("Ann", "Cy"), ("Goblin",))


def test_going_on_after_one_conflict_leads_back_to_the_other():
    assert due(playing(*SPLIT, "concede Ogre", "go")) == [("Cy", "Goblin")]


def test_joining_from_a_waiting_conflict_leaves_that_one():
    referee = playing(*SPLIT, "join Cy with Bob", "resume Ann")
    assert referee.view.sides == (("Ann",), ("Goblin",))


@pytest.mark.parametrize(
    "line",
    [
        "remove Goblin",
        "rename Ann to Anna",
        "hide Goblin",
        "foe Goblin 1/1/1",
        "fate Ann dead",
        "set Ann 1/1/1",
    ],
)
def test_a_waiting_conflict_cannot_lose_its_people_unseen(line):
    assert "conflict" in refusal(playing(*SPLIT), line)


def test_the_end_of_the_night_ends_every_conflict():
    referee = playing(*SPLIT)
    assert referee.run("night lost").text.count("ends unfinished") == 2
    assert "No conflict" in refusal(referee, "resume Ann")


def test_a_hero_who_is_away_is_in_no_conflict_and_earns_no_point():
    referee = playing(*SPLIT, "set Cy away on", "resume Ann")
    assert referee.view.sides == (("Ann",), ("Goblin",))
    assert "away" in refusal(referee, "join Cy with Ann")
    assert "away" in refusal(referee, "conflict Cy vs Ogre")
    assert referee.run("conflict party vs Ogre").view.sides[0] == ("Ann", "Bob")
    for line in ("night won", "set Cy away off"):
        referee.run(line)
    assert "no point" in refusal(referee, "advance Cy scissors")


def test_a_dead_hero_cannot_place_a_point_that_they_had_earned():
    assert "dead" in refusal(playing(*CAST, "night won", "fate Ann dead"), "advance Ann paper")


def test_a_defeat_is_bad_news_but_not_grave():
    view = playing(*CAST, "conflict Ann vs Ogre", "set Ann 1/0/0", "throw rock paper").view
    assert (view.outcome, view.tone) == ("Ann is defeated", Tone.BAD)


@pytest.mark.parametrize(
    "line", ["Spy hidden 1/1/1 x3", "hidden Spy 1/1/1 x3", "Spy 1/1/1 hidden x3", "Spy x3 hidden 1 1 1"]
)
def test_hidden_hides_wherever_it_stands(line):
    (spy,) = playing(f"foe {line}").table.state.characters.values()
    assert (spy.name, spy.members, spy.hidden) == ("Spy", 3, True)


def test_a_name_that_may_end_in_hidden_must_be_quoted():
    assert "quotes" in refusal(playing(), "foe The Hidden 1/1/1")
    assert list(playing('foe "The Hidden" 1/1/1', "foe Hidden Dragon 1/1/1").view.characters) == [
        "The Hidden",
        "Hidden Dragon",
    ]
