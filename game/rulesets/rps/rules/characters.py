"""Heroes and foes between conflicts: legal builds, mobs, lasting penalties and advancement."""

import re
from itertools import product
from typing import Literal

from msgspec import Struct

from game.core.errors import Refusal
from game.core.gestures import Gesture
from game.core.words import checked_name
from game.kit.profiles import Persona
from game.rulesets.rps.rules.scores import NOTHING, Scores, plus, written

MAX_CHARACTERS = 200
MAX_SCORE = 99
MAX_MOB = 100
_HERO_POINTS = 5
_MOST_SPREAD = 2
_NAME_OF_MANY = re.compile(r"\w(s|men|folk|mice|people|children)\b", re.IGNORECASE)
BUILDS = tuple(
    (rock, paper, scissors)
    for rock, paper, scissors in product((3, 2, 1), repeat=3)
    if rock + paper + scissors == _HERO_POINTS
)

Fate = Literal["", "dead", "captured", "unconscious", "defeated"]


class Character(Struct, frozen=True, omit_defaults=True):
    name: str
    is_hero: bool
    scores: Scores  # of one member, before penalties
    members: int = 1
    penalty: Scores = NOTHING  # until the night ends
    fate: Fate = ""
    advances: int = 0  # points earned and not yet placed
    hidden: bool = False  # a foe whom only the GM knows of
    away: bool = False  # a hero whose player is not here tonight
    plural_name: bool | None = None  # "Goblins lose", but "Goblin loses". Until it is said, a mob is plural
    profile: Persona = Persona()
    veiled: bool = False  # only in the public's copy: a foe whose numbers have been taken out

    @property
    def plural(self) -> bool:
        return self.members > 1 if self.plural_name is None else self.plural_name

    @property
    def each(self) -> Scores:
        """What one member recovers to. A penalty never takes a score below 1."""
        rock, paper, scissors = (
            max(score - off, min(score, 1)) for score, off in zip(self.scores, self.penalty, strict=True)
        )
        return rock, paper, scissors

    @property
    def full(self) -> Scores:
        rock, paper, scissors = (score * self.members for score in self.each)
        return rock, paper, scissors


def role(is_hero: bool, members: int) -> str:
    return "hero" if is_hero else f"mob of {members}" if members > 1 else "foe"


def new_hero(name: str, scores: Scores) -> Character:
    if scores not in BUILDS:
        builds = ", ".join(map(written, BUILDS))
        raise Refusal(f"A new hero has exactly 5 points, 1 to 3 in each attribute. Choose from: {builds}.")
    return Character(checked_name(name), True, scores)


def new_foe(name: str, scores: Scores, members: int = 1, plural: bool | None = None) -> Character:
    """A mob is often given one member's name, as in "Goblin x5", and then starts as singular."""
    if plural is None and members > 1:
        plural = bool(_NAME_OF_MANY.search(name))
    return Character(checked_name(name), False, checked_scores(scores), members, plural_name=plural)


def checked_scores(scores: Scores) -> Scores:
    if not any(scores):
        raise Refusal("0/0/0 is already defeated. Make at least one score 1 or more.")
    if max(scores) > MAX_SCORE:
        raise Refusal(f"A score can be {MAX_SCORE} at most. Lower it.")
    return scores


def may_penalise(hero: Character) -> list[Gesture]:
    return [gesture for gesture in Gesture if hero.each[gesture.position] > 1]


def may_raise(scores: Scores, cap: str) -> list[Gesture]:
    """A hero whom the GM has edited past the cap may still raise whatever does not widen the gap."""

    def spread(three: Scores) -> int:
        return max(three) - sorted(three)[cap == "second_highest"]

    allowed = max(_MOST_SPREAD, spread(scores))
    return [
        gesture
        for gesture in Gesture
        if scores[gesture.position] < MAX_SCORE and spread(plus(scores, gesture, 1)) <= allowed
    ]
