"""What happens to the cast, and between conflicts."""

from game.core.events import Audience, Event, Kind, Who


class CharacterMade(Event, frozen=True):
    audience = Audience.SHEET
    phrase = "{name} is a {role}: {scores:*, }."
    phrase_of_many = "{name} are a {role}: {scores:*, }."
    name: Who
    role: str
    scores: dict[str, int]


class LeftTheStory(Event, frozen=True):
    audience = Audience.TABLE
    phrase = "{name} leaves the story."
    phrase_of_many = "{name} leave the story."
    name: Who


class GenreChosen(Event, frozen=True):
    audience = Audience.TABLE
    phrase = "The genre is {genre}: {cycle}."
    genre: str
    cycle: str


class CastLoaded(Event, frozen=True):
    audience = Audience.SHEET
    phrase = (
        "Loaded.{genres:? Genres: {genres:*, }.}{added:? Characters: {added:*, }.}"
        "{kept:? Already here, and unchanged: {kept:*, }.}"
    )
    genres: dict[str, str]
    added: dict[Who, str]
    kept: tuple[Who, ...]


class ScoresEdited(Event, frozen=True):
    kind, audience = Kind.EDIT, Audience.SHEET
    phrase = "The GM changes {whose} from {old} to {new}."
    name: Who
    whose: str
    old: str | int
    new: str | int


class CountEdited(Event, frozen=True):
    """A number that is on the table, such as what a fighter has left."""

    kind, audience = Kind.EDIT, Audience.TABLE
    phrase = "The GM changes {whose} from {old} to {new}."
    names: tuple[Who, ...]
    whose: str
    old: str | int
    new: str | int


class CountsLater(Event, frozen=True):
    kind, audience = Kind.ASIDE, Audience.SHEET
    phrase = "It counts from the next conflict."
    name: Who


class PluralSet(Event, frozen=True):
    kind, audience = Kind.EDIT, Audience.TABLE
    phrase = "The name {name} is now {plural:?plural}{plural:!singular}."
    name: Who
    plural: bool


class AwaySet(Event, frozen=True):
    audience = Audience.TABLE
    phrase = "{name} is {away:?away}{away:!back}."
    name: Who
    away: bool


class Penalised(Event, frozen=True):
    audience = Audience.TABLE
    phrase = "{name} has 1 less {attribute} until the night ends."
    phrase_of_many = "{name} have 1 less {attribute} until the night ends."
    name: Who
    attribute: str


class FateSet(Event, frozen=True):
    audience = Audience.TABLE
    phrase = "{name} is {fate}{fate:!none the worse}."
    phrase_of_many = "{name} are {fate}{fate:!none the worse}."
    name: Who
    fate: str


class Advanced(Event, frozen=True):
    audience = Audience.TABLE
    phrase = "{name} raises {attribute} to {score}."
    name: Who
    attribute: str
    score: int


class EveryoneRecovered(Event, frozen=True):
    kind, audience = Kind.ASIDE, Audience.TABLE
    phrase = "Everyone has recovered."


class NightEnded(Event, frozen=True):
    kind, audience = Kind.NIGHT, Audience.TABLE
    phrase = (
        "Night {night} ends in {won:?success}{won:!failure}."
        "{earners:? Each living hero who is here earns a point.}"
    )
    night: int
    won: bool
    earners: tuple[Who, ...]
