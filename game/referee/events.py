"""What the referee says of the campaign and its history."""

from game.core.events import Audience, Event, Kind, Who
from game.core.gestures import Gesture


class Corrected(Event, frozen=True):
    kind, audience = Kind.EDIT, Audience.TABLE
    phrase = "The GM corrects {name}'s throw from {was} to {gesture}."
    name: Who
    was: Gesture
    gesture: Gesture


class LocksDropped(Event, frozen=True):
    kind, audience = Kind.ASIDE, Audience.TABLE
    phrase = "The scores have changed, so {names:and} must lock again."
    names: tuple[Who, ...]


class Undone(Event, frozen=True):
    kind, audience = Kind.MOVE, Audience.TABLE
    phrase = "Undone: {label}"
    label: str


class Redone(Event, frozen=True):
    kind, audience = Kind.MOVE, Audience.TABLE
    phrase = "Redone: {label}"
    label: str


class Recovered(Event, frozen=True):
    kind, audience = Kind.MOVE, Audience.TABLE
    phrase = "Brought back: {label}"
    label: str


class Opened(Event, frozen=True):
    kind, audience = Kind.MOVE, Audience.TABLE
    phrase = 'The campaign is "{campaign}".'
    campaign: str


class Refused(Event, frozen=True):
    kind, audience = Kind.FAULT, Audience.TABLE
    phrase = "{why}"
    why: str


class Mishap(Event, frozen=True):
    kind, audience = Kind.FAULT, Audience.TABLE
    phrase = "{notices:* }"
    notices: tuple[str, ...]
