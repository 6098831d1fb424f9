"""The odds of a conflict in words, within a fixed amount of work, since the window waits for them."""

from collections.abc import Sequence

from game.rps import chances, optimal
from game.rps.conflict import Conflict, listed
from game.rps.scores import Scores
from game.ruleset import Answer, Mix
from game.view import Odds

# Work for `odds`: about half a second on one slow core. The positions cover 5/5/5 against 10/10/10.
_EXACT_POSITIONS = 290_000
_SIMULATED_THROWS = 30_000
# A warning, or the computer's throw, gets this share of it: too short a pause to notice.
_QUICK_SHARE = 0.1
_HOPELESS = 0.05
_Side = list[tuple[str, Scores]]


def report(conflict: Conflict) -> Answer:
    """`odds` is of the first contest, where there are several duels."""
    contests = _contests(conflict)
    found = [_assessed(first, second, 1 / len(contests)) for first, second in contests]
    lines = [
        _described(_name(first), _name(second), *each)
        for (first, second), each in zip(contests, found, strict=True)
    ]
    return Answer("\n".join(lines), found[0][0])


def warnings(conflict: Conflict) -> list[str]:
    """For heroes who have next to no chance against a foe."""
    contests, lines = _contests(conflict), []
    for sides in contests:
        heroic = [any(conflict.fighters[name].is_hero for name, _ in side) for side in sides]
        if heroic[0] == heroic[1]:
            continue
        heroes, foes = sides if heroic[0] else sides[::-1]
        win = _at_random(heroes, foes, _QUICK_SHARE / len(contests))[0].win
        if win < _HOPELESS:
            chance = "under 1%" if win < 0.01 else f"about {win:.0%}"
            lines.append(f"This looks hopeless for {_name(heroes)}: {chance} to win.")
    return lines


def best_mix(mine: Scores, theirs: Scores) -> Mix:
    quick = optimal.positions(mine, theirs) <= _EXACT_POSITIONS * _QUICK_SHARE / 2
    return optimal.mix(mine, theirs) if quick else optimal.rough_mix(mine, theirs)


def _contests(conflict: Conflict) -> list[tuple[_Side, _Side]]:
    """Each side in the order that it will throw."""

    def side(number: int, leader: str) -> _Side:
        names = [leader] if conflict.duels else conflict.standing(number)
        start = names.index(leader)
        return [(name, conflict.fighters[name].left) for name in names[start:] + names[:start]]

    return [(side(0, bout.names[0]), side(1, bout.names[1])) for bout in conflict.bouts]


def _name(side: _Side) -> str:
    return listed([name for name, _ in side])


def _scores(side: _Side) -> Sequence[Scores]:
    return [scores for _, scores in side]


def _at_random(first: _Side, second: _Side, share: float) -> tuple[chances.Chances, bool]:
    """The chances, and whether they are exact."""
    if (
        len(first) == len(second) == 1
        and chances.positions(first[0][1], second[0][1]) <= _EXACT_POSITIONS * share
    ):
        return chances.exact(first[0][1], second[0][1]), True
    budget = int(_SIMULATED_THROWS * share)
    return chances.simulated(_scores(first), _scores(second), chances.at_random, budget), False


def _assessed(first: _Side, second: _Side, share: float) -> tuple[Odds, float]:
    random, is_exact = _at_random(first, second, share)
    if is_exact:
        best = optimal.chance(first[0][1], second[0][1])
    else:
        budget = int(_SIMULATED_THROWS * share)
        best = chances.simulated(_scores(first), _scores(second), optimal.rough_mix, budget).win
    best, win = (min(1.0, max(0.0, each)) for each in (best, random.win))
    return Odds(best, win, random.draw, estimated=not is_exact), random.throws


def _described(first: str, second: str, odds: Odds, throws: float) -> str:
    def percent(chance: float) -> str:
        if odds.estimated:
            return "under 1%" if chance < 0.01 else "over 99%" if chance > 0.99 else f"about {chance:.0%}"
        return "under 0.1%" if 0 < chance < 0.001 else "over 99.9%" if 0.999 < chance < 1 else f"{chance:.1%}"

    return (
        f"{first} against {second}{', a simulated estimate' * odds.estimated}: "
        f"{percent(odds.optimal)} to win with optimal play, {percent(odds.random)} with random throws "
        f"(draw {percent(odds.draw)}). About {throws:.0f} {'throw' if round(throws) == 1 else 'throws'}."
    )
