"""Optimal play: the first side's chance of winning, and how often to throw each gesture.

Whoever first exhausts an attribute loses, because the rival gains a gesture that cannot be beaten and can
wait. Until then each position is a 3 by 3 game in which a tie repeats the position. With `wins` and `losses`
the values after winning and losing with each gesture, its value v solves ∏(win − v) = ∏(v − loss).
"""

from functools import cache, lru_cache
from itertools import product
from math import prod

from game.core.gestures import Gesture
from game.kit.ruleset import Mix
from game.rulesets.rps.rules.scores import Scores, live

# Newton's method stops at a step this share of the range, which leaves an error of about its square.
_TOLERANCE = 1e-4
# It takes about three steps; this only stops a creep among rounding errors.
_MOST_STEPS = 20
# Beyond an exact answer, scores are scaled to this at most: 4,096 positions, solved once in about 15 ms.
_SCALED_TO = 4
# The share of endgame throws that risk a point. Literal optimal play risks none, and ties for ever.
_ENDGAME_RISK = 1 / 3


def positions(first: Scores, second: Scores) -> int:
    return prod(first) * prod(second)


def decided(first: Scores, second: Scores) -> float | None:
    """1 or 0 once either side has exhausted an attribute; None until then."""
    if all(first) and all(second):
        return None
    mine, theirs = _unbeatable(first, second), _unbeatable(second, first)
    if not (mine and theirs):
        return float(bool(mine))
    # Both have the same unbeatable gesture, and wear each other down in locked ties.
    order = (mine[0].position, mine[0].victim.position)
    return float([first[each] for each in order] > [second[each] for each in order])


def chance(first: Scores, second: Scores) -> float:
    known = decided(first, second)
    return _solved(first, second)[-1] if known is None else known


def mix(mine: Scores, theirs: Scores) -> Mix:
    """Exact, at a cost in proportion to `positions`."""
    if decided(mine, theirs) is not None:
        return _endgame_mix(mine, theirs)
    return _mix_at(_solved(mine, theirs), _strides(mine, theirs), mine + theirs)


def rough_mix(mine: Scores, theirs: Scores) -> Mix:
    """Quick at any size, and exact while no score is over 4: a mix depends mostly on each side's shape."""
    return _small_mix(_scaled(mine), _scaled(theirs))


@cache
def _small_mix(mine: Scores, theirs: Scores) -> Mix:
    if decided(mine, theirs) is not None:
        return _endgame_mix(mine, theirs)
    most = (_SCALED_TO,) * 3
    return _mix_at(_solved(most, most), _strides(most, most), mine + theirs)


def _unbeatable(mine: Scores, theirs: Scores) -> list[Gesture]:
    return [gesture for gesture in live(mine) if not theirs[gesture.counter.position]]


def _endgame_mix(mine: Scores, theirs: Scores) -> Mix:
    """The best play for this one round, which always brings the end nearer."""
    safe, feared = _unbeatable(mine, theirs), _unbeatable(theirs, mine)
    if sure := [gesture for gesture in safe if live(theirs) == (gesture.victim,)]:
        shares = {sure[0]: 1.0}
    elif safe and feared:
        shares = {safe[0]: 1.0}
    elif safe:
        shares = {safe[0]: 1 - _ENDGAME_RISK, safe[0].counter: _ENDGAME_RISK}
    elif len(live(mine)) > 1:
        shares = {feared[0]: 1 - _ENDGAME_RISK, feared[0].victim: _ENDGAME_RISK}
    else:
        shares = {live(mine)[0]: 1.0}
    rock, paper, scissors = (shares.get(gesture, 0.0) for gesture in Gesture)
    return rock, paper, scissors


def _scaled(scores: Scores) -> Scores:
    top = max(*scores, _SCALED_TO)
    rock, paper, scissors = scores
    return -(-rock * _SCALED_TO // top), -(-paper * _SCALED_TO // top), -(-scissors * _SCALED_TO // top)


def _strides(first: Scores, second: Scores) -> list[int]:
    sizes = first + second
    return [prod(sizes[axis + 1 :]) for axis in range(len(sizes))]


@lru_cache(maxsize=2)
def _solved(first: Scores, second: Scores) -> list[float]:
    """The value of every position with all six scores live, in the order of `product`."""
    my_r, my_p, my_s, their_r, their_p, their_s = _strides(first, second)
    values: list[float] = []
    for r, p, s, foe_r, foe_p, foe_s in product(*map(range, first + second)):
        values.append(
            _balance(
                values[-their_r] if foe_r else 1.0,
                values[-their_p] if foe_p else 1.0,
                values[-their_s] if foe_s else 1.0,
                values[-my_r] if r else 0.0,
                values[-my_p] if p else 0.0,
                values[-my_s] if s else 0.0,
            )
        )
    return values


def _balance(a: float, b: float, c: float, x: float, y: float, z: float) -> float:
    """The value between the best loss (x, y, z) and the worst win (a, b, c). The cubic has other roots."""
    low, high = max(x, y, z), min(a, b, c)
    value, close_enough = (low + high) / 2, (high - low) * _TOLERANCE
    for _ in range(_MOST_STEPS):
        gains, risks = (a - value) * (b - value), (value - x) * (value - y)
        slope = gains + (a + b - 2 * value) * (c - value) + risks + (2 * value - x - y) * (value - z)
        if slope <= 0:  # the bounds have met
            break
        step = (gains * (c - value) - risks * (value - z)) / slope
        value += step
        if not low <= value <= high:
            value = low if value < low else high
        if -close_enough <= step <= close_enough:
            break
    return value


def _mix_at(values: list[float], strides: list[int], scores: tuple[int, ...]) -> Mix:
    here = sum((score - 1) * stride for score, stride in zip(scores, strides, strict=True))
    after = [values[here - strides[axis]] if scores[axis] > 1 else float(axis >= 3) for axis in range(6)]
    gain_r, gain_p, _ = (after[3 + gesture.victim.position] - values[here] for gesture in Gesture)
    _, risk_p, risk_s = (values[here] - after[gesture.position] for gesture in Gesture)
    # Against each reply, what one gesture stands to gain equals what the next stands to lose.
    weights = (risk_p * risk_s, gain_r * risk_s, gain_r * gain_p)
    if min(weights) <= 0:  # so one-sided that the differences are lost in rounding
        return (1 / 3, 1 / 3, 1 / 3)
    total = sum(weights)
    return weights[0] / total, weights[1] / total, weights[2] / total
