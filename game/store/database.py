"""One campaign file on disk: opened, locked, written, and watched for changes that others make.

The connection holds an exclusive lock for life, which the system drops on a crash. The lock binds only
SQLite: a sync tool or a file manager can still replace, overwrite, move or delete the file.
"""

import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import msgspec

from game.core.errors import Refusal
from game.kit.files import LOCKED, identity
from game.store.schema import APPLICATION_ID, FORMAT_VERSION, Statements

_SMALLEST_PAGE_BYTES = 512
_STEPS = "SELECT number, label, events, state FROM steps"  # the columns that every format has


class Damaged(Refusal):
    def __init__(
        self, name: str, cure: str = "restore a copy, or choose another file with --campaign."
    ) -> None:
        super().__init__(f"{name} is damaged, or is not a campaign. It was left as it is: {cure}")


class Newer(Refusal):
    def __init__(self, name: str) -> None:
        super().__init__(f"{name} was saved by a newer Throwdown. Upgrade to open it; it is unchanged.")


class CampaignFile:
    def __init__(self, path: Path, *, durable: bool = True) -> None:
        """A file that is not `durable` outlasts a crash, but may not outlast a power cut."""
        self.path = path.absolute()
        with explained(path.name):
            _vet(path)
            path.resolve().parent.mkdir(parents=True, exist_ok=True)
            self.db = sqlite3.connect(self.path, timeout=0, isolation_level=None)
        try:
            with explained(path.name):
                self._lock(durable)
        except Refusal:
            self.close()
            raise

    @property
    def blank(self) -> bool:
        return not value(self.db, "SELECT count(*) FROM sqlite_master") and not value(
            self.db, "PRAGMA user_version"
        )

    def write(self, statements: Statements) -> None:
        with self._writing():
            transact(self.db, statements)

    def fill_from(self, source: sqlite3.Connection) -> None:
        with self._writing():
            source.backup(self.db)

    def mirrors(self, source: sqlite3.Connection) -> bool:
        """Whether the path still leads to this file, as it was last written from `source`."""
        try:
            if identity(self.path) != LOCKED.get(self) or self._stamp() != self._written:
                return False
            # File times are coarse, so look inside too, past SQLite's cache.
            self.db.execute("PRAGMA shrink_memory")
            return _latest(self.db) == _latest(source)
        except (OSError, sqlite3.Error):
            return False

    def close(self) -> None:
        self.db.close()
        LOCKED.pop(self, None)

    def _lock(self, durable: bool) -> None:
        self.db.execute("PRAGMA locking_mode = EXCLUSIVE")
        self.db.execute("PRAGMA secure_delete = ON")  # a picture that was taken back leaves no trace
        self.db.execute(f"PRAGMA synchronous = {'FULL' if durable else 'OFF'}")
        # Without it, macOS leaves a write in the drive's own cache, where a power cut loses it.
        self.db.execute(f"PRAGMA fullfsync = {'ON' if durable else 'OFF'}")
        self.db.execute("BEGIN EXCLUSIVE")
        try:
            if not self.blank and value(self.db, "PRAGMA application_id") != APPLICATION_ID:
                raise Refusal(f"{self.path.name} is not a Throwdown campaign. Choose another file.")
            if (version := value(self.db, "PRAGMA user_version")) > FORMAT_VERSION:
                raise Newer(self.path.name)
            # A read-only folder is better found now than at the first throw. The write is taken back.
            self.db.execute(f"PRAGMA user_version = {version}")
        finally:
            self.db.rollback()
        LOCKED[self], self._written = identity(self.path), self._stamp()

    def _stamp(self) -> tuple[int, int]:
        status = self.path.stat()
        return status.st_size, status.st_mtime_ns

    @contextmanager
    def _writing(self) -> Iterator[None]:
        with explained(self.path.name):
            yield
        with suppress(OSError):  # gone just now, which `mirrors` will report
            self._written = self._stamp()


def transact(db: sqlite3.Connection, statements: Statements) -> None:
    db.execute("BEGIN EXCLUSIVE")
    try:
        for statement in statements:
            db.execute(*statement)
        db.execute("COMMIT")
    finally:
        db.rollback()


def value(db: sqlite3.Connection, query: str) -> Any:
    return db.execute(query).fetchone()[0]


def is_sound(db: sqlite3.Connection) -> bool:
    try:
        return bool(value(db, "PRAGMA quick_check") == "ok")
    except sqlite3.DatabaseError:
        return False


def continues(later: sqlite3.Connection, earlier: sqlite3.Connection) -> bool:
    """Whether `later` has every step that `earlier` has played and not undone."""
    played = earlier.execute(f"{_STEPS} WHERE number <= (SELECT number FROM head)").fetchall()
    return later.execute(f"{_STEPS} ORDER BY number LIMIT ?", (len(played),)).fetchall() == played


def same_history(first: sqlite3.Connection, second: sqlite3.Connection) -> bool:
    queries = ("PRAGMA user_version", "SELECT number FROM head", _STEPS, "SELECT standing FROM about")
    return all(first.execute(query).fetchall() == second.execute(query).fetchall() for query in queries)


@contextmanager
def explained(name: str) -> Iterator[None]:
    """Turn whatever goes wrong with the file into a cause and a cure."""
    unwritable = (
        f"{name} cannot be saved there: it or its folder is read-only or missing. "
        "Nothing changed. Allow writing, or choose another file with --campaign."
    )
    try:
        yield
    except sqlite3.Error as error:
        match getattr(error, "sqlite_errorcode", 0) & 0xFF:
            case sqlite3.SQLITE_BUSY | sqlite3.SQLITE_LOCKED:
                message = f"{name} is open in another Throwdown. Close that one, then try again."
            case sqlite3.SQLITE_FULL | sqlite3.SQLITE_IOERR:
                message = (
                    f"{name} cannot be saved: the disk is full or not answering. "
                    "Nothing changed. Free some space, then try again."
                )
            case sqlite3.SQLITE_READONLY | sqlite3.SQLITE_CANTOPEN | sqlite3.SQLITE_PERM:
                message = unwritable
            case _:
                raise Damaged(name) from error
        raise Refusal(message) from error
    except OSError as error:
        raise Refusal(unwritable) from error
    except (zlib.error, msgspec.DecodeError, TypeError, ValueError) as error:
        raise Damaged(name) from error


def journal(path: Path) -> Path:
    return Path(f"{path.resolve()}-journal")


def _vet(path: Path) -> None:
    if path.exists() and not path.is_file():
        raise Refusal(f"{path.name or path} is a folder or a device. Give --campaign the name of a file.")
    # SQLite would write over a one-byte file, and fill a torn last page with zeros. With a journal
    # beside it, a torn page is only a write that was cut short, which SQLite takes back.
    if path.exists() and path.stat().st_size % _SMALLEST_PAGE_BYTES and not journal(path).exists():
        raise Damaged(path.name)


def _latest(db: sqlite3.Connection) -> list[Any]:
    return db.execute("SELECT * FROM head, (SELECT max(number), state FROM steps)").fetchall()
