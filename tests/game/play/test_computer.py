from collections import Counter
from itertools import cycle, islice

import msgspec
import pytest

from game.core.gestures import Gesture
from game.play.computer import Style
from tests.game.playing import playing
from tests.game.rulesets.rps.tables import PARTY, duel


def test_it_commits_before_the_throw_and_shows_nothing():
    tables = [playing("showdown", "input joe computer", seed=seed) for seed in range(8)]
    assert len({referee.table.locks["Whiskey Joe"] for referee in tables}) > 1
    assert len({msgspec.json.encode(referee.view) for referee in tables}) == 1
    for referee in tables:
        committed = referee.table.locks["Whiskey Joe"]
        referee.run(f"lock larry {committed.counter}")
        assert referee.run("throw").view.reveal[0].sides[1].gesture is committed


@pytest.mark.parametrize("style", Style)
@pytest.mark.parametrize("seed", range(5))
def test_two_computers_finish_without_a_void_throw(style, seed):
    referee = playing("showdown", f"input joe computer {style}", f"input larry computer {style}", seed=seed)
    for _ in range(100):
        if referee.view.pairings:
            assert not referee.run("throw").view.reveal[0].void
    assert referee.view.verdict


def test_optimal_play_does_not_wait_for_ever_on_an_unbeatable_gesture():
    referee = duel((3, 0, 1), (1, 1, 1), "input Foe computer optimal")
    for _ in range(40):
        if referee.view.pairings and Gesture.ROCK in referee.view.pairings[0][0].live:
            referee.run("throw rock")
    assert referee.view.characters["Hero"].scores == (0, 0, 1)


def test_optimal_play_follows_the_solved_mix():
    referee = duel((3, 1, 1), (2, 2, 1))
    thrown = Counter()
    for _ in range(500):
        referee.run("input Foe computer optimal")
        thrown[referee.table.locks["Foe"]] += 1
    assert [thrown[gesture] / 500 for gesture in Gesture] == pytest.approx([0.24, 0.68, 0.08], abs=0.06)


@pytest.mark.parametrize("habit", ["r", "rps", "rrp"])
def test_the_learner_beats_a_habit(habit):
    referee = duel((99, 99, 99), (99, 99, 99), "input Foe computer learner")
    for shape in islice(cycle(habit), 90):
        referee.run(f"throw {shape}")
    won, _, lost = referee.table.tallies["Foe"].fared
    assert won > 2 * lost


@pytest.mark.parametrize("sides", ["party vs Goblin duels", "Ann vs Goblin, Ogre"])
def test_it_throws_for_a_foe_that_is_split_or_summed(sides):
    referee = playing(*PARTY, "foe Ogre 2/2/2", "input Goblin computer optimal", f"conflict {sides}")
    assert all(foe.locked for _, foe in referee.view.pairings)
    referee.run("input Goblin hand")
    assert not referee.table.locks


def test_statistics_leave_out_void_throws():
    referee = playing("showdown", "throw s p", "throw r p", "throw r r", "throw p s")
    expected = "Lucky Larry: 3 throws; rock 33%, paper 33%, scissors 33%; won 1, tied 1, lost 1."
    assert referee.run("stats larry").text == expected
