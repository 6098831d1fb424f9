"""What is said of the sums before a throw."""

from game.core.events import Audience, Event, Kind, Who
from game.core.view import Term


class SumsTold(Event, frozen=True):
    kind, audience = Kind.ASIDE, Audience.SHEET
    phrase = "{first}: {terms:sum}. {second:?{second}: {against:sum}.}{second:!To beat: {to_beat}.}"
    first: Who
    second: Who
    terms: tuple[Term, ...]
    against: tuple[Term, ...]
    to_beat: int


class Ticked(Event, frozen=True):
    kind, audience = Kind.ASIDE, Audience.SHEET
    phrase = "{name}: {terms:sum}."
    name: Who
    terms: tuple[Term, ...]


class TickedInWords(Event, frozen=True):
    kind, audience = Kind.ASIDE, Audience.SHEET
    phrase = "{name}: {counts}."
    name: Who
    counts: str


class TickStruck(Event, frozen=True):
    kind, audience = Kind.ASIDE, Audience.SHEET
    phrase = "The GM strikes {items:and} from {name}'s sum."
    name: Who
    items: tuple[str, ...]


class BidMade(Event, frozen=True):
    kind, audience = Kind.ASIDE, Audience.TABLE
    phrase = "The GM has bid."


class BidsWithdrawn(Event, frozen=True):
    kind, audience = Kind.ASIDE, Audience.TABLE
    phrase = "Any bid is withdrawn."


class DifficultySet(Event, frozen=True):
    kind, audience = Kind.ASIDE, Audience.TABLE
    phrase = "The Difficulty is {level}."
    level: int


class VeilSet(Event, frozen=True):
    kind, audience = Kind.ASIDE, Audience.TABLE
    phrase = "Difficulties are {on:?kept secret until the reveal}{on:!shown}."
    on: bool


class NumbersSet(Event, frozen=True):
    kind, audience = Kind.ASIDE, Audience.TABLE
    phrase = "The table sees {on:?the sums}{on:!no numbers}."
    on: bool


class Overruled(Event, frozen=True):
    kind, audience = Kind.EDIT, Audience.TABLE
    phrase = "The GM overrules: {breaches:* }"
    breaches: tuple[str, ...]
