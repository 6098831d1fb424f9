"""Chances for the first side when both throw live gestures at random: exact, or estimated by playing."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import product
from math import prod, sqrt
from random import Random
from typing import NamedTuple

from game.core.gestures import Gesture
from game.kit.ruleset import Mix
from game.rulesets.rps.contests import optimal
from game.rulesets.rps.rules.scores import Scores, is_locked, live, summed

# A longer fight is played at a smaller scale, so that a budget of throws still buys dozens of fights.
_MOST_POINTS_PLAYED = 300
_MOST_FIGHTS = 4000
_SIGMAS = 1.96  # for an error that holds 19 times in 20
_Policy = Callable[[Scores, Scores], Mix]


class Chances(NamedTuple):
    win: float
    draw: float
    throws: float  # the mean length of the conflict
    fights: int = 0  # how many were played to estimate it; 0 if it is exact

    @property
    def error(self) -> float:
        """How far off the chance of a win or a draw may be, by Wilson's interval."""
        if not self.fights:
            return 0.0
        weight = _SIGMAS**2 / self.fights
        return max(
            (weight * abs(0.5 - p) + sqrt(weight * p * (1 - p) + weight**2 / 4)) / (1 + weight)
            for p in (self.win, self.draw, max(0.0, 1 - self.win - self.draw))
        )


def positions(first: Scores, second: Scores) -> int:
    return prod(score + 1 for score in first + second)


@lru_cache(maxsize=32)
def exact(first: Scores, second: Scores) -> Chances:
    """Each position is the mean of those that one costly round leads to; a free tie only adds throws."""
    sizes = [score + 1 for score in first + second]
    strides = [prod(sizes[axis + 1 :]) for axis in range(len(sizes))]
    mine, theirs = ([_lives(each) for each in product(*map(range, side))] for side in (sizes[:3], sizes[3:]))
    moves = {me: {them: _moves(me, them, strides) for them in set(theirs)} for me in set(mine)}
    outcomes: list[complex] = []  # win + draw·i: one sum carries both, which saves a third of the time
    lengths: list[float] = []
    for me in mine:
        for steps, throws, outcome in map(moves[me].__getitem__, theirs):
            for back, share in steps:
                outcome += share * outcomes[back]
                throws += share * lengths[back]
            outcomes.append(outcome)
            lengths.append(throws)
    return Chances(outcomes[-1].real, outcomes[-1].imag, lengths[-1])


def _lives(scores: Sequence[int]) -> Scores:
    return min(scores[0], 1), min(scores[1], 1), min(scores[2], 1)


def _moves(me: Scores, them: Scores, strides: list[int]) -> tuple[list[tuple[int, float]], float, complex]:
    """How far back each next position is and how likely, the throws to get there, and any final outcome."""
    if not any(me) or not any(them):
        return [], 0.0, 1 if any(me) else 0 if any(them) else 1j
    pairs = list(product(live(me), live(them)))
    backs = []
    for mine, theirs in pairs:
        locked = mine is theirs and is_locked(me, them, mine)
        i_lose, they_lose = locked or theirs.victim is mine, locked or mine.victim is theirs
        if i_lose or they_lose:
            backs.append(-i_lose * strides[mine.position] - they_lose * strides[3 + theirs.position])
    return [(back, 1 / len(backs)) for back in backs], len(pairs) / len(backs), 0


def at_random(mine: Scores, theirs: Scores) -> Mix:
    return mine[0] > 0, mine[1] > 0, mine[2] > 0


def simulated(
    first: Sequence[Scores], second: Sequence[Scores], policy: _Policy, budget_throws: int
) -> Chances:
    """The same fights are played whichever side is named first, so swapping the sides swaps the chances."""
    low, high = sorted((list(first), list(second)))
    found = _played(low, high, policy, budget_throws)
    if low == high:
        return found._replace(win=(1 - found.draw) / 2)
    return found if low == list(first) else found._replace(win=max(0.0, 1 - found.win - found.draw))


