"""The decision alone, on verdicts that are given to it."""

from dataclasses import replace

import pytest

from game.core.gestures import Gesture
from game.core.observations import Reason
from vision.core.calls import Act
from vision.throws.decision import Bars, SeatDecision
from vision.throws.scores import Verdict

ROCK, PAPER, SCISSORS = Gesture


def verdict(time_s, shape, thrown=0.0, coming=0.0, confidence=0.99):
    return Verdict(time_s, thrown, coming, 1 - thrown - coming, Act.PUMPED, time_s, shape, confidence, shape)


def decided(*frames, **seat):
    """Each frame is one hand's verdict, or a list of several hands'. The beat is at 0."""
    decision = SeatDecision(0.0, Bars.fitted(), **seat)
    for frame in frames:
        decision.update(dict(enumerate(frame if isinstance(frame, list) else [frame])))
    return decision


def called(decision):
    return decision.landing and decision.landing.verdict.shape


def test_the_hand_that_threw_is_called_and_not_the_clearer_one_that_rests():
    hands = [verdict(0.1, PAPER, confidence=1), verdict(0.1, SCISSORS, 0.99)]
    assert called(decided(hands)) is SCISSORS


def test_a_hand_is_not_called_while_the_seat_is_searched_for_a_likelier_one():
    decision = SeatDecision(0.0, Bars.fitted())
    decision.update({0: verdict(0.1, PAPER, 0.99)}, sure=False)
    assert not called(decision)
    decision.update({0: verdict(0.2, PAPER), 1: verdict(0.2, SCISSORS, 0.99)})
    assert called(decision) is SCISSORS


def test_two_hands_that_may_have_thrown_different_shapes_get_no_call():
    decision = decided([verdict(0.8, PAPER, 0.9), verdict(0.8, SCISSORS, 0.95)])
    assert (called(decision), decision.reason, decision.best.verdict.guess) == (
        None,
        Reason.UNCLEAR,
        SCISSORS,
    )


def test_a_hand_that_has_just_looked_idle_is_not_called_on_one_frame():
    idle = [verdict(number / 15, PAPER) for number in range(5)]
    assert not called(decided(*idle, verdict(5 / 15, PAPER, 0.99)))


def test_only_a_hand_that_is_coming_keeps_the_table_waiting_for_more_than_a_second():
    coming, resting = decided(verdict(0.9, ROCK, coming=0.9)), decided(verdict(0.9, PAPER))
    assert (coming.is_decided(1.5), coming.is_decided(2), coming.reason) == (False, True, Reason.MOVING)
    assert (resting.is_decided(0.9), resting.reason) == (True, Reason.IDLE)


def test_a_slow_machine_does_not_wait_for_a_frame_that_would_come_too_late():
    unsure = decided(verdict(0.75, PAPER, 0.5))
    assert (unsure.is_decided(0.75), unsure.is_decided(0.75, next_in_s=0.15)) == (False, True)


@pytest.mark.parametrize(("coming", "at_first"), [(0, PAPER), (0.05, None)])
def test_one_look_is_not_believed_against_the_last(coming, at_first):
    frames = verdict(0.1, PAPER, 0.94, coming), verdict(0.2, SCISSORS, 0.99), verdict(0.3, SCISSORS, 0.99)
    assert [called(decided(*frames[:count])) for count in (1, 2, 3)] == [at_first, at_first, SCISSORS]


def test_a_rock_that_goes_on_was_a_wind_up():
    frames = verdict(0.1, ROCK, 0.99), verdict(0.3, ROCK, coming=0.9), verdict(0.5, PAPER, 0.99)
    assert [called(decided(*frames[:count])) for count in (1, 2, 3)] == [ROCK, None, PAPER]


@pytest.mark.parametrize(
    ("then", "shape", "changed_from"), [(SCISSORS, SCISSORS, PAPER), (ROCK, PAPER, None)]
)
def test_a_change_of_shape_is_noted_and_letting_go_is_none(then, shape, changed_from):
    decision = decided(verdict(0.1, PAPER, 0.99), verdict(0.3, then, 0.99), verdict(0.4, then, 0.99))
    assert (called(decision), decision.landing.changed_from) == (shape, changed_from)


def test_a_shape_that_only_lies_there_counts_in_a_seat_that_takes_held_shapes():
    lying = [verdict(number / 15, PAPER) for number in range(12)]
    assert not called(decided(*lying))
    assert decided(*lying, takes_held=True).landing.verdict.act is Act.HELD


def test_a_fist_that_did_not_pump_is_given_time_to_open():
    early, late = (replace(verdict(time_s, ROCK, 1), act=Act.RAISED) for time_s in (0.4, 0.5))
    assert (called(decided(early)), called(decided(early, late))) == (None, ROCK)


@pytest.mark.parametrize("then", [ROCK, SCISSORS])
def test_what_a_hand_does_after_plainly_making_no_throw_is_not_called(then):
    decision = decided(*(verdict(n / 15, None, 1) for n in range(7)), verdict(0.6, then, 1))
    assert (called(decision), decision.reason) == (None, Reason.NO_THROW)
