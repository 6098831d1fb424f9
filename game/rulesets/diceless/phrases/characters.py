"""What happens to a sheet."""

from game.core.events import Audience, Event, Kind, Who


class PremadeJoined(Event, frozen=True):
    audience = Audience.TABLE
    phrase = "{name} joins: {traits:*, }."
    name: Who
    traits: tuple[str, ...]


class HeroDrafted(Event, frozen=True):
    audience = Audience.TABLE
    phrase = "{name} has {luck} Luck to buy Characteristics with."
    name: Who
    luck: int


class HeroFinished(Event, frozen=True):
    audience = Audience.TABLE
    phrase = "{name} is ready, with {luck} Luck to spare.{warnings:? {warnings:* }}"
    name: Who
    luck: int
    warnings: tuple[str, ...]


class NpcsMade(Event, frozen=True):
    audience = Audience.SHEET
    phrase = "{names:and} is an NPC{about:?: {about:*, }}."
    phrase_of_many = "{names:and} are {several:?NPCs}{several:!an NPC}{about:?: {about:*, }}."
    names: tuple[Who, ...]
    about: tuple[str, ...]
    several: bool


class TraitsPicked(Event, frozen=True):
    kind, audience = Kind.ASIDE, Audience.SHEET
    phrase = "{name} takes {traits:and}. {budget}{warnings:? {warnings:* }}"
    name: Who
    traits: tuple[str, ...]
    budget: str
    warnings: tuple[str, ...]


class TraitPutBack(Event, frozen=True):
    kind, audience = Kind.ASIDE, Audience.SHEET
    phrase = "{name} drops {trait}. {budget}"
    name: Who
    trait: str
    budget: str


class TraitsBought(Event, frozen=True):
    audience = Audience.SHEET
    phrase = (
        "{name} takes {traits:and}. {refund:?Refund}{refund:!Cost}: {price} Luck, leaving {luck}."
        "{warnings:? {warnings:* }}"
    )
    name: Who
    traits: tuple[str, ...]
    price: int
    refund: bool
    luck: int
    warnings: tuple[str, ...]


class NpcTookTraits(Event, frozen=True):
    audience = Audience.SHEET
    phrase = "{name} takes {traits:and}."
    phrase_of_many = "{name} take {traits:and}."
    name: Who
    traits: tuple[str, ...]


class TraitImposed(Event, frozen=True):
    kind, audience = Kind.EDIT, Audience.SHEET
    phrase = "The GM gives {name} {trait}."
    name: Who
    trait: str


class TraitLifted(Event, frozen=True):
    kind, audience = Kind.EDIT, Audience.SHEET
    phrase = "The GM removes {trait} from {name}."
    name: Who
    trait: str


class DetailGiven(Event, frozen=True):
    kind, audience = Kind.ASIDE, Audience.SHEET
    phrase = "{name}'s {field}: {text}{text:!not given}."
    name: Who
    field: str
    text: str


class SheetEdited(Event, frozen=True):
    kind, audience = Kind.EDIT, Audience.SHEET
    phrase = "The GM sets {name}'s {field} to {shown}."
    name: Who
    field: str
    shown: str


class SheetRemoved(Event, frozen=True):
    kind, audience = Kind.EDIT, Audience.TABLE
    phrase = "{name} is removed."
    phrase_of_many = "{name} are removed."
    name: Who


class GearGiven(Event, frozen=True):
    audience = Audience.SHEET
    phrase = "{name} gets {things:*; }. {load}"
    phrase_of_many = "{name} get {things:*; }. {load}"
    name: Who
    things: tuple[str, ...]
    load: str


class GearDropped(Event, frozen=True):
    audience = Audience.SHEET
    phrase = "{name} drops the {thing}. {load}"
    phrase_of_many = "{name} drop the {thing}. {load}"
    name: Who
    thing: str
    load: str


class WeaponChosen(Event, frozen=True):
    audience = Audience.SHEET
    phrase = "{name} fights with a {weapon}.{shield_idle:? It takes both hands: no shield.}"
    phrase_of_many = "{name} fight with a {weapon}.{shield_idle:? It takes both hands: no shield.}"
    name: Who
    weapon: str
    shield_idle: bool


class GearInvented(Event, frozen=True):
    audience = Audience.TABLE
    phrase = "{thing}: {described}."
    thing: str
    described: str


class TraitInvented(Event, frozen=True):
    audience = Audience.TABLE
    phrase = "{trait} {known:?is changed in}{known:!joins} the catalogue."
    trait: str
    known: bool


class SheetsLoaded(Event, frozen=True):
    audience = Audience.SHEET
    phrase = "Loaded {entries:*, }{more:? and {more} more}.{notes:?\n{notes:*\n}}"
    names: tuple[Who, ...]
    entries: tuple[str, ...]
    more: int
    notes: tuple[str, ...]


class KeptUnseen(Event, frozen=True):
    kind = Kind.ASIDE
    phrase = "It stays out of the players' catalogue until someone on show has it."
