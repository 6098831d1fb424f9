"""The record of a contest: what was at stake, what was thrown, and how it ended."""

from enum import StrEnum

from msgspec import Struct

from game.core.view import Tone


class Close(StrEnum):
    DECIDED = "decided"  # won, lost or drawn
    BROKEN_OFF = "broken_off"  # stopped with no result
    CALLED_OFF = "called_off"  # stopped before any throw


class Entrant(Struct, frozen=True, omit_defaults=True):
    name: str  # as they were called then
    id: str = ""  # none for a side that is no character, such as a Difficulty
    hero: bool = False
    plural: bool = False


class Exchange(Struct, frozen=True):
    """What came of one pair's throw."""

    names: tuple[str, str]
    winner: int | None
    outcome: str
    tone: Tone


class Conclusion(Struct, frozen=True):
    how: Close
    text: str  # whole sentences
    tone: Tone = Tone.EVEN  # for the heroes
    winners: tuple[str, ...] = ()


class Contest(Struct, frozen=True, omit_defaults=True):
    game: str
    key: str
    opening: str  # a whole sentence
    sides: tuple[tuple[Entrant, ...], tuple[Entrant, ...]]  # with all who joined later
    stakes: str = ""
    throws: int = 0  # that were not void
    exchanges: tuple[Exchange, ...] = ()  # the latest of each who stands first in a pair
    conclusion: Conclusion | None = None

    @property
    def entrants(self) -> tuple[Entrant, ...]:
        return (*self.sides[0], *self.sides[1])
