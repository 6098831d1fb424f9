"""The campaign file: SQLite, with one transaction per step holding its events and the resulting table.

`head` points at the current step, so undo and redo only move it. Opening reads that one step and never
runs an old command. The connection holds an exclusive lock for life, which the system drops on a crash.
"""

import sqlite3
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import msgspec

from game.core.errors import Refusal
from game.core.events import Event
from game.play.table import Table
from game.rulesets.games import RULESETS

FORMAT_VERSION = 1
_APPLICATION_ID = int.from_bytes(b"THRW")
# Checking every page takes time in proportion to the file, so a longer one is checked as it is read.
_CHECK_WHOLE_UP_TO_PAGES = 256
_SMALLEST_PAGE_BYTES = 512
_SCHEMA = (
    "CREATE TABLE steps (number INTEGER PRIMARY KEY, label TEXT, events TEXT, state BLOB)",
    "CREATE TABLE head (number INTEGER, open_s REAL)",
    "INSERT INTO head VALUES (0, 0)",
    f"PRAGMA application_id = {_APPLICATION_ID}",
    f"PRAGMA user_version = {FORMAT_VERSION}",
)


@dataclass(frozen=True)
class Step:
    label: str  # the command, with any secret masked
    events: Sequence[Event]
    table: Table


class Campaign:
    def __init__(self, path: Path | None) -> None:
        """Open the file, or create it. With no path, nothing is kept."""
        self.path = path
        self.name = path.stem if path else "Unsaved campaign"
        with self._explained():
            if path:
                self._vet(path)
                path.parent.mkdir(parents=True, exist_ok=True)
            self._db = sqlite3.connect(
                path.absolute() if path else ":memory:", timeout=0, isolation_level=None
            )
        try:
            self._prepare()
            self.step = self.read(self.number)
            self._try_writing()
        except Refusal:
            self._db.close()
            raise

    def _vet(self, path: Path) -> None:
        if path.exists() and not path.is_file():
            raise Refusal(f"{path.name or path} is a folder or a device. Give --campaign the name of a file.")
        # SQLite would write over a one-byte file, and fill a torn last page with zeros. With a journal
        # beside it, a torn page is only a write that was cut short, which SQLite takes back.
        torn = path.exists() and path.stat().st_size % _SMALLEST_PAGE_BYTES
        if torn and not Path(f"{path}-journal").exists():
            raise self._damaged()

    def _prepare(self) -> None:
        with self._explained():
            self._db.execute("PRAGMA locking_mode = EXCLUSIVE")
            self._db.execute("PRAGMA synchronous = FULL")
        with self._transaction():
            if not self._value("SELECT count(*) FROM sqlite_schema") and not self._value(
                "PRAGMA user_version"
            ):
                for statement in _SCHEMA:
                    self._db.execute(statement)
            if self._value("PRAGMA application_id") != _APPLICATION_ID:
                raise Refusal(f"{self._file} is not a Throwdown campaign. Choose another file.")
            if self._value("PRAGMA user_version") > FORMAT_VERSION:
                raise self._newer()
            small = self._value("PRAGMA page_count") <= _CHECK_WHOLE_UP_TO_PAGES
            if small and self._db.execute("PRAGMA quick_check").fetchone() != ("ok",):
                raise self._damaged()
            self.number: int
            self.open_s: float
            head = self._db.execute("SELECT number, open_s FROM head").fetchone()
            self.number, self.open_s = msgspec.convert(head, tuple[int, float])
            self.last = self._value("SELECT coalesce(max(number), 0) FROM steps")

    def _try_writing(self) -> None:
        """A read-only folder is better found now than at the first throw. The write is taken back."""
        with self._explained():
            self._db.execute("BEGIN EXCLUSIVE")
            try:
                self._db.execute("UPDATE head SET open_s = open_s + 1")
            finally:
                self._db.rollback()

    @property
    def can_redo(self) -> bool:
        return self.number < self.last

    def append(self, step: Step, open_s: float, *, replacing: int = 0) -> None:
        """Save a step after the current one, or in place of the last few. Nothing is left to redo."""
        number = self.number + 1 - replacing
        # zlib's checksum also catches damage inside a row, which SQLite does not look for.
        row = (msgspec.json.encode(step.events).decode(), zlib.compress(msgspec.json.encode(step.table)))
        with self._transaction():
            self._db.execute("DELETE FROM steps WHERE number >= ?", (number,))
            self._db.execute("INSERT INTO steps VALUES (?, ?, ?, ?)", (number, step.label, *row))
            self._db.execute("UPDATE head SET number = ?, open_s = ?", (number, open_s))
        self.number, self.last, self.step, self.open_s = number, number, step, open_s

    def move_to(self, number: int) -> None:
        step = self.read(number)
        with self._transaction():
            self._db.execute("UPDATE head SET number = ?", (number,))
        self.number, self.step = number, step

    def keep_time(self, open_s: float) -> None:
        with self._transaction():
            self._db.execute("UPDATE head SET open_s = ?", (open_s,))
        self.open_s = open_s

    def read(self, number: int) -> Step:
        if number == 0:
            return Step("", (), Table())
        with self._explained():
            query = "SELECT label, events, state FROM steps WHERE number = ?"
            label, events, state = self._db.execute(query, (number,)).fetchone()
            table = msgspec.json.decode(zlib.decompress(state), type=Table)
            if not {table.game, *table.states} <= RULESETS.keys():
                raise self._newer()
            states = {
                game: msgspec.convert(fields, RULESETS[game].state_type, str_keys=True)
                for game, fields in table.states.items()
            }
            return Step(label, _events(events), msgspec.structs.replace(table, states=states))

    def events(self) -> list[Event]:
        """Everything that has happened, up to the current step."""
        with self._explained():
            query = "SELECT events FROM steps WHERE number <= ? ORDER BY number"
            return [event for (text,) in self._db.execute(query, (self.number,)) for event in _events(text)]

    def close(self) -> None:
        self._db.close()

    @property
    def _file(self) -> str:
        return self.path.name if self.path else self.name

    def _value(self, query: str) -> int:
        return int(self._db.execute(query).fetchone()[0])

    def _newer(self) -> Refusal:
        return Refusal(f"{self._file} was saved by a newer Throwdown. Upgrade to open it; it is unchanged.")

    def _damaged(self) -> Refusal:
        return Refusal(
            f"{self._file} is damaged, or is not a campaign. It was left as it is: "
            "restore a copy, or choose another file with --campaign."
        )

    @contextmanager
    def _transaction(self) -> Iterator[None]:
        with self._explained():
            # A deleted file stays writable for whoever has it open, and every step would vanish on closing.
            if self.path and not self.path.exists():
                raise Refusal(
                    f"{self._file} was moved or deleted while open, so nothing more can be saved. "
                    "Put it back, or open another campaign."
                )
            self._db.execute("BEGIN EXCLUSIVE")
            try:
                yield
                self._db.execute("COMMIT")
            finally:
                self._db.rollback()

    @contextmanager
    def _explained(self) -> Iterator[None]:
        """Turn whatever goes wrong with the file into a cause and a cure."""
        unwritable = (
            f"{self._file} cannot be saved there: it or its folder is read-only or missing. "
            "Nothing changed. Allow writing, or choose another file with --campaign."
        )
        try:
            yield
        except sqlite3.Error as error:
            match getattr(error, "sqlite_errorcode", 0) & 0xFF:
                case sqlite3.SQLITE_BUSY | sqlite3.SQLITE_LOCKED:
                    message = f"{self._file} is open in another Throwdown. Close that one, then try again."
                case sqlite3.SQLITE_FULL | sqlite3.SQLITE_IOERR:
                    message = (
                        f"{self._file} cannot be saved: the disk is full or not answering. "
                        "Nothing changed. Free some space, then try again."
                    )
                case sqlite3.SQLITE_READONLY | sqlite3.SQLITE_CANTOPEN | sqlite3.SQLITE_PERM:
                    message = unwritable
                case _:
                    raise self._damaged() from error
            raise Refusal(message) from error
        except OSError as error:
            raise Refusal(unwritable) from error
        except (zlib.error, msgspec.DecodeError, TypeError, UnicodeError) as error:
            raise self._damaged() from error


def _events(text: str) -> list[Event]:
    return msgspec.json.decode(text, type=list[Event])
