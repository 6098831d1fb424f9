from itertools import product
from math import ceil

import pytest

from game.core.gestures import Gesture
from game.rulesets.rps.contests import chances, optimal
from game.rulesets.rps.rules.scores import live, plus
from tests.game.playing import playing
from tests.game.rulesets.rps.tables import PARTY, duel

SMALL = [scores for scores in product(range(3), repeat=3) if any(scores)]


@pytest.mark.parametrize(
    ("hero", "foe"), [((3, 1, 2), (2, 5, 4)), ((1, 1, 1), (1, 1, 9)), ((6, 2, 7), (3, 3, 3))]
)
def test_no_reply_does_better_or_worse_against_the_optimal_mix(hero, foe):
    def after(mine, theirs):
        return optimal.chance(
            plus(hero, mine, -(theirs.victim is mine)), plus(foe, theirs, -(mine.victim is theirs))
        )

    mix = optimal.mix(hero, foe)
    for reply in Gesture:
        value = sum(mix[mine.position] * after(mine, reply) for mine in Gesture)
        assert value == pytest.approx(optimal.chance(hero, foe), abs=1e-7)


@pytest.mark.parametrize(
    ("hero", "foe", "chance"),
    [
        ((1, 1, 1), (9, 0, 9), 1),
        ((9, 0, 9), (1, 1, 0), 0),
        ((1, 0, 1), (0, 9, 9), 1),
        ((2, 0, 1), (1, 0, 9), 1),
        ((2, 0, 1), (2, 0, 0), 1),
        ((2, 0, 1), (3, 0, 0), 0),
        ((2, 0, 1), (2, 0, 1), 0),
    ],
)
def test_the_endgame_is_already_decided(hero, foe, chance):
    assert duel(hero, foe, "odds").view.odds.optimal == chance


def test_every_small_position_has_a_mix_of_live_gestures_and_chances_that_add_up():
    for mine, theirs in product(SMALL, repeat=2):
        mix = optimal.mix(mine, theirs)
        assert mix == pytest.approx(optimal.rough_mix(mine, theirs))
        assert sum(mix[gesture.position] for gesture in live(mine)) == pytest.approx(1)
        ours = chances.exact(mine, theirs)
        assert ours.win + ours.draw + chances.exact(theirs, mine).win == pytest.approx(1)


def test_simulation_agrees_with_the_exact_answer():
    hero, foe = (3, 1, 1), (2, 2, 1)
    at_random = chances.simulated([hero], [foe], chances.at_random, 30_000)
    assert at_random[:3] == pytest.approx(chances.exact(hero, foe)[:3], abs=0.03, rel=0.03)
    well_played = chances.simulated([hero], [foe], optimal.rough_mix, 30_000)
    assert well_played.win == pytest.approx(optimal.chance(hero, foe), abs=0.03)


@pytest.mark.parametrize(
    ("sides", "estimated"),
    [
        ("Ann vs Dragon", False),
        ("party vs Goblin pooled", False),
        ("party vs Goblin", True),
        ("Ann vs Horde", True),
    ],
)
def test_an_estimate_is_labelled(sides, estimated):
    reply = playing(*PARTY, "foe Dragon 10/10/10", "foe Horde 99/99/99 x100").run(f"odds {sides}")
    assert (reply.view.odds.estimated, "estimate" in reply.text, reply.changed) == (
        estimated,
        estimated,
        False,
    )


def test_a_mirror_match_of_mobs_is_even_and_shows_its_error():
    reply = playing("foe Reds 2/2/2 x50", "foe Blues 2/2/2 x50").run("odds Reds vs Blues")
    odds = reply.view.odds
    assert (odds.optimal, 2 * odds.random + odds.draw) == pytest.approx((0.5, 1))
    assert f"give or take {ceil(100 * odds.error)} in 100" in reply.text
    assert 0 < odds.error < 0.2


@pytest.mark.parametrize("policy", [chances.at_random, optimal.rough_mix])
@pytest.mark.parametrize(
    ("first", "second"),
    [
        ([(100, 100, 100)], [(98, 98, 98)]),
        ([(3, 1, 1), (1, 2, 2)], [(4, 3, 3)]),
        ([(90, 0, 80)], [(90, 0, 80)]),
    ],
)
def test_swapping_the_sides_swaps_an_estimate(first, second, policy):
    ours, theirs = (chances.simulated(*sides, policy, 3000) for sides in ((first, second), (second, first)))
    assert ours.win + ours.draw + theirs.win == pytest.approx(1)
    assert (ours.draw, ours.error) == pytest.approx((theirs.draw, theirs.error))


def test_the_error_shown_covers_the_exact_answer():
    pairs = [((3, 3, n), (2, m, 4)) for n in range(1, 6) for m in range(1, 5)]
    estimates = {pair: chances.simulated([pair[0]], [pair[1]], chances.at_random, 1000) for pair in pairs}
    covered = [abs(each.win - chances.exact(*pair).win) <= each.error for pair, each in estimates.items()]
    assert sum(covered) >= 19


def test_odds_are_for_the_first_side_and_go_with_the_next_step():
    referee = playing("showdown", "conflict joe vs larry", "odds")
    assert referee.view.odds.optimal == pytest.approx(1 - 0.647842, abs=1e-6)
    assert referee.run("throw r r").view.odds is None


@pytest.mark.parametrize(
    ("sides", "warned"),
    [
        ("Ann vs Goblin", True),
        ("Goblin vs Ann", True),
        ("Ann vs Bob", False),
        ("party vs Goblin pooled", False),
    ],
)
def test_the_gm_is_warned_of_a_hopeless_fight(sides, warned):
    assert ("hopeless for Ann" in playing(*PARTY).run(f"conflict {sides}").text) == warned
