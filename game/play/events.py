"""What can happen in any game, and how it is said."""

from game.core.events import Audience, Event, Kind, Who
from game.core.view import Colour, Input, Result
from game.play.computer import Style


class GameChosen(Event, frozen=True):
    audience = Audience.TABLE
    phrase = "The game is {title}."
    game: str
    title: str


class Revealed(Event, frozen=True):
    kind, audience = Kind.REVEAL, Audience.TABLE
    phrase = "{result:result}"
    result: Result
    names: tuple[Who, Who]


class Locked(Event, frozen=True):
    kind, audience = Kind.ASIDE, Audience.TABLE
    phrase, phrase_of_many = "{name} is locked.", "{name} are locked."
    name: Who


class Unlocked(Event, frozen=True):
    kind, audience = Kind.ASIDE, Audience.TABLE
    phrase, phrase_of_many = "{name} is choosing again.", "{name} are choosing again."
    name: Who


class LockDropped(Event, frozen=True):
    kind, audience = Kind.ASIDE, Audience.TABLE
    phrase = "The lock for {name} is dropped."
    name: Who


class PortraitSet(Event, frozen=True):
    kind, audience = Kind.ASIDE, Audience.TABLE
    phrase, phrase_of_many = "{name} has a new portrait.", "{name} have a new portrait."
    name: Who


class PortraitTaken(Event, frozen=True):
    kind, audience = Kind.ASIDE, Audience.TABLE
    phrase, phrase_of_many = "{name} has a drawn face again.", "{name} have a drawn face again."
    name: Who


class Seated(Event, frozen=True):
    audience = Audience.TABLE
    phrase = "{person} plays {characters:and}{characters:!nobody yet}, in {colour}."
    person: str
    characters: tuple[Who, ...]
    colour: Colour


class PhoneLeftIdle(Event, frozen=True):
    kind, audience = Kind.ASIDE, Audience.TABLE
    phrase = (
        "{old}'s phone now has no hero. "
        "If {old} and {new} are one person, undo and type: player {old:quoted} renamed {new:quoted}"
    )
    old: str
    new: str


class Unseated(Event, frozen=True):
    audience = Audience.TABLE
    phrase = "{person} leaves the table."
    person: str


class PersonRenamed(Event, frozen=True):
    audience = Audience.TABLE
    phrase = "The player {old} is now called {person}."
    old: str
    person: str


class InputChosen(Event, frozen=True):
    kind, audience = Kind.ASIDE, Audience.TABLE
    phrase, phrase_of_many = "{name} throws by {method}.", "{name} throw by {method}."
    name: Who
    method: Input


class ComputerChosen(Event, frozen=True):
    kind, audience = Kind.ASIDE, Audience.TABLE
    phrase = "The computer throws for {name} ({style})."
    name: Who
    style: Style
