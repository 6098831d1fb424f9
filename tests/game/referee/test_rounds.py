"""Rounds through the bare referee: no window, camera or clock."""

import pytest

from game.core.errors import Refusal
from game.core.events import Kind
from game.core.gestures import Gesture
from game.core.intents import AT_THE_TABLE, GMS_SCREEN
from game.core.observations import Coverage, Landed, OwnCount, Pumping, Ready, Reason, Unread
from game.referee import intents as do
from game.referee.countdown import ON_SHOOT, Countdown, Pace
from game.referee.round_phases import Phase
from tests.game.playing import playing

ROCK, PAPER, SCISSORS = Gesture
DUELS = (
    "hero Ann 2/2/1",
    "hero Bo 2/2/1",
    "foe Imp 2/2/2",
    "foe Orc 2/2/2",
    "conflict Ann, Bo vs Imp, Orc duels",
)


def classic(*lines):
    referee, said = playing("game classic", *lines), []
    referee.listeners.append(lambda reply: said.extend(e.text for e in reply.events if e.kind is Kind.ROUND))
    return referee, said


def watched(*lines, names=("Ann", "Imp", "Bo")):
    referee = playing(*DUELS, "lock Orc rock", *lines)
    referee.observe(Coverage(names))
    referee.run("count")
    return referee


def see(referee, **calls):
    for name, call in calls.items():
        referee.observe(Landed(name, call) if call else Unread(name, Reason.NO_HAND))


def thrown(referee):
    return " ".join(side.gesture for result in referee.view.reveal for side in result.sides)


def test_beats_are_steady_and_the_last_is_the_throw():
    beats = [Countdown(10.0, 0.5, ON_SHOOT).beats_by(now_s) for now_s in (8.4, 8.5, 9, 9.5, 9.99, 10, 99)]
    assert beats == [0, 1, 2, 3, 3, 4, 4]


def test_a_count_reveals_what_is_locked_by_its_last_beat():
    referee, said = classic("lock Left rock")
    for line in ("count", "count", "lock Right paper"):
        referee.run(line)
    assert not referee.view.reveal
    referee.wait(10)
    assert said == ["Get ready.", "One", "Two", "Three", "Shoot!"]
    assert referee.view.reveal[0].winner == 1


def test_a_count_says_whose_shape_is_missing():
    referee, said = classic("lock Left rock", "go")
    referee.wait(10)
    assert (said[-1], referee.view.reveal) == ("Give a shape for Right.", ())
    assert referee.run("saw right scissors").view.reveal[0].winner == 0


@pytest.mark.parametrize("line", ["undo", "rematch", "game rps"])
@pytest.mark.parametrize("after_s", [1, 10])
def test_a_step_that_changes_the_throw_calls_off_the_round_and_says_so(line, after_s):
    referee, said = classic("best of 5", "lock Left rock", "count")
    referee.wait(after_s)
    referee.run(line)
    said.clear()
    referee.wait(10)
    assert (referee.round.phase, said, referee.view.throws) == (Phase.IDLE, [referee.round.notice], 0)
    assert referee.round.notice.startswith("The count is called off, at no cost: ")


@pytest.mark.parametrize(
    "line", ["say The door opens.", "note A trap.", "hero Di 1/2/2", "set Di 3/1/1", "player Sam plays Cy"]
)
@pytest.mark.parametrize("after_s", [1, 3])
def test_a_step_that_leaves_the_throw_alone_lets_the_count_go_on(line, after_s):
    referee = watched("hero Cy 2/2/1", *(["hero Di 2/2/1"] if line.startswith("set") else []))
    referee.wait(after_s)
    referee.run(line)
    referee.wait(3)
    see(referee, Ann=ROCK, Imp=PAPER, Bo=ROCK)
    assert thrown(referee) == "rock paper rock rock"


def test_a_lock_after_the_hands_are_out_calls_off_the_round():
    referee = watched()
    referee.wait(3)
    see(referee, Ann=None, Imp=PAPER, Bo=ROCK)
    referee.run("lock Ann scissors")
    assert (referee.round.phase, referee.view.throws) == (Phase.IDLE, 0)
    assert referee.round.notice.endswith("Ann chose after it had ended.")


def test_with_no_camera_the_last_word_stays_up_and_the_question_is_no_trouble():
    referee, _ = classic("count")
    referee.tick(referee.round.countdown.beat_s + 0.3)
    assert referee.round.countdown.words[referee.round.beats - 1] == "Shoot!"
    referee.run("saw left rock")
    assert (referee.round.notice, referee.round.trouble) == ("Give a shape for Right.", False)


def test_go_takes_the_first_offer_when_no_throw_is_due():
    referee, _ = classic("best of 1", "throw rock paper")
    with pytest.raises(Refusal, match="No throw is due"):
        referee.run("count")
    assert referee.run("go").view.winner is None


