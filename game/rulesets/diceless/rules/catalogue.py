"""Characteristics, gear and pre-made characters: the game's own, in data/, and those a group adds."""

import re
from collections.abc import Iterable, Mapping
from functools import cache
from importlib.resources import files
from typing import Annotated, Literal, get_args

from msgspec import Meta, Struct, field

from game.core.errors import Refusal
from game.core.words import MAX_NAME_CHARS, checked_name, find
from game.kit.datafile import convert, load_toml
from game.rulesets.diceless.rules.sheet import ENCUMBERED, MAX_NUMBER, Handicap

MAX_ENTRIES = 500  # of each sort that a group adds, and of characters
MAX_LISTED = 100  # things on one sheet
MAX_HEAVINESS = 9
COUNTED = re.compile(r"(.+) [x×] ?(\d{1,9})", re.IGNORECASE)

TraitKind = Literal["physical", "mental", "emotional", "spiritual", "background", "ability"]
TRAIT_KINDS: tuple[TraitKind, ...] = get_args(TraitKind)
Sign = Literal["beneficial", "mixed", "detrimental"]
GearKind = Literal["item", "weapon", "unarmed", "missile", "armour", "shield"]
Rate = Literal["normal", "fast", "slow"]
Name = Annotated[str, Meta(max_length=MAX_NAME_CHARS)]
Names = Annotated[tuple[Name, ...], Meta(max_length=MAX_LISTED)]
Entries = Annotated[tuple[str, ...], Meta(max_length=MAX_LISTED)]  # names, each with an optional "x2"


class Trait(Struct, frozen=True, omit_defaults=True):
    """Any Characteristic. Backgrounds and Abilities are called skills here, and have no sign."""

    name: Name
    kind: TraitKind
    sign: Sign = "mixed"
    effect: Annotated[str, Meta(max_length=300)] = ""
    excludes: Names = ()
    opposites: Names = ()  # excluded unless the house rule implied_exclusions is off
    odd_with: Names = ()  # allowed together, with a warning
    helping: Names = ()
    hindering: Names = ()
    weapons: Names = ()  # the missile weapons that a skill helps with
    aliases: Names = ()
    optional: bool = False

    def __post_init__(self) -> None:
        if handicap := find(checked_name(self.name), (*Handicap, ENCUMBERED)):
            raise Refusal(f"{handicap} is a Handicap, which is never bought. Choose another name.")

    @property
    def skill(self) -> bool:
        return self.kind in ("background", "ability")


class Gear(Struct, frozen=True, omit_defaults=True):
    name: Name
    kind: GearKind = "item"
    heaviness: Annotated[int, Meta(ge=0, le=MAX_HEAVINESS)] = 0
    accuracy: Annotated[int, Meta(ge=-MAX_HEAVINESS, le=MAX_HEAVINESS)] = 0
    rate: Rate = "normal"
    two_handed: bool = False
    throwable: bool = False
    spreads: bool = False  # one heavier at close range and one lighter at long range
    aliases: Names = ()

    def __post_init__(self) -> None:
        checked_name(self.name)


class Premade(Struct, frozen=True, omit_defaults=True):
    name: Name
    traits: Entries = ()
    gear: Entries = ()

    def __post_init__(self) -> None:
        checked_name(self.name)


class CatalogueFile(Struct, frozen=True, omit_defaults=True):
    """A catalogue as a file holds it."""

    version: int = 1
    trait: Annotated[tuple[Trait, ...], Meta(max_length=MAX_ENTRIES)] = ()
    gear: Annotated[tuple[Gear, ...], Meta(max_length=MAX_ENTRIES)] = ()
    premade: Annotated[tuple[Premade, ...], Meta(max_length=MAX_ENTRIES)] = ()


class Catalogue(Struct, frozen=True, omit_defaults=True):
    traits: dict[str, Trait] = field(default_factory=dict)
    gear: dict[str, Gear] = field(default_factory=dict)
    premades: dict[str, Premade] = field(default_factory=dict)

    def __or__(self, other: "Catalogue") -> "Catalogue":
        return Catalogue(self.traits | other.traits, self.gear | other.gear, self.premades | other.premades)

    def item(self, name: str) -> Gear:
        return self.gear.get(name) or Gear(name)

    def gear_count(self, typed: str, count: int) -> tuple[str, int]:
        """Reads "3 daggers" as three, and leaves "10 foot pole" whole."""
        number, _, rest = typed.partition(" ")
        if re.fullmatch("[1-9][0-9]{0,2}", number) and self.gear_name(rest, ()) in self.gear:
            return rest, count * int(number)
        return typed, count

    def gear_spellings(self, names: Iterable[str]) -> dict[str, str]:
        """With aliases and plurals. The plural of a longer name would make its first word ambiguous."""
        known = spellings(self.gear, names)
        return {f"{typed}s": name for typed, name in known.items() if " " not in typed} | known

    def gear_listed(self, typed: str) -> list[str]:
        """Reads "a sword and shield" as two known things, and leaves "bread and cheese" whole."""

        def known(text: str) -> bool:
            return self.gear_name(self.gear_count(text, 1)[0], ()) in self.gear

        parts = [re.sub("(?i)^(an?|the) ", "", part) for part in re.split("(?i) and ", typed)]
        return parts if not known(typed) and any(map(known, parts)) else [typed]

    def gear_name(self, typed: str, carried: Iterable[str]) -> str:
        """The known spelling, also for a plural. Anything else is a small item, named as typed."""
        names = spellings(self.gear, (*carried, *self.gear))
        known = find(typed, names) or find(re.sub("[sS]$", "", typed), names)
        return names[known] if known else typed


def spellings(entries: Mapping[str, Trait] | Mapping[str, Gear], names: Iterable[str]) -> dict[str, str]:
    """Each of these names, and its aliases, leading to the name."""
    own = {name: name for name in names}
    return {alias: name for name in own if name in entries for alias in entries[name].aliases} | own


def described(thing: Gear) -> str:
    notes = {
        "small item" if thing.kind == "item" and not thing.heaviness else thing.kind: True,
        f"Heaviness {thing.heaviness}": thing.heaviness > 0,
        f"Accuracy {thing.accuracy:+}": thing.accuracy != 0,
        thing.rate: thing.rate != "normal",
        "two hands": thing.two_handed,
        "can be thrown": thing.throwable,
        "spreads": thing.spreads,
    }
    return ", ".join(note for note, holds in notes.items() if holds)


def within_limit(things: Mapping[str, int]) -> dict[str, int]:
    if len(things) > MAX_LISTED or max(things.values(), default=0) > MAX_NUMBER:
        raise Refusal(f"A sheet holds at most {MAX_LISTED} things, and {MAX_NUMBER} of each. Remove some.")
    return dict(things)


def split_count(entry: str) -> tuple[str, int]:
    """The name and count in "dagger x3"."""
    if not (match := COUNTED.fullmatch(entry)):
        return checked_name(entry), 1
    if not 1 <= int(match[2]) <= MAX_NUMBER:
        raise Refusal(f"The count of {match[1]} must be from 1 to {MAX_NUMBER}.")
    return checked_name(match[1]), int(match[2])


@cache
def built_in() -> Catalogue:
    def read(name: str) -> CatalogueFile:
        text = files("game.rulesets.diceless").joinpath("data", name).read_text(encoding="utf-8")
        return convert(load_toml(text, name), CatalogueFile, name)

    return Catalogue(
        {trait.name: trait for trait in read("traits.toml").trait},
        {gear.name: gear for gear in read("gear.toml").gear},
        {premade.name: premade for premade in read("premades.toml").premade},
    )
