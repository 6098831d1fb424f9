"""The computer's choice of throw. It is given the public view and past throws, never a lock or a picture."""

from collections.abc import Callable
from enum import StrEnum
from random import Random

from game.core.gestures import Gesture
from game.core.view import Thrower
from game.kit.ruleset import Mix
from game.play.tally import Tally

# The share of the learner's throws that are random, so that it cannot be led by the nose.
_LEARNER_BLUFFS = 0.15
# What followed the rival's last gesture says more than their overall taste, so it counts this many times.
_SEQUENCE_WEIGHT = 4


class Style(StrEnum):
    RANDOM = "random"
    OPTIMAL = "optimal"
    LEARNER = "learner"


def choose(
    style: Style, me: Thrower, rival: Thrower, habits: Tally, best: Callable[[], Mix | None], random: Random
) -> Gesture:
    if style is Style.OPTIMAL and (mix := best()):
        return random.choices(me.live, [mix[gesture.position] for gesture in me.live])[0]
    if style is Style.LEARNER and random.random() >= _LEARNER_BLUFFS:
        return _best_reply(me, rival, habits, random)
    return random.choice(me.live)


def _best_reply(me: Thrower, rival: Thrower, habits: Tally, random: Random) -> Gesture:
    follows = habits.follows[habits.last.position] if habits.last else (0, 0, 0)

    def gain(mine: Gesture) -> int:
        return sum(
            mine.against(theirs)
            * (1 + habits.thrown[theirs.position] + _SEQUENCE_WEIGHT * follows[theirs.position])
            for theirs in rival.live
        )

    return max(random.sample(me.live, len(me.live)), key=gain)
