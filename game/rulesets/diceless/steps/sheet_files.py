"""Sheets, and a group's own traits, gear and pre-mades, read from TOML."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import islice, starmap
from typing import Annotated, TypeVar

from msgspec import Meta, Struct
from msgspec.structs import replace

from game.core.errors import Refusal
from game.core.events import Event
from game.core.words import checked_name, find, fold, unknown
from game.kit import cast, profiles
from game.kit.datafile import check_version, convert, load_toml
from game.kit.phrases import HiddenFoesLoaded
from game.kit.ruleset import Change
from game.rulesets.diceless.phrases.characters import SheetsLoaded
from game.rulesets.diceless.rules import creation
from game.rulesets.diceless.rules.catalogue import (
    MAX_ENTRIES,
    Catalogue,
    CatalogueFile,
    Entries,
    Gear,
    Name,
    Premade,
    Trait,
    spellings,
    split_count,
    within_limit,
)
from game.rulesets.diceless.rules.sheet import MAX_NUMBER, Handicap, Health, Sheet
from game.rulesets.diceless.state import DicelessState

FORMAT_VERSION = 1
LINKS = ("excludes", "opposites", "odd_with", "helping", "hindering")
_MOST_NAMES_SAID = 8
Count = Annotated[int, Meta(ge=0, le=MAX_NUMBER)]
E = TypeVar("E", Trait, Gear, Premade)


class SheetEntry(Struct, frozen=True, omit_defaults=True):
    """A sheet as a file holds it."""

    name: Name
    npc: bool = False
    gender: Name = ""
    age: Name = ""
    luck: Count = 0
    total: Annotated[int, Meta(ge=-MAX_NUMBER, le=MAX_NUMBER)] | None = None
    traits: Entries = ()
    gear: Entries = ()
    wields: Name = ""
    handicaps: Entries = ()
    unfinished: bool = False
    dead: bool = False
    hidden: bool = False
    plural: bool = False
    concept: str = ""
    possessions: str = ""
    notes: str = ""


class SheetFile(CatalogueFile, frozen=True, omit_defaults=True):
    character: Annotated[tuple[SheetEntry, ...], Meta(max_length=MAX_ENTRIES)] = ()


def traits_of(entries: Sequence[str], book: Catalogue) -> dict[str, int]:
    names = spellings(book.traits, book.traits)
    return _tallied(entries, names, "Characteristic", "Add it to the file as a [[trait]].")


def gear_of(entries: Sequence[str], book: Catalogue) -> dict[str, int]:
    """A lone entry may be a whole list typed as one piece of text."""
    if len(entries) == 1 and not find(entries[0], book.gear):
        entries = [part.strip() for part in entries[0].split(",")]
    things: Counter[str] = Counter()
    for name, count in starmap(book.gear_count, _counts(entries)):
        things[book.gear_name(name, things)] += count
    return within_limit(things)


def learned(state: DicelessState, entered: CatalogueFile) -> DicelessState:
    """With these in the group's own catalogue. One that has a known name replaces it."""
    book = state.book
    new = Catalogue(
        _keyed(entered.trait, book.traits),
        _keyed(entered.gear, book.gear),
        _keyed(entered.premade, book.premades),
    )
    book |= new
    traits = {}
    for name, trait in new.traits.items():
        with _at(f'trait "{name}"'):
            traits[name] = replace(
                trait, **{link: tuple(traits_of(getattr(trait, link), book)) for link in LINKS}
            )
    for name, premade in new.premades.items():
        with _at(f'premade "{name}"'):
            traits_of(premade.traits, book)
            gear_of(premade.gear, book)
    own = state.own | replace(new, traits=traits)
    if max(len(own.traits), len(own.gear), len(own.premades)) > MAX_ENTRIES:
        raise Refusal(f"A campaign holds at most {MAX_ENTRIES} traits, items or pre-mades of its own.")
    # A small item that someone already carries may have just been given a meaning, under another spelling.
    sheets = (replace(each, gear=_respelt(each.gear, new)) for each in state.sheets.values())
    return replace(state.with_sheets(*sheets), own=own)