def _played(first: list[Scores], second: list[Scores], policy: _Policy, budget_throws: int) -> Chances:
    """Sides take turns from the front. Seeded, so that asking twice gives one answer."""
    scale = min(1.0, _MOST_POINTS_PLAYED / min(sum(map(sum, side)) for side in (first, second)))
    start = [[_scaled(scores, scale) for scores in side] for side in (first, second)]
    # A lone pair who play well need not be followed past the first exhausted attribute.
    stop_early = policy is not at_random and len(first) == len(second) == 1
    random = Random(0)
    fights = wins = draws = throws = 0
    while throws < budget_throws and fights < _MOST_FIGHTS:
        ours, theirs = list(start[0]), list(start[1])
        while ours and theirs:
            if stop_early and (won := optimal.decided(ours[0], theirs[0])) is not None:
                lost = optimal.decided(theirs[0], ours[0])
                ours, theirs = ours if won else [], theirs if lost else []
                break
            me, them = _round(ours.pop(0), theirs.pop(0), policy, random)
            ours += [me] if any(me) else []
            theirs += [them] if any(them) else []
            throws += 1
        fights, wins, draws = fights + 1, wins + bool(ours), draws + (not ours and not theirs)
    return Chances(wins / fights, draws / fights, throws / fights / scale, fights)


def together(
    heroes: Sequence[Scores], foes: Sequence[Scores], policy: _Policy, budget_throws: int
) -> Chances:
    """All the heroes throw on each count, against the foes in turn. Each hero's throw is budgeted."""
    scale = min(1.0, _MOST_POINTS_PLAYED / min(sum(map(sum, side)) for side in (heroes, foes)))
    start = [[_scaled(scores, scale) for scores in side] for side in (heroes, foes)]
    random = Random(0)
    fights = wins = draws = counts = throws = 0
    while throws < budget_throws and fights < _MOST_FIGHTS:
        ours, theirs = list(start[0]), list(start[1])
        while ours and theirs:
            counts, throws = counts + 1, throws + len(ours)
            ours, foe = _count(ours, theirs.pop(0), policy, random)
            theirs += [foe] if any(foe) else []
        fights, wins, draws = fights + 1, wins + bool(ours), draws + (not ours and not theirs)
    return Chances(wins / fights, draws / fights, counts / fights / scale, fights)


def _count(heroes: list[Scores], foe: Scores, policy: _Policy, random: Random) -> tuple[list[Scores], Scores]:
    """Who is left after one count."""
    theirs = _drawn(policy(foe, summed(heroes)), random)
    thrown = [_drawn(policy(hero, foe), random) for hero in heroes]
    counter = (theirs + 1) % len(Gesture)
    locked = set(thrown) == {theirs} and not any(each[counter] for each in (foe, *heroes))
    after = (
        _less(hero, mine, locked or mine not in (theirs, counter))
        for hero, mine in zip(heroes, thrown, strict=True)
    )
    return [hero for hero in after if any(hero)], _less(
        foe, theirs, len(heroes) if locked else thrown.count(counter)
    )


def _less(scores: Scores, position: int, points: int) -> Scores:
    left = list(scores)
    left[position] = max(0, left[position] - points)
    return left[0], left[1], left[2]


def _scaled(scores: Scores, scale: float) -> Scores:
    rock, paper, scissors = (max(round(score * scale), min(score, 1)) for score in scores)
    return rock, paper, scissors


def _round(me: Scores, them: Scores, policy: _Policy, random: Random) -> tuple[Scores, Scores]:
    """On positions rather than Gestures, since this is the inner loop."""
    mine, theirs = _drawn(policy(me, them), random), _drawn(policy(them, me), random)
    counter = (mine + 1) % len(Gesture)
    locked = mine == theirs and not me[counter] and not them[counter]
    if locked or theirs == counter:
        me = (me[0] - (mine == 0), me[1] - (mine == 1), me[2] - (mine == 2))
    if locked or theirs not in (mine, counter):
        them = (them[0] - (theirs == 0), them[1] - (theirs == 1), them[2] - (theirs == 2))
    return me, them


def _drawn(weights: Mix, random: Random) -> int:
    rock, paper, scissors = weights
    point = random.random() * (rock + paper + scissors)
    return (point >= rock) + (point >= rock + paper)
