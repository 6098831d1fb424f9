"""The odds of a conflict in words, within a fixed amount of work, since the window waits for them."""

from collections.abc import Sequence
from functools import lru_cache
from math import ceil

from game.core.prose import listed
from game.core.view import Odds
from game.kit.ruleset import Answer, Mix
from game.rulesets.rps.contests import chances, optimal
from game.rulesets.rps.phrases.contests import LooksHopeless
from game.rulesets.rps.rules.conflict import Conflict
from game.rulesets.rps.rules.scores import Scores

# Work for `odds`: under a second on one slow core. The positions cover 6/6/6 against 10/10/10.
_EXACT_POSITIONS = 460_000
SIMULATED_THROWS = 30_000
# The warning at the start of a conflict gets this share of it: too short a pause to notice.
_QUICK_SHARE = 0.1
# A button's figures get this share: some 300 fights of a party against a mob, so about 5 in 100 either way.
_GLANCE_SHARE = 0.4
# The computer solves again after every round, in up to about 20 ms.
_EXACT_MIX_POSITIONS = 10_000
# One win in twenty, with random throws. A lone hero against the sample goblins has one in two hundred.
_HOPELESS = 0.05
_Side = list[tuple[str, Scores]]


def report(conflict: Conflict) -> Answer:
    """`odds` is of the first contest, where there are several duels."""
    contests = _contests(conflict)
    if _as_one(conflict):
        return _compared(*contests[0])
    found = [_assessed(first, second, 1 / len(contests)) for first, second in contests]
    return Answer("\n".join(text for _, text in found), found[0][0])


def _as_one(conflict: Conflict) -> bool:
    return conflict.together and len(conflict.bouts) > 1


def _compared(heroes: _Side, foes: _Side) -> Answer:
    """Throwing together, beside the same fight in turns: the GM is choosing between them."""
    ours, theirs, budget = _scores(heroes), _scores(foes), SIMULATED_THROWS
    random = chances.together(ours, theirs, chances.at_random, budget)
    played = chances.together(ours, theirs, optimal.rough_mix, budget // 2)
    turns = chances.simulated(ours, theirs, chances.at_random, budget // 2)
    error = max(random.error, played.error, turns.error)
    text = (
        f"{_name(heroes)} together against {_name(foes)}, an estimate, "
        f"give or take {ceil(100 * error)} in 100: "
        f"{_roughly(played.win)} to win with careful play, {_roughly(random.win)} with random throws "
        f"(draw {_roughly(random.draw)}). About {round(random.throws)} counts.\n"
        f"Taking turns instead: {_roughly(turns.win)} with random throws, "
        f"and about {round(turns.throws)} counts."
    )
    return Answer(text, Odds(played.win, random.win, random.draw, estimated=True, error=error))


@lru_cache(maxsize=16)
def at_a_glance(heroes: tuple[Scores, ...], foe: Scores, *, together: bool) -> str:
    """For a button."""
    play = chances.together if together else chances.simulated
    found = play(heroes, [foe], chances.at_random, int(SIMULATED_THROWS * _GLANCE_SHARE))
    chance = min(95, max(5, 5 * round(20 * found.win)))
    return f"roughly {round(found.throws)} counts, and {chance}% to win"


def warnings(conflict: Conflict) -> list[LooksHopeless]:
    """For heroes who have next to no chance against a foe."""
    contests, lines = _contests(conflict), []
    for sides in contests:
        heroic = [any(conflict.fighters[name].is_hero for name, _ in side) for side in sides]
        if heroic[0] == heroic[1]:
            continue
        heroes, foes = sides if heroic[0] else sides[::-1]
        if _as_one(conflict):
            budget = int(SIMULATED_THROWS * _QUICK_SHARE)
            win = chances.together(_scores(heroes), _scores(foes), chances.at_random, budget).win
        else:
            win = _at_random(heroes, foes, _QUICK_SHARE / len(contests)).win
        if win < _HOPELESS:
            lines.append(LooksHopeless(conflict.characters, _name(heroes), _roughly(win)))
    return lines


def best_mix(mine: Scores, theirs: Scores) -> Mix:
    quick = optimal.positions(mine, theirs) <= _EXACT_MIX_POSITIONS
    return optimal.mix(mine, theirs) if quick else optimal.rough_mix(mine, theirs)


def _contests(conflict: Conflict) -> list[tuple[_Side, _Side]]:
    """Each side in the order that it will throw."""

    def side(number: int, leader: str) -> _Side:
        names = [leader] if conflict.duels else conflict.standing(number)
        start = names.index(leader)
        return [(name, conflict.fighters[name].left) for name in names[start:] + names[:start]]

    bouts = conflict.bouts if conflict.duels else conflict.bouts[:1]
    return [(side(0, bout.names[0]), side(1, bout.names[1])) for bout in bouts]


def _name(side: _Side) -> str:
    return listed([name for name, _ in side])


def _scores(side: _Side) -> Sequence[Scores]:
    return [scores for _, scores in side]


def _at_random(first: _Side, second: _Side, share: float) -> chances.Chances:
    ours, theirs = _scores(first), _scores(second)
    if len(ours) == len(theirs) == 1 and chances.positions(ours[0], theirs[0]) <= _EXACT_POSITIONS * share:
        return chances.exact(ours[0], theirs[0])
    return chances.simulated(ours, theirs, chances.at_random, int(SIMULATED_THROWS * share))


def _assessed(first: _Side, second: _Side, share: float) -> tuple[Odds, str]:
    ours, theirs = _scores(first), _scores(second)
    random = _at_random(first, second, share)
    if random.fights:
        played = chances.simulated(ours, theirs, optimal.rough_mix, int(SIMULATED_THROWS * share))
        best, error = played.win, max(played.error, random.error)
        fights, points = min(played.fights, random.fights), ceil(100 * error)
        basis = f", an estimate from {fights} simulated fights, give or take {points} in 100"
    else:
        best, error, basis = optimal.chance(ours[0], theirs[0]), 0.0, ""
    best, win = (min(1.0, max(0.0, each)) for each in (best, random.win))  # rounding can overshoot
    percent = _roughly if random.fights else _closely
    throws = round(random.throws)
    text = (
        f"{_name(first)} against {_name(second)}{basis}: {percent(best)} to win with optimal play, "
        f"{percent(win)} with random throws (draw {percent(random.draw)}). "
        f"About {throws} {'throw' if throws == 1 else 'throws'}."
    )
    return Odds(best, win, random.draw, estimated=bool(random.fights), error=error), text


def _roughly(chance: float) -> str:
    return "under 1%" if chance < 0.01 else "over 99%" if chance > 0.99 else f"about {chance:.0%}"


def _closely(chance: float) -> str:
    return "under 0.1%" if 0 < chance < 0.001 else "over 99.9%" if 0.999 < chance < 1 else f"{chance:.1%}"
