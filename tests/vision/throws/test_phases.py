"""The pure machine, on simulated hands."""

from dataclasses import replace
from itertools import groupby

import pytest

from game.core.gestures import Gesture
from game.core.observations import Reason
from tools.pumps.__main__ import tally, trials
from tools.pumps.acting import Performance, played
from tools.render.motion import Key, pump
from vision.core.calls import Act
from vision.throws.phases import Phase, SeatPhases
from vision.throws.tuning import FITTED

BEAT_S = 3.0


def pumped(shape, lands_s=BEAT_S, **filming):
    return Performance((Key(0, "rock"), Key(1, "rock"), *pump(lands_s, shape)), **filming)


def call(hand, beat_s=BEAT_S, **seat):
    reason, landing = played(list(hand.observations()), SeatPhases(beat_s, **seat)).outcome()
    return (landing.hold.shape, landing.act) if reason is Reason.SETTLED else reason


def test_a_throw_rests_then_pumps_then_lands():
    phases, seen = SeatPhases(BEAT_S), []
    for observation in pumped("scissors").observations():
        phases.update(observation)
        seen.append(phases.phase)
    assert [phase for phase, _ in groupby(seen)] == [Phase.RESTING, Phase.PUMPING, Phase.LANDED]
    assert phases.landing.landed_s == pytest.approx(BEAT_S, abs=0.1)


@pytest.mark.parametrize("shape", Gesture)
@pytest.mark.parametrize("turn_deg", [0, 90, 180])
@pytest.mark.parametrize("beat_s", [BEAT_S, BEAT_S - 0.5, BEAT_S - 0.75, BEAT_S - 1, None])
def test_a_pump_in_any_direction_is_waited_for_with_or_without_a_beat(shape, turn_deg, beat_s):
    assert call(pumped(shape, turn_deg=turn_deg), beat_s) == (shape, Act.PUMPED)


def test_a_fist_that_never_stops_gets_no_call():
    keys = tuple(Key(number / 4, "rock", number % 2) for number in range(30))
    assert call(Performance(keys)) is Reason.MOVING


@pytest.mark.parametrize("shape", Gesture)
def test_a_shape_that_only_lies_there_counts_only_in_a_seat_that_takes_held_shapes(shape):
    lying = Performance((Key(0, shape), Key(BEAT_S, shape)))
    assert call(lying) is Reason.IDLE
    assert call(lying, takes_held=True) == (shape, Act.HELD)


@pytest.mark.parametrize("shape", Gesture)
def test_a_shape_raised_for_the_count_is_a_throw_but_starts_none(shape):
    raised = Performance((Key(0, "loose"), Key(2.2, "loose"), Key(2.8, shape, 2)), is_upright=True)
    assert call(raised) == (shape, Act.RAISED)
    assert call(raised, None) is Reason.IDLE


@pytest.mark.parametrize("opening_s", [0.0, 0.4, 0.8])
def test_a_palm_that_opens_from_a_fist_is_a_throw_however_slowly(opening_s):
    half_open = (Key(2.6, "loose"), Key(2.6 + opening_s, "loose")) if opening_s else ()
    hand = Performance((Key(0, "rock"), Key(2.55, "rock"), *half_open, Key(2.65 + opening_s, "paper")))
    assert call(hand) == (Gesture.PAPER, Act.FORMED)


@pytest.mark.parametrize("beat_s", [BEAT_S, None])
def test_an_open_hand_that_waves_in_time_is_no_throw(beat_s):
    waving = tuple(replace(key, shape="paper") for key in pumped("paper").keys)
    assert call(Performance(waving, is_upright=True), beat_s) is Reason.IDLE


def test_a_fist_raised_to_the_chin_is_no_throw():
    raised = Performance((Key(0, "loose"), Key(1, "rock", 2)), is_upright=True)
    seen = [
        replace(each, glimpses=tuple(replace(look, is_at_face=True) for look in each.glimpses))
        for each in raised.observations()
    ]
    assert call(raised) == (Gesture.ROCK, Act.RAISED)
    assert played(seen, SeatPhases(BEAT_S)).outcome()[0] is Reason.IDLE


def test_the_fitted_numbers_beat_hasty_ones_on_hands_they_were_not_fitted_on():
    hands = trials(seed=2, count=80)
    fitted = tally(hands, FITTED)
    hasty = tally(hands, replace(FITTED, pause_factor=0, pause_margin_s=0.03, top_pause_s=0.1))
    assert fitted.get("wrong", 0) <= 0.04 * fitted["right"] < hasty["wrong"]
