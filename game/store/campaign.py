"""A campaign: SQLite, with one transaction per step holding its events and the resulting table.

`head` points at the current step, so undo and redo only move it. Opening decodes that one step and never
runs an old command. Steps are read from memory, and a Keeper sees that each is also in the file.
"""

import sqlite3
import zlib
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import msgspec

from game.core.errors import Refusal
from game.core.events import Event
from game.kit.files import identity
from game.kit.pictures import picture_id
from game.play.table import Table
from game.rulesets.games import GAMES, ruleset_of
from game.store.database import (
    FORMAT_VERSION,
    FROM_FORMAT_1,
    SCHEMA,
    Newer,
    Statements,
    explained,
    transact,
    value,
)
from game.store.keeper import Keeper
from game.store.shelf import Shelf

MAX_PICTURES = 1000  # about 20 MB


@dataclass(frozen=True)
class Step:
    label: str  # the command, with any secret masked
    events: Sequence[Event]
    table: Table


class Campaign:
    def __init__(self, path: Path | None, shelf: Shelf | None = None) -> None:
        """Open the file, or create it. With no path, nothing is kept. The shelf keeps its spare copies."""
        self.notices: list[str] = []  # what has befallen the file; whoever announces one removes it
        self._db = sqlite3.connect(":memory:", isolation_level=None)
        self._db.execute("PRAGMA secure_delete = ON")  # the spare copies are made from it
        self._keeper: Keeper | None = None
        try:
            if path:
                self._keeper = Keeper(path, shelf, self._db, self.notices)
            else:
                transact(self._db, SCHEMA)
            with explained(self._file):
                head = self._db.execute("SELECT number, open_s FROM head").fetchone()
                self.number, self.open_s = msgspec.convert(head, tuple[int, float])
                self.last: int = value(self._db, "SELECT coalesce(max(number), 0) FROM steps")
            self.step = self.read(self.number)
            self._upgrade()
            self._read_pictures()
        except Refusal:
            self.close()
            raise
        if self._keeper:
            self._keeper.begin()

    @property
    def path(self) -> Path | None:
        """It changes if the file is taken over by another history."""
        return self._keeper.path if self._keeper else None

    @property
    def name(self) -> str:
        return self.path.stem if self.path else "Unsaved campaign"

    def is_at(self, path: Path) -> bool:
        """By any spelling or link."""
        with suppress(OSError):
            return self.path is not None and (path == self.path or identity(path) == identity(self.path))
        return False

    @property
    def can_redo(self) -> bool:
        return self.number < self.last

    def append(self, step: Step, open_s: float, *, replacing: int = 0, picture: bytes = b"") -> None:
        """Save a step after the current one, or in place of the last few. Nothing is left to redo."""
        number = self.number + 1 - replacing
        if picture and len(self.pictures) >= MAX_PICTURES:
            raise Refusal(f"A campaign holds {MAX_PICTURES} pictures at most. Start a new one for more.")
        brought = ("INSERT OR IGNORE INTO pictures VALUES (?, ?, ?)", (picture_id(picture), number, picture))
        # zlib's checksum also catches damage inside a row, which SQLite does not look for.
        row = (msgspec.json.encode(step.events).decode(), zlib.compress(msgspec.json.encode(step.table)))
        self._write(
            (
                ("DELETE FROM steps WHERE number >= ?", (number,)),
                ("DELETE FROM pictures WHERE step >= ?", (number,)),
                *([brought] if picture else []),
                ("INSERT INTO steps VALUES (?, ?, ?, ?)", (number, step.label, *row)),
                ("UPDATE head SET number = ?, open_s = ?", (number, open_s)),
            )
        )
        if picture or number <= self.last:
            self._read_pictures()
        self.number, self.last, self.step, self.open_s = number, number, step, open_s

    def move_to(self, number: int) -> None:
        step = self.read(number)
        self._write([("UPDATE head SET number = ?", (number,))])
        self.number, self.step = number, step

    def keep_time(self, open_s: float) -> None:
        self._write([("UPDATE head SET open_s = ?", (open_s,))])
        self.open_s = open_s

    def read(self, number: int) -> Step:
        if number == 0:
            return Step("", (), Table())
        with explained(self._file):
            query = "SELECT label, events, state FROM steps WHERE number = ?"
            label, events, state = self._db.execute(query, (number,)).fetchone()
            table = msgspec.json.decode(zlib.decompress(state), type=Table)
            if not {table.game, *table.states}.issubset(GAMES):
                raise Newer(self._file)
            states = {
                game: msgspec.convert(fields, ruleset_of(game).state_type, str_keys=True)
                for game, fields in table.states.items()
            }
            return Step(label, _events(events), msgspec.structs.replace(table, states=states))

    def events(self) -> list[Event]:
        """Everything that has happened, up to the current step."""
        with explained(self._file):
            query = "SELECT events FROM steps WHERE number <= ? ORDER BY number"
            return [event for (text,) in self._db.execute(query, (self.number,)) for event in _events(text)]

    def close(self) -> None:
        if self._keeper:
            self._keeper.close()
        self._db.close()

    @property
    def _file(self) -> str:
        return self.path.name if self.path else self.name

    def _upgrade(self) -> None:
        """Only once the campaign is known to open, so that a damaged file is left as it is."""
        if self._keeper and value(self._db, "PRAGMA user_version") < FORMAT_VERSION:
            self._keeper.keep_old_format()
            self._write(FROM_FORMAT_1)

    def _read_pictures(self) -> None:
        with explained(self._file):
            rows = self._db.execute("SELECT id, data FROM pictures")
            # One that was damaged is left out, and its character gets a drawn face.
            self.pictures: dict[str, bytes] = {key: data for key, data in rows if picture_id(data) == key}

    def _write(self, statements: Statements) -> None:
        with explained(self._file):
            if self._keeper:
                self._keeper.write(statements)
            else:
                transact(self._db, statements)


def _events(text: str) -> list[Event]:
    return msgspec.json.decode(text, type=list[Event])
