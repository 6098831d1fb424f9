"""What can be wanted in any game: steps of play, and questions about it."""

from game.core.gestures import Gesture
from game.core.intents import Intent, Own, Query
from game.core.view import Colour, Input
from game.play.computer import Style


class ChangeGame(Intent, frozen=True):
    game: str


class Throw(Intent, frozen=True):
    duels: int  # how many of the due throws, from the first
    shapes: dict[str, Gesture]  # whoever is left out is locked, or has one gesture left


class Lock(Own, frozen=True):
    is_preparation = True
    gesture: Gesture


class Unlock(Own, frozen=True):
    is_preparation = True


class SetInput(Intent, frozen=True):
    name: str
    method: Input
    style: Style = Style.RANDOM  # the computer's


class SeatPerson(Intent, frozen=True):
    """Name a person, or change what is given of them."""

    name: str
    characters: tuple[str, ...] | None = None
    colour: Colour | None = None


class Unseat(Intent, frozen=True):
    name: str


class LeaveTable(Intent, frozen=True):
    """A player's own wish, from their phone."""


class RenamePerson(Intent, frozen=True):
    name: str
    new: str


class ListPeople(Query, frozen=True): ...


class SetPortrait(Own, frozen=True):
    picture: bytes  # as `kit.pictures` makes them; empty for none


class Narrate(Intent, frozen=True):
    text: str


class Jot(Intent, frozen=True):
    """A note for the GM's part of the journal."""

    text: str


class Stats(Query, frozen=True):
    name: str = ""


class ReadOut(Query, frozen=True): ...
