"""What happens in a conflict. A fighter may be several characters or part of one, so `names` gives those."""

from game.core.events import Audience, Closing, Event, Kind, Opening, Resuming, Who


class ConflictBegan(Opening, frozen=True):
    audience = Audience.TABLE
    phrase = (
        "{sides[0]:and} against {sides[1]:and}{duels:?, in separate duels}{together:?, all on one count}."
    )
    duels: bool
    together: bool


class LooksHopeless(Event, frozen=True):
    kind, audience = Kind.ASIDE, Audience.BACKSTAGE
    phrase = "This looks hopeless for {heroes}: {chance} to win."
    names: tuple[Who, ...]
    heroes: str
    chance: str


class ConflictSetAside(Event, frozen=True):
    audience = Audience.TABLE
    phrase = "The conflict of {first:and} against {second:and} is set aside."
    names: tuple[Who, ...]
    first: tuple[str, ...]
    second: tuple[str, ...]


class ConflictResumed(Resuming, frozen=True):
    audience = Audience.TABLE
    phrase = "Back to {first:and} against {second:and}."
    names: tuple[Who, ...]
    first: tuple[str, ...]
    second: tuple[str, ...]


class ConflictCutShort(Closing, frozen=True):
    audience = Audience.TABLE
    phrase = "The conflict of {first:and} against {second:and} ends unfinished."
    names: tuple[Who, ...]
    first: tuple[str, ...]
    second: tuple[str, ...]


class ConflictEnded(Closing, frozen=True):
    audience = Audience.TABLE
    phrase = "{verdict}"
    names: tuple[Who, ...]
    verdict: str


class Conceded(Event, frozen=True):
    audience = Audience.TABLE
    phrase = "{fighters:and} concedes."
    phrase_of_many = "{fighters:and} concede."
    fighters: tuple[Who, ...]
    names: tuple[Who, ...]


class JoinedConflict(Event, frozen=True):
    audience = Audience.TABLE
    phrase = "{name} joins the conflict, with {ally}."
    phrase_of_many = "{name} join the conflict, with {ally}."
    name: Who
    ally: Who


class LeftConflict(Event, frozen=True):
    audience = Audience.TABLE
    phrase = "{name} leaves the conflict."
    phrase_of_many = "{name} leave the conflict."
    name: Who


class TurnTaken(Event, frozen=True):
    kind, audience = Kind.ASIDE, Audience.TABLE
    phrase = "{name} throws next."
    phrase_of_many = "{name} throw next."
    name: Who


class BothCharged(Event, frozen=True):
    audience = Audience.TABLE
    phrase = "The GM charges both sides.{losses:? {losses:* }}"
    names: tuple[Who, ...]
    losses: tuple[str, ...]


class StallEnded(Event, frozen=True):
    audience = Audience.TABLE
    phrase = "{names:and} break off."
    names: tuple[Who, ...]


class WentOn(Event, frozen=True):
    kind, audience = Kind.ASIDE, Audience.TABLE
    phrase = "The conflict goes on."


class Forfeited(Event, frozen=True):
    audience = Audience.TABLE
    phrase = "{loss}"
    name: Who
    loss: str
