"""Guesses, wind-ups, the offer of the computer, and whom the keys serve."""

import pytest

from game.core.errors import Forbidden, Refusal
from game.core.gestures import Gesture
from game.core.intents import AT_THE_TABLE
from game.core.observations import Coverage, Landed, OpenedLate, OwnCameras, Reason, Room, Unread
from game.referee.round_intents import Accept, CorrectCall, ShapeKey, SitDown
from game.referee.round_phases import Phase
from tests.game.playing import player, playing
from tests.game.referee.test_rounds import DUELS, classic, see, thrown, watched

ROCK, PAPER, SCISSORS = Gesture


def offered(referee):
    return [offer.name for offer in referee.round.offers]


def guessed(**guesses):
    referee = watched()
    referee.wait(3)
    for name in ("Ann", "Imp", "Bo"):
        assert (referee.round.guesses, referee.round.notice) == ({}, "")
        referee.observe(
            Unread(name, Reason.UNCLEAR, guesses[name]) if name in guesses else Landed(name, ROCK)
        )
    return referee


def test_a_guess_is_said_and_counts_only_when_the_gm_accepts_it():
    referee = guessed(Ann=PAPER)
    referee.wait(600)
    assert referee.round.notice == "Ann's hand was too unclear to call. Looks like paper from Ann."
    assert (referee.view.throws, referee.round.trouble) == (0, False)
    with pytest.raises(Forbidden):
        referee.submit(player("Ann"), Accept())
    referee.take(referee.round.offers[0].action)
    assert thrown(referee) == "paper rock rock rock"


def test_several_guesses_are_accepted_together_or_one_by_one():
    together, singly = guessed(Ann=PAPER, Bo=SCISSORS), guessed(Ann=PAPER, Bo=SCISSORS)
    assert offered(together) == ["Accept all", "Accept paper for Ann", "Accept scissors for Bo"]
    together.take(together.round.offers[0].action)
    singly.take(singly.round.offers[2].action)
    assert offered(singly) == ["Accept paper for Ann"]
    singly.run("saw left rock")
    assert (thrown(together), thrown(singly)) == ("paper rock scissors rock", "rock rock scissors rock")


def test_the_one_key_of_play_throws_again_and_forgets_the_guess():
    referee = guessed(Ann=PAPER)
    referee.take(referee.round.go.action)
    assert (referee.round.phase, referee.round.guesses) == (Phase.COUNTING, {})
    with pytest.raises(Refusal, match="no guess"):
        referee.submit(AT_THE_TABLE, Accept())


def test_a_wind_up_after_the_reveal_is_said_and_its_correction_offered():
    referee = guessed()
    referee.observe(OpenedLate("Ann", PAPER))
    referee.observe(OpenedLate("Orc", PAPER))  # locked, so no hand of theirs counted
    assert referee.round.notice == "Ann's rock was a wind-up. Looks like paper."
    assert (offered(referee), thrown(referee)) == (["Correct Ann to paper"], "rock rock rock rock")
    referee.take(referee.round.offers[0].action)
    assert (offered(referee), referee.round.notice, thrown(referee)) == ([], "", "paper rock rock rock")


@pytest.mark.parametrize("line", ["undo", "count", "correct Ann scissors"])
def test_the_correction_of_a_wind_up_is_not_offered_once_play_has_moved(line):
    referee = guessed()
    referee.observe(OpenedLate("Ann", PAPER))
    referee.run(line)
    assert offered(referee) == []


def test_a_wind_up_before_the_reveal_puts_the_call_right():
    referee = guessed(Bo=ROCK)
    referee.observe(OpenedLate("Ann", SCISSORS))
    referee.submit(AT_THE_TABLE, Accept())
    assert (thrown(referee), referee.round.remarks) == ("scissors rock rock rock", "Ann first showed rock.")


def test_a_lone_switch_player_is_offered_the_computer_and_can_take_it_by_switch():
    referee = playing("hero Ann 2/2/1", "foe Imp 2/2/2", "conflict Ann vs Imp", "input Ann switch")
    assert offered(referee) == ["Let the computer throw for Imp"]
    referee.submit(AT_THE_TABLE, referee.round.by_switch(0))
    referee.wait(2)
    assert referee.round.by_switch(0) is None
    referee.take(referee.round.go.action)
    referee.wait(5)
    referee.submit(AT_THE_TABLE, referee.round.by_switch(0))
    referee.wait(0.1)
    assert (referee.view.throws, offered(referee)) == (1, [])


def test_the_computer_is_not_offered_for_a_rival_whom_someone_plays():
    referee, _ = classic("input Left switch", "throw rock paper")
    assert offered(referee) == []


def test_a_correction_key_never_changes_a_lock():
    referee, _ = classic()
    referee.submit(AT_THE_TABLE, ShapeKey(0, ROCK))
    referee.run("count")
    referee.wait(5)
    referee.submit(AT_THE_TABLE, ShapeKey(1, PAPER))
    with pytest.raises(Refusal, match="Left locked that throw"):
        referee.submit(AT_THE_TABLE, CorrectCall(0, PAPER))
    referee.submit(AT_THE_TABLE, CorrectCall(1, SCISSORS))
    assert (thrown(referee), referee.round.go.name) == ("rock scissors", "Go on")
    referee.take(referee.round.go.action)
    assert (referee.round.revealing, referee.round.go.name) == (False, "Count down")


def test_the_room_a_browser_a_lock_and_the_computer_meet_in_one_round():
    referee = playing(*DUELS, "input Orc computer", "lock Imp paper")
    referee.observe(Coverage(("Ann",)))
    referee.observe(OwnCameras(frozenset({referee.round.pairings[1][0].person})))
    assert (referee.round.waiting_for, referee.round.at_own_camera) == ((), ("Bo",))
    referee.run("count")
    referee.wait(3)
    see(referee, Ann=ROCK)
    assert not referee.view.reveal
    see(referee, Bo=SCISSORS)
    assert thrown(referee).startswith("rock paper scissors")


def test_those_who_sit_down_take_the_adventures_heroes_before_any_new_one():
    referee = playing("story for 2 rps")
    party = [name for name, card in referee.view.characters.items() if card.hero]
    for name in ("Sam", "Kit", "sam", "Lee"):
        referee.submit(AT_THE_TABLE, SitDown(name))
    played = {each.name: each.characters for each in referee.view.people[:-1]}
    assert (played["Sam"], played["Kit"], len(played)) == ((party[0],), (party[1],), 3)
    assert played["Lee"][0] not in party


def test_a_seat_is_offered_to_one_whose_shape_is_entered_and_not_to_one_who_taps():
    referee, _ = classic()
    referee.observe(Room(live=True, seatless=("Left", "Right")))
    assert referee.round.notice == "The camera has no seat for Left and Right."
    for line in ("lock Left rock", "throw rock"):
        referee.run(line)
    assert (offered(referee), referee.round.notice) == (["Give Right a seat"], "")
