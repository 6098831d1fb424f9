"""Ready-laid RPS-RPG tables, and short ways to look at them."""

import pytest

from game.core.errors import Refusal
from game.core.gestures import Gesture
from tests.game.playing import playing

PARTY = ("hero Ann 3/1/1", "hero Bob 1/2/2", "foe Goblin 1/1/1 x5")


def triple(scores):
    return tuple(scores[gesture] for gesture in Gesture)


def written(scores):
    return "/".join(map(str, triple(scores) if isinstance(scores, dict) else scores))


def duel(hero, foe, *lines, settings=None, **options):
    """Hero against Foe, with these scores left."""
    rules = [f"rule {name} {value}" for name, value in (settings or {}).items()]
    start = ("hero Hero 2/2/1", "foe Foe 1/1/2", "conflict Hero vs Foe")
    return playing(*rules, *start, f"set Hero {written(hero)}", f"set Foe {written(foe)}", *lines, **options)


def scores(referee, name):
    return referee.view.characters[name].scores


def due(referee):
    return [(first.name, second.name) for first, second in referee.view.pairings]


def refusal(referee, line):
    before = referee.table
    with pytest.raises(Refusal) as caught:
        referee.run(line)
    assert referee.table == before
    return str(caught.value)
