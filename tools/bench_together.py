"""Throwing together against taking turns: whole conflicts by the real rules, with random live throws.

python -m tools.bench_together [FIGHTS]
"""

import sys
from random import Random

from game.rulesets.rps.contests import throwing
from game.rulesets.rps.contests.muster import muster
from game.rulesets.rps.rules.characters import new_foe, new_hero
from game.rulesets.rps.rules.conflict import Conflict, Lineup
from game.rulesets.rps.rules.scores import Scores, live
from game.rulesets.rps.rules.settings import PartyMode
from game.rulesets.rps.state import RpsState

HEROES: tuple[Scores, ...] = ((2, 2, 1), (3, 1, 1), (1, 2, 2), (2, 1, 2), (1, 3, 1))
FIGHTS: tuple[tuple[int, Scores], ...] = ((3, (3, 3, 3)), (4, (5, 5, 5)), (5, (5, 5, 5)))


def measured(heroes: int, foe: Scores, mode: PartyMode, fights: int) -> tuple[float, float]:
    """The heroes' share of wins, and the mean number of counts."""
    party = {f"Hero {n}": new_hero(f"Hero {n}", scores) for n, scores in enumerate(HEROES[:heroes])}
    start = muster(Lineup((tuple(party), ("Foe",)), mode), party | {"Foe": new_foe("Foe", foe)})
    random, genre, rules, wins, counts = Random(1), RpsState().genre, RpsState().rules, 0, 0
    for _ in range(fights):
        conflict: Conflict = start
        while not conflict.over:
            shapes = {
                name: random.choice(live(f.left)) for name, f in conflict.fighters.items() if f.standing
            }
            throws = [(shapes[bout.names[0]], shapes[bout.names[1]]) for bout in conflict.bouts]
            conflict, counts = throwing.play(conflict, throws, genre, rules)[0], counts + 1
        wins += bool(conflict.standing(0))
    return wins / fights, counts / fights


if __name__ == "__main__":
    modes: tuple[PartyMode, ...] = ("rotate", "together")
    for heroes, foe in FIGHTS:
        for mode in modes:
            win, counts = measured(heroes, foe, mode, int(sys.argv[1]) if sys.argv[1:] else 10_000)
            print(f"{heroes} heroes against {foe}, {mode}: {win:.1%} to win, {counts:.1f} counts", flush=True)
