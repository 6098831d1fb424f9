"""What every role-playing game says of its cast, and the sentence that agrees with its subject."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

from game.core.events import Audience, Event, Kind, Who
from game.core.prose import listed, possessive


class Subject(Protocol):
    @property
    def name(self) -> str: ...

    @property
    def plural(self) -> bool: ...


class Several(NamedTuple):
    """Any number of characters as one subject."""

    name: str
    plural: bool


def jointly(everyone: Sequence[Subject]) -> Several:
    return Several(listed([each.name for each in everyone]), len(everyone) > 1 or everyone[0].plural)


class Phrase(NamedTuple):
    """A sentence that is no event, for one and for many. Its subject fills {name} and {whose}."""

    one: str
    many: str = ""

    def of(self, who: Subject, **slots: object) -> str:
        text = self.many if who.plural and self.many else self.one
        return text.format(name=who.name, whose=possessive(who.name, who.plural), **slots)


IS_DEAD = Phrase(
    "{name} is dead, and the dead gain nothing. The GM can bring them back with revive.",
    "{name} are dead, and the dead gain nothing. The GM can bring them back with revive.",
)
IS_AWAY = Phrase("{name} is away tonight. Bring them back first: set {typed} away off")
NOT_FALLEN = Phrase(
    "{name} is not out of the story, so there is nobody to bring back.",
    "{name} are not out of the story, so there is nobody to bring back.",
)


class CharacterRenamed(Event, frozen=True):
    kind, audience = Kind.EDIT, Audience.TABLE
    phrase = "{old} is now called {name}."
    phrase_of_many = "{old} are now called {name}."
    name: Who
    old: str


class GaveWay(Event, frozen=True):
    kind = Kind.EDIT
    phrase = "The hidden {old} is now called {name}, since someone else has taken that name."
    name: Who
    old: str


class FoeShown(Event, frozen=True):
    audience = Audience.TABLE
    phrase = "{name} appears."
    phrase_of_many = "{name} appear."
    name: Who


class FoeHidden(Event, frozen=True):
    kind = Kind.ASIDE
    phrase = "{name} is hidden."
    phrase_of_many = "{name} are hidden."
    name: Who


class HiddenFoesLoaded(Event, frozen=True):
    phrase = "Loaded, and hidden: {names:*, }."
    names: tuple[Who, ...]


class CharacterRevived(Event, frozen=True):
    kind, audience = Kind.EDIT, Audience.TABLE
    phrase = "The GM brings back {name}."
    name: Who


class HouseRuleSet(Event, frozen=True):
    kind, audience = Kind.EDIT, Audience.TABLE
    phrase = "House rule: {rule} is now {shown}."
    rule: str
    shown: str


class ProfileWritten(Event, frozen=True):
    kind, audience = Kind.ASIDE, Audience.SHEET
    phrase = "{name}'s {field}: {text}{text:!none}."
    name: Who
    field: str
    text: str


class PrivateNotesWritten(Event, frozen=True):
    kind, audience = Kind.ASIDE, Audience.OWNERS
    phrase = "{name}'s private notes are saved."
    name: Who
