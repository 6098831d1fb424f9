"""What can be wanted in RPS-RPG, besides what `game.kit.cast` has for every role-playing game."""

from typing import Literal

from game.core.gestures import Gesture
from game.core.intents import Intent, Own
from game.rulesets.rps.rules.characters import Fate
from game.rulesets.rps.rules.conflict import Names
from game.rulesets.rps.rules.genres import Genre
from game.rulesets.rps.rules.settings import PartyMode

Stalled = Literal["continue", "charge", "end"]


class ListSamples(Intent, frozen=True): ...


class ListGenres(Intent, frozen=True): ...


class ChooseGenre(Intent, frozen=True):
    genre: str | Genre  # one that is known, or one just invented


class BeginConflict(Intent, frozen=True):
    first: Names
    second: Names
    mode: PartyMode | None = None  # by the house rule


class Rematch(Intent, frozen=True): ...


class Resume(Intent, frozen=True):
    """Go back to the conflict that this character is in."""

    name: str


class Showdown(Intent, frozen=True): ...


class Concede(Intent, frozen=True):
    name: str


class TakeTurn(Intent, frozen=True):
    name: str


class BreakStall(Intent, frozen=True):
    choice: Stalled


class Forfeit(Intent, frozen=True):
    gesture: Gesture


class Recover(Intent, frozen=True): ...


class SetFate(Intent, frozen=True):
    name: str
    fate: Fate = ""
    penalty: Gesture | None = None  # in place of a fate


class EndNight(Intent, frozen=True):
    won: bool


class Advance(Own, frozen=True):
    gesture: Gesture
