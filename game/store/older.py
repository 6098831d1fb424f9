"""Reads the steps of formats 1 and 2, which went by names and had no ids.

Such a step stays in the file as it was written, and is brought up to date each time that it is read. Its
ids are made from the names that everyone had at the last old step, so they agree from one step to the next.
"""

import re
import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import msgspec
from msgspec import Struct, field
from msgspec.structs import replace

from game.adventure.progress import Brought
from game.core.events import Audience, Entry, Kind
from game.core.view import GM, Person
from game.core.words import fold
from game.play import identities
from game.play.people import GM_ID, THE_GM, Member
from game.play.table import Table
from game.rulesets.games import ruleset_of
from game.store.packing import table_of
from game.store.schema import Statement

_RENAMED = re.compile(r"(.+) is now called (.+)\.")  # format 1 kept only the sentence
_ON_A_SHEET = (
    *("introduced", "edited", "npc", "ticked", "bought", "given", "dropped", "imposed", "lifted"),
    *("wields", "sums", "open_bid", "loaded", "hopeless"),
)


class _Event(Struct):
    kind: Kind
    text: str
    what: str = ""
    facts: dict[str, Any] = field(default_factory=dict)
    for_gm: str = ""  # the whole sentence, if `text` left a secret out


class _Game(Struct):
    game: str = "rps"


class _ByName(Struct):
    """The fields of an old table that now go by id."""

    players: dict[str, Person] = field(default_factory=dict)
    portraits: dict[str, dict[str, str]] = field(default_factory=dict)


class _OldStory(Struct):
    foes: dict[str, tuple[str, ...]] = field(default_factory=dict)  # whom each line of the scene brought


class Upgrade(Struct, frozen=True):
    """What an upgraded campaign remembers of its old steps."""

    renamings: tuple[tuple[int, str, str, str], ...] = ()  # the step, the game, the old name and the new

    def table(self, number: int, fields: dict[str, Any]) -> Table:
        old = msgspec.convert(fields, _ByName)
        table = table_of({key: each for key, each in fields.items() if key not in _ByName.__struct_fields__})
        states = {table.game: table.state} | table.states
        ids = {
            game: {name: self._character(number, game, name) for name in ruleset_of(game).is_hero(state)}
            for game, state in states.items()
        }
        members = {GM_ID: THE_GM}
        for name, person in old.players.items():
            theirs = tuple(cast[each] for cast in ids.values() for each in person.characters if each in cast)
            key = GM_ID if name == GM else f"person {name}"
            members[key] = Member(name, person.colour, person.input, theirs, named=True)
        portraits = {
            ids[game][name]: picture
            for game, pictures in old.portraits.items()
            for name, picture in pictures.items()
            if name in ids.get(game, ())
        }

        if table.story:
            foes = msgspec.convert(fields["story"], _OldStory).foes
            brought = _brought(foes, ids.get(table.story.adventure.game, {}))
            table = replace(table, story=replace(table.story, brought=brought))

        def person_id(name: str) -> str:
            key = f"person {self._last_name(number, table.game, name)}"
            return f"player of {key}" if key in members else key

        return identities.settled(
            replace(table, ids=ids, members=members, portraits=portraits), "", person_id
        )

    def entries(self, number: int, game: str, text: str) -> Iterator[Entry]:
        for event in _events(text):
            subjects = tuple({self._character(number, game, word): None for word in _words(event.facts)})
            entry = Entry(
                event.kind, event.text, event.what, event.facts, subjects, Audience.TABLE, unrecorded=True
            )
            if event.for_gm:
                yield replace(entry, text=event.for_gm, audience=Audience.GM)
            if event.text:
                audience = Audience.SHEET if event.what in _ON_A_SHEET else Audience.TABLE
                yield replace(entry, audience=audience, stands_in=bool(event.for_gm))

    def _character(self, number: int, game: str, name: str) -> str:
        return f"{game} {self._last_name(number, game, name)}"

    def _last_name(self, number: int, game: str, name: str) -> str:
        """Each later renaming swaps its two names, so that no two characters come to share one."""
        for step, renamed_in, old, new in self.renamings:
            if step > number and renamed_in == game:
                name = {old: new, new: old}.get(name, name)
        return name


def outlined(db: sqlite3.Connection) -> list[Statement]:
    """Fills the columns that format 3 adds. A damaged step is left to be found when it is read."""
    statements: list[Statement] = []
    renamings = []
    for number, text, state in db.execute("SELECT number, events, state FROM steps"):
        game, kinds = "", set(Kind)
        with suppress(zlib.error, msgspec.DecodeError, TypeError):
            game, events = msgspec.json.decode(zlib.decompress(state), type=_Game).game, _events(text)
            kinds = {each.kind for each in events}
            edits = (
                _RENAMED.fullmatch(each.for_gm or each.text) for each in events if each.kind is Kind.EDIT
            )
            renamings += [(number, game, found[1], found[2]) for found in edits if found]
        outline = (game, " ".join(sorted(kinds)), number)
        statements.append(("UPDATE steps SET game = ?, kinds = ? WHERE number = ?", outline))
    upgrade = msgspec.json.encode(Upgrade(tuple(renamings))).decode()
    return [*statements, ("UPDATE about SET upgrade = ?", (upgrade,))]


def _brought(foes: dict[str, tuple[str, ...]], ids: dict[str, str]) -> dict[str, Brought]:
    """Several from one line were numbered under its name."""
    return {
        fold(names[0].rpartition(" ")[0] if len(names) > 1 else names[0]): Brought(
            line, {ids[name]: name for name in names if name in ids}
        )
        for line, names in foes.items()
        if names
    }


def _events(text: str) -> list[_Event]:
    events = msgspec.json.decode(text, type=list[_Event])
    return [replace(each, kind=Kind.JOT) if each.what == "jotted" else each for each in events]


def _words(facts: object) -> Iterator[str]:
    if isinstance(facts, str):
        yield facts
    elif isinstance(facts, dict | list | tuple):
        for part in facts.items() if isinstance(facts, dict) else facts:
            yield from _words(part)
