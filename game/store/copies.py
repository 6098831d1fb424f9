"""A campaign's spare copies: one for each of the last few days that it was open, named by the date.

Today's copy follows every step, so it also holds what a crash and a mishap together would lose.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from datetime import date
from pathlib import Path

from game.core.errors import Refusal
from game.store.database import CampaignFile, Damaged, explained, is_sound, journal, value
from game.store.schema import Statements
from game.store.shelf import SUFFIX, tagged

KEPT = 5


class Copies:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._today: CampaignFile | None = None

    @contextmanager
    def latest(self) -> Iterator[CampaignFile | None]:
        """The newest copy that is sound and has been played."""
        for path in self._paths():
            try:
                copy = CampaignFile(path)
            except Refusal:
                continue
            with closing(copy):
                if _is_good(copy):
                    yield copy
                    return
        yield None

    def start(self, db: sqlite3.Connection) -> None:
        """Make today's copy afresh, and only then drop the oldest."""
        self.close()
        path = self._folder / f"{date.today()}{SUFFIX}"
        with explained(path.name):
            try:
                self._today = CampaignFile(path, durable=False)
            except Damaged:
                _remove(path)
                self._today = CampaignFile(path, durable=False)
            self._today.fill_from(db)
            for old in [each for each in self._paths() if each != path][KEPT - 1 :]:
                _remove(old)

    def follow(self, statements: Statements, db: sqlite3.Connection) -> None:
        """Apply what `db` has just been given. A copy that was disturbed is made again."""
        with suppress(Refusal):
            if self._today:
                self._today.write(statements)
                if self._today.mirrors(db):
                    return
        self.start(db)

    def retire(self) -> Path | None:
        """A new campaign takes the name of one that is gone, whose last copy is set apart."""
        with self.latest() as copy, explained(self._folder.name):
            if not copy:
                return None
            copy.close()
            apart = next(
                path for path in tagged(self._folder / f"last{SUFFIX}", "deleted") if not path.exists()
            )
            copy.path.rename(apart)
            for path in self._paths():
                _remove(path)
            return apart

    def move_to(self, folder: Path) -> None:
        self.close()
        with suppress(OSError):
            self._folder.rename(folder)
        self._folder = folder

    def close(self) -> None:
        if self._today:
            self._today.close()
            self._today = None

    def _paths(self) -> list[Path]:
        return sorted(self._folder.glob(f"[0-9]*{SUFFIX}"), reverse=True)


def _is_good(copy: CampaignFile) -> bool:
    try:
        return is_sound(copy.db) and bool(value(copy.db, "SELECT count(*) FROM steps"))
    except sqlite3.Error:
        return False


def _remove(path: Path) -> None:
    journal(path).unlink(missing_ok=True)
    path.unlink(missing_ok=True)