@pytest.mark.parametrize("game", ["rps", "diceless"])
def test_go_starts_an_empty_table_with_ready_made_characters(game):
    assert playing(f"game {game}").run("go").view.pairings


def test_nothing_is_revealed_before_both_the_beat_and_the_calls():
    early, late = watched(), watched()
    see(early, Ann=ROCK, Imp=ROCK, Bo=ROCK)
    late.wait(3)
    assert (early.round.phase, late.round.phase) == (Phase.COUNTING, Phase.READING)
    early.wait(3)
    see(late, Ann=ROCK, Imp=ROCK, Bo=ROCK)
    assert early.view == late.view
    assert thrown(early) == "rock rock rock rock"


def test_an_unread_hand_voids_only_its_own_contest():
    referee = watched()
    referee.wait(3)
    see(referee, Ann=None, Imp=PAPER, Bo=ROCK)
    assert (referee.round.notice, referee.round.waiting_for) == ("No hand was seen for Ann.", ("Ann",))
    referee.run("count")
    assert referee.round.watched == ("Ann", "Imp")
    referee.wait(3)
    see(referee, Ann=SCISSORS, Imp=SCISSORS)
    assert thrown(referee) == "scissors scissors rock rock"


def test_a_forced_throw_needs_no_hand():
    referee = watched("set Imp 0/1/0")
    referee.wait(3)
    see(referee, Ann=ROCK, Imp=None, Bo=ROCK)
    assert thrown(referee) == "rock paper rock rock"


def test_a_count_waits_for_the_camera_and_raised_fists_start_one():
    referee, said = classic()
    referee.observe(Coverage(warming_up=True))
    referee.run("count")
    assert referee.round.phase is Phase.WAITING
    referee.observe(Coverage(("Left", "Right")))
    assert referee.round.watched == ("Left", "Right")
    referee.submit(AT_THE_TABLE, do.Cancel())
    referee.observe(Ready(0.9))
    assert referee.round.phase is Phase.IDLE
    referee.observe(Ready(1))
    assert said.count("Get ready.") == 2


def test_the_table_says_once_for_whom_it_waits_and_not_during_the_count():
    referee, said = classic()
    referee.observe(Coverage(("Left", "Right")))
    referee.run("count")
    referee.observe(Pumping(("Left", "Right")))
    assert referee.round.notice == ""
    referee.tick(referee.round.countdown.beat_s + 0.5)
    for names in (("Right",), (), ("Right",)):
        referee.observe(Pumping(names))
        assert referee.round.notice == "Waiting for Right to land."
    assert said.count("Waiting for Right to land.") == 1
    referee.observe(Landed("Left", ROCK))
    referee.observe(Unread("Right", Reason.IDLE))
    assert referee.round.notice == "Right made no throw."


def test_an_own_count_is_a_throw_only_if_chosen_and_nobody_has_yet_to_lock():
    referee, said = classic("input Right keys")
    referee.observe(Coverage(("Left",)))

    def throws_after_own_count():
        referee.observe(OwnCount())
        referee.observe(Landed("Left", ROCK))
        return referee.view.throws

    referee.run("lock Right scissors")
    assert throws_after_own_count() == 0
    referee.pace = Pace(own_count=True)
    assert throws_after_own_count() == 1
    assert throws_after_own_count() == 1
    assert (referee.round.phase, said) == (Phase.IDLE, [])


def test_after_an_own_count_only_the_unread_duel_is_listened_to():
    referee = playing(*DUELS)
    referee.pace = Pace(own_count=True)
    referee.observe(Coverage(("Ann", "Imp", "Bo", "Orc")))
    for seen in (OwnCount(), Landed("Ann", ROCK), Landed("Imp", PAPER), Landed("Bo", ROCK)):
        referee.observe(seen)
    referee.observe(Unread("Orc", Reason.IDLE))
    assert referee.round.listening_to == ("Bo", "Orc")
    for seen in (OwnCount(), Landed("Bo", PAPER), Landed("Orc", SCISSORS)):
        referee.observe(seen)
    assert thrown(referee) == "rock paper paper scissors"


def test_a_rehearsal_changes_nothing():
    referee, said = classic("lock Left rock", "lock Right paper")
    before = referee.table
    referee.submit(AT_THE_TABLE, do.Rehearse(("0",)))
    referee.wait(3)
    referee.observe(Landed("0", ROCK))
    assert (referee.table, referee.round.phase, said[-1]) == (before, Phase.IDLE, "Shoot!")


def test_the_luck_clock_waits_for_a_count_and_goes_into_its_throw():
    referee = playing("game diceless", "go", "lock Garth rock", "lock Brigand rock")
    referee.wait(3599)
    referee.run("count")
    referee.wait(1.5)
    assert referee.round.phase is Phase.COUNTING
    referee.wait(1)
    assert [event.what for event in referee.news(GMS_SCREEN)][:2] == ["hour_began", "revealed"]
