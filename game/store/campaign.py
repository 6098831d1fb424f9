"""A campaign: SQLite, with one transaction per step holding its entries and the resulting table.

`head` points at the current step, so undo and redo only move it. Opening decodes that one step and never
runs an old command. Locks and ticks go in that step's draft, and are no step themselves. Steps are read
from memory, and a Keeper sees that each is also in the file.
"""

import sqlite3
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import msgspec

from game.core.errors import Refusal
from game.core.events import Entry, Kind
from game.kit.files import identity
from game.kit.pictures import picture_id
from game.play import identities
from game.play.people import new_id
from game.play.table import Standing, Table
from game.rulesets.games import GAMES
from game.store import branches, older, schema
from game.store.database import Newer, explained, transact, value
from game.store.keeper import Keeper
from game.store.packing import Packer, plain, table_of
from game.store.schema import FORMAT_VERSION, Statement, Statements
from game.store.shelf import Shelf

MAX_PICTURES = 1000
MAX_PICTURES_MB = 200  # they are all held in memory
_STEPS_AT_A_TIME = 50


@dataclass(frozen=True)
class Step:
    label: str  # the command, if it was typed, with any secret argument masked
    entries: Sequence[Entry]
    table: Table


class Campaign:
    id: str  # it stays the same in every copy of the file
    number: int  # of the current step
    last: int
    open_s: float
    table: Table  # the current step's, with what has been prepared since
    pictures: dict[str, bytes]

    def __init__(self, path: Path | None, shelf: Shelf | None = None) -> None:
        """Open the file, or create it. With no path, nothing is kept. The shelf keeps its spare copies."""
        self.notices: list[str] = []  # what has befallen the file; whoever announces one removes it
        self._db = sqlite3.connect(":memory:", isolation_level=None)
        self._db.execute("PRAGMA secure_delete = ON")  # the spare copies are made from it
        self._packer = Packer(self._db)
        self._keeper: Keeper | None = None
        try:
            if path:
                self._keeper = Keeper(path, shelf, self._db, self.notices)
            else:
                transact(self._db, schema.from_format(0, new_id()))
            with explained(self._file):
                self._load()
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

    @property
    def was_upgraded(self) -> bool:
        """It began in format 1 or 2."""
        return self._upgrade is not None

    def is_at(self, path: Path) -> bool:
        """By any spelling or link."""
        with suppress(OSError):
            return self.path is not None and (path == self.path or identity(path) == identity(self.path))
        return False

    @property
    def can_redo(self) -> bool:
        return self.number < self.last

    def append(
        self, steps: Sequence[Step], open_s: float, *, replacing: int = 0, pictures: Sequence[bytes] = ()
    ) -> None:
        """Save steps after the current one, or in place of the last few. Any to redo are set aside."""
        fork, table = self.number - replacing, steps[-1].table
        statements = self._making_room(fork)
        if not replacing:
            statements.append(("UPDATE steps SET prepared = draft WHERE number = ?", (fork,)))
        for number, step in enumerate(steps, fork + 1):
            state = self._packed(plain(step.table), "table", statements)
            entries, kinds = msgspec.json.encode(step.entries).decode(), {each.kind for each in step.entries}
            row = (
                number,
                step.label,
                entries,
                state,
                FORMAT_VERSION,
                step.table.game,
                " ".join(sorted(kinds)),
            )
            statements.append(("INSERT INTO steps VALUES (?, ?, ?, ?, ?, ?, ?, NULL, NULL)", row))
        last = fork + len(steps)
        statements.append(("UPDATE head SET number = ?, open_s = ?", (last, open_s)))
        self._save(statements, table, pictures, last)
        if self.can_redo:  # which may have taken a picture away
            self._read_pictures()
        self.number, self.last, self.open_s = last, last, open_s

    def prepare(self, table: Table, pictures: Sequence[bytes] = ()) -> None:
        """Save a table as the current step's draft. Nothing that could be redone is touched."""
        statements: list[Statement] = []
        if msgspec.structs.replace(table, standing=self.table.standing) != self.table:
            draft = self._packed(plain(table), "table", statements)
            statements.append(("UPDATE steps SET draft = ? WHERE number = ?", (draft, self.number)))
        self._save(statements, table, pictures, 0)

    def move_to(self, number: int, table: Table) -> None:
        """`table` is what `table_at` gave for it."""
        self._write([("UPDATE head SET number = ?", (number,))])
        self.number, self.table = number, table

    def replaced(self, most: int) -> list[branches.Branch]:
        """The newest first."""
        return branches.newest(self._db, most)

    def recover(self, branch: int) -> None:
        with explained(self._file):
            statements, last = branches.bringing_back(self._db, branch, self.last)
        self._write([*statements, ("UPDATE head SET number = ?", (last,))])
        self.number, self.last, self.table = last, last, self.table_at(last)

    def keep_time(self, open_s: float) -> None:
        self._write([("UPDATE head SET open_s = ?", (open_s,))])
        self.open_s = open_s

    def table_at(self, number: int, column: str = "draft") -> Table:
        """With its `draft`; or as `prepared` for the next step; or as the step left it, its `state`."""
        if number == 0:
            return identities.under(Table(), self._standing)
        with explained(self._file):
            query = f"SELECT format, state, {column} FROM steps WHERE number = ?"
            version, state, later = self._db.execute(query, (number,)).fetchone()
            old = self._upgrade if version < FORMAT_VERSION and later in (None, state) else None
            return identities.under(self._unpacked(number, later or state, old), self._standing)

    def told(self, number: int, branch: int | None = None) -> tuple[str, list[Entry]]:
        """A step's label and entries."""
        if number == 0:
            return "", []
        source = f"replaced WHERE branch = {branch:d} AND" if branch else "steps WHERE"
        with explained(self._file):
            query = f"SELECT label, events, format, game FROM {source} number = ?"
            label, text, version, game = self._db.execute(query, (number,)).fetchone()
            if self._upgrade and version < FORMAT_VERSION:
                return label, list(self._upgrade.entries(number, game, text))
            return label, msgspec.json.decode(text, type=list[Entry])

    def read(self, number: int) -> Step:
        return Step(*self.told(number), self.table_at(number, "state"))

    def steps_with(self, kinds: Collection[Kind], game: str = "") -> Iterator[int]:
        """From the current step backwards, those with an entry of these kinds. An index finds them."""
        any_kind = " OR ".join(["instr(kinds, ?)"] * len(kinds))
        query = (
            "SELECT number FROM steps INDEXED BY outline WHERE number <= ? AND ? IN ('', game) "
            f"AND ({any_kind}) ORDER BY number DESC LIMIT {_STEPS_AT_A_TIME}"
        )
        latest = self.number
        while latest > 0:
            with explained(self._file):
                numbers = [number for (number,) in self._db.execute(query, (latest, game, *kinds))]
            yield from numbers
            latest = numbers[-1] - 1 if len(numbers) == _STEPS_AT_A_TIME else 0

    def close(self) -> None:
        if self._keeper:
            self._keeper.close()
        self._db.close()

    @property
    def _file(self) -> str:
        return self.path.name if self.path else self.name

    def _load(self) -> None:
        head = self._db.execute("SELECT number, open_s FROM head").fetchone()
        self.number, self.open_s = msgspec.convert(head, tuple[int, float])
        self.last = value(self._db, "SELECT coalesce(max(number), 0) FROM steps")
        if self._keeper and (version := value(self._db, "PRAGMA user_version")) < FORMAT_VERSION:
            if self.number:  # a file that does not open is left as it is
                state = value(self._db, f"SELECT state FROM steps WHERE number = {self.number:d}")
                self._unpacked(self.number, state, older.Upgrade())
            statements = [*schema.from_format(version, new_id()), *older.outlined(self._db)]
            self._keeper.keep_old_format(version)
            self._write(statements)
        self.id, standing, upgrade = self._db.execute("SELECT id, standing, upgrade FROM about").fetchone()
        self._upgrade = msgspec.json.decode(upgrade, type=older.Upgrade) if upgrade else None
        self._standing = msgspec.convert(
            self._packer.unpack(standing) if standing else {}, Standing, str_keys=True
        )
        self.table = self.table_at(self.number)
        self._read_pictures()

    def _unpacked(self, number: int, data: bytes, old: older.Upgrade | None) -> Table:
        fields = msgspec.convert(self._packer.unpack(data), dict)
        if not {fields.get("game", GAMES[0]), *fields.get("states", ())}.issubset(GAMES):
            raise Newer(self._file)
        return old.table(number, fields) if old else table_of(fields)

    def _packed(self, fields: dict[str, object], heading: str, statements: list[Statement]) -> bytes:
        """Adds the statements that store its parts."""
        data, parts = self._packer.pack(fields, heading)
        statements += [("INSERT OR IGNORE INTO parts VALUES (?, ?)", part) for part in parts.items()]
        return data

    def _making_room(self, fork: int) -> list[Statement]:
        """A misread throw is not kept, and nor is a lone picture that was taken back: it leaves no trace."""
        if fork == self.last:
            return []
        query = "SELECT 1 FROM pictures WHERE step = ?"
        taken_back = self.last == fork + 1 and self._db.execute(query, (self.last,)).fetchone()
        if (self.can_redo and not taken_back) or branches.forked_after(self._db, fork):
            return branches.setting_aside(fork)
        unowned = "DELETE FROM pictures" if self.can_redo else "UPDATE pictures SET step = 0"
        return [("DELETE FROM steps WHERE number > ?", (fork,)), (f"{unowned} WHERE step > ?", (fork,))]

    def _save(self, statements: list[Statement], table: Table, pictures: Sequence[bytes], step: int) -> None:
        kept = self.pictures | {picture_id(each): each for each in pictures} if pictures else self.pictures
        if pictures and (len(kept) > MAX_PICTURES or sum(map(len, kept.values())) > MAX_PICTURES_MB * 10**6):
            raise Refusal(
                f"A campaign holds {MAX_PICTURES} pictures or {MAX_PICTURES_MB} MB of them at most. "
                "Start a new one for more."
            )
        for picture in pictures:  # one that is brought twice belongs to neither step
            statements.append(("UPDATE pictures SET step = 0 WHERE id = ?", (picture_id(picture),)))
            statements.append(
                ("INSERT OR IGNORE INTO pictures VALUES (?, ?, ?)", (picture_id(picture), step, picture))
            )
        if table.standing != self._standing:
            standing = self._packed(
                msgspec.to_builtins(table.standing, str_keys=True), "standing", statements
            )
            statements.append(("UPDATE about SET standing = ?", (standing,)))
            table = identities.under(table, table.standing)
        if statements:
            self._write(statements)
        self._standing, self.table, self.pictures = table.standing, table, kept

    def _read_pictures(self) -> None:
        with explained(self._file):
            rows = self._db.execute("SELECT id, data FROM pictures")
            # One that was damaged is left out, and its character gets a drawn face.
            self.pictures = {key: data for key, data in rows if picture_id(data) == key}

    def _write(self, statements: Statements) -> None:
        with explained(self._file):
            if self._keeper:
                self._keeper.write(statements)
            else:
                transact(self._db, statements)