def loaded(state: DicelessState, text: str, file_name: str) -> Change[DicelessState]:
    """Loading a sheet is the GM's own act, so a broken rule is pointed out and not refused."""
    data = load_toml(text, file_name)
    check_version(data, FORMAT_VERSION, file_name)
    file = convert(data, SheetFile, file_name)
    if not (file.character or file.trait or file.gear or file.premade):
        raise Refusal(f"{file_name} has nothing to load. Start each sheet with a line: [[character]]")
    room = state.making_way_for(each.name for each in file.character if not (each.hidden and each.npc))
    sheets = []
    with _at(file_name):
        after = learned(room.state, file)
        book = after.book
        for written in file.character:
            with _at(f'character "{written.name}"'):
                sheets.append(_sheet(written, after.unused_name(written.name), book))
            after = after.with_sheets(sheets[-1])
    secret = {name for each in sheets if each.hidden for name in (*each.traits, *each.gear)}
    secret -= {name for each in sheets if not each.hidden for name in (*each.traits, *each.gear)}
    known = {*state.book.traits, *state.book.gear}
    new = [name for name in (*after.own.traits, *after.own.gear) if name not in known]
    after = replace(after, unseen=(*after.unseen, *(name for name in new if name in secret)))
    return cast.after(room, Change(after, _told(after, file, sheets)))


def _told(state: DicelessState, file: SheetFile, sheets: Sequence[Sheet]) -> list[Event]:
    """The table hears nothing of the hidden NPCs, nor of what came with them."""
    shown, book = tuple(each.name for each in sheets if not each.hidden), state.book
    entries: tuple[Trait | Gear | Premade, ...] = (*file.trait, *file.gear, *file.premade)
    names = (*shown, *(each.name for each in entries if not find(each.name, state.unseen)))
    notes = tuple(
        f"Check {sheet.name}: {breach.text}"
        for sheet in sheets
        if not sheet.npc
        for breach in islice(creation.sheet_breaches(sheet.traits, book, state.settings), 1)
    )
    events: list[Event] = []
    if names:
        events.append(SheetsLoaded(shown, names[:_MOST_NAMES_SAID], len(names[_MOST_NAMES_SAID:]), notes))
    if hidden := tuple(each.name for each in sheets if each.hidden):
        events.append(HiddenFoesLoaded(hidden))
    return events


def _sheet(written: SheetEntry, name: str, book: Catalogue) -> Sheet:
    levels = _tallied(written.handicaps, {each.value: each.value for each in Handicap}, "Handicap", "")
    for handicap, level in levels.items():
        if level > Handicap(handicap).most:
            raise Refusal(f"{handicap} stops at {Handicap(handicap).most}. Lower it.")
    gear = gear_of(written.gear, book)
    return Sheet(
        name,
        npc=written.npc,
        gender=written.gender,
        age=written.age,
        traits=traits_of(written.traits, book),
        gear=gear,
        wields=written.wields and book.gear_name(written.wields, gear),
        total=written.total,
        luck=written.luck,
        draft=written.unfinished,
        hidden=written.hidden and written.npc,
        plural=written.plural and written.npc,
        profile=profiles.from_file(written.concept, written.possessions, written.notes),
        health=Health({Handicap(each): level for each, level in levels.items()}, dead=written.dead),
    )


def _counts(entries: Iterable[str]) -> Iterator[tuple[str, int]]:
    return (split_count(entry) for entry in entries if entry)


def _tallied(entries: Sequence[str], names: Mapping[str, str], what: str, cure: str) -> dict[str, int]:
    """An entry that is no name may be a whole list typed as one piece of text: "Tall, Angry"."""
    tally: Counter[str] = Counter()
    known = {fold(spelling): name for spelling, name in names.items()} if entries else {}
    for entry in filter(None, entries):
        parts = [entry] if fold(split_count(entry)[0]) in known else map(str.strip, entry.split(","))
        for typed, count in _counts(parts):
            if fold(typed) not in known:
                raise unknown(typed, names, what, cure)
            tally[known[fold(typed)]] += count
    return within_limit(tally)


def _keyed(entries: Iterable[E], known: Iterable[str]) -> dict[str, E]:
    spelt = {fold(name): name for name in known}
    keyed: dict[str, E] = {}
    for entry in entries:
        name = spelt.setdefault(fold(entry.name), checked_name(entry.name))
        if name in keyed:
            raise Refusal(f'"{name}" is given twice. Remove one.')
        keyed[name] = replace(entry, name=name)
    return keyed


def _respelt(gear: Mapping[str, int], new: Catalogue) -> dict[str, int]:
    return {find(name, new.gear) or name: count for name, count in gear.items()}


@contextmanager
def _at(place: str) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise Refusal(f"{place}: {refusal}") from refusal
