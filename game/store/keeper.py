"""Keeps an open campaign in a file that opens, whatever else happens to that file.

The whole campaign is held in memory, since a file that is overwritten in place takes its past with it.
Before and after each write the path is checked, and what is found there decides what happens:

    the same history          carry on in it
    nothing                   write the campaign there again
    an older or damaged file  rename that, and write the campaign there again
    anything else             leave it, and carry on in a new file beside it, or else on the shelf

Two computers that share a campaign therefore part once, and never fight over its name.
"""

import sqlite3
from contextlib import closing, suppress
from pathlib import Path

from game.core.errors import Refusal
from game.play.people import new_id
from game.store.copies import Copies
from game.store.database import (
    CampaignFile,
    Damaged,
    continues,
    explained,
    is_sound,
    same_history,
    transact,
    value,
)
from game.store.schema import Statements, from_format
from game.store.shelf import Shelf, tagged

# A longer campaign with a damaged page still opens, since play may never need that part of its past.
_REFUSE_UNSOUND_UP_TO_PAGES = 256
_NO_COPY = (
    "No spare copy of the campaign can be kept. Check the free space and permissions of Throwdown's folder."
)


class Keeper:
    def __init__(self, path: Path, shelf: Shelf | None, db: sqlite3.Connection, notices: list[str]) -> None:
        """Lock the file, or create it, and read it into `db`. With no shelf there are no spare copies."""
        self.path = path
        self._shelf, self._db, self._notices = shelf, db, notices
        self._copies: Copies | None = None
        self._copying = True
        with explained(path.name):
            self._created = not path.exists()
            self._file = CampaignFile(path)
            try:
                if self._file.blank:
                    self._file.write(from_format(0, new_id()))
                self._file.db.backup(db)
                self._sound = is_sound(db)
                if not self._sound and value(db, "PRAGMA page_count") <= _REFUSE_UNSOUND_UP_TO_PAGES:
                    raise Damaged(path.name)
            except BaseException:
                self._file.close()
                raise

    def begin(self) -> None:
        """Once the campaign is known to open: it is now the one played last, and worth a copy."""
        if not self._shelf:
            return
        self._shelf.note_played(self.path)
        if not self._sound:
            self._notices.append("Part of this campaign's past is damaged, so no new spare copy is made.")
            return
        copies = Copies(self._shelf.copies_of(self.path))
        try:
            if not self._created:
                self._keep_what_was_lost(copies)
            apart = None if value(self._db, "SELECT count(*) FROM steps") else copies.retire()
            if apart and self._created:
                self._notices.append(
                    f'"{self.path.stem}" starts empty, since the campaign of that name was moved or deleted. '
                    f"Its last copy is {apart.relative_to(self._shelf.folder)}, in the folder of campaigns."
                )
        except Refusal:  # today's copy may be all that is left of some steps, so it is not written over
            self._notices.append(_NO_COPY)
            return
        self._copies = copies
        self._copy(())

    def keep_old_format(self, version: int) -> None:
        """Beside the file, and under another suffix, so that it is not listed and upgraded in its turn."""
        names = tagged(self.path.with_suffix(".bak"), f"format {version}")
        with explained(self.path.name):
            _created(next(path for path in names if not path.exists()), self._db).close()

    def write(self, statements: Statements) -> None:
        self._secure()
        self._file.write(statements)
        transact(self._db, statements)
        self._copy(statements)
        with suppress(Refusal):  # the step is made, and the next one reports the fault
            self._secure()

    def close(self) -> None:
        self._file.close()
        if self._copies:
            self._copies.close()

    def _copy(self, statements: Statements) -> None:
        try:
            if self._copies:
                self._copies.follow(statements, self._db)
            self._copying = True
        except Refusal:
            if self._copying:
                self._notices.append(_NO_COPY)
            self._copying = False

    def _keep_what_was_lost(self, copies: Copies) -> None:
        """The file may have been replaced while it was closed, or after a crash."""
        with copies.latest() as copy, explained(self.path.name):
            if copy and not continues(self._db, copy.db):
                with closing(new_file(self.path, "kept", copy.db, self._shelf)) as kept:
                    self._notices.append(
                        f'"{self.path.stem}" lacks steps that were played on this computer. Both are kept: '
                        f"the campaign as it was here is {whereabouts(kept.path, self.path)}."
                    )

    def _secure(self) -> None:
        if self._file.mirrors(self._db):
            return
        self._file.close()
        try:
            with explained(self.path.name):
                if self._take_back():
                    return
        except Refusal:
            pass  # it is in use, newer or out of reach, and a new file will do
        self._file = new_file(self.path, "kept", self._db, self._shelf)
        self._notices.append(
            f'"{self.path.stem}" was changed or taken away while open, and is left as it is. '
            f"No step is lost: play goes on in {whereabouts(self._file.path, self.path)}."
        )
        self.path = self._file.path
        if self._shelf:
            self._shelf.note_played(self.path)
            if self._copies:
                self._copies.move_to(self._shelf.copies_of(self.path))

    def _take_back(self) -> bool:
        """Put the campaign at its path again, unless what is there has steps of its own."""
        name, target = self.path.stem, self.path.resolve()
        if not target.exists():
            self._file = _created(self.path, self._db)
            self._notices.append(
                f'"{name}" was moved or deleted while open. It is saved again, with every step.'
            )
            return True
        try:
            with closing(CampaignFile(self.path)) as found:
                if not is_sound(found.db):
                    raise Damaged(name)
                same, older = same_history(self._db, found.db), continues(self._db, found.db)
            tag, what = "older", "an older version"
        except (Damaged, sqlite3.DatabaseError):
            same, older, tag, what = False, True, "damaged", "a damaged file"
        if same:
            self._file = _filled(self.path, self._db)
        elif older:
            aside = target.rename(next(path for path in tagged(target, tag) if not path.exists()))
            self._file = _created(self.path, self._db)
            self._notices.append(
                f'"{name}" was replaced by {what} while open. Both are kept: "{name}" has every step again, '
                f'and the other is "{aside.stem}".'
            )
        return same or older


def new_file(original: Path, tag: str, source: sqlite3.Connection, shelf: Shelf | None) -> CampaignFile:
    """A campaign of its own, named after the original: beside it if that can be done, else on the shelf."""

    def beside(sibling: Path) -> CampaignFile:
        with explained(original.name):
            return _created(next(path for path in tagged(sibling, tag) if not path.exists()), source)

    try:
        return beside(original)
    except Refusal:
        if not shelf:
            raise
        return beside(shelf.path(original.stem))


def whereabouts(path: Path, original: Path) -> str:
    """Without the folder's name, since notices reach the TV and the stream."""
    beside = path.absolute().parent == original.absolute().parent
    return f'"{path.stem}", in {"the same folder" if beside else "the list of campaigns"}'


def _created(path: Path, source: sqlite3.Connection) -> CampaignFile:
    target = path.resolve()
    target.parent.mkdir(parents=True, exist_ok=True)
    target.touch(exist_ok=False)
    try:
        return _filled(path, source)
    except Refusal:
        target.unlink(missing_ok=True)
        raise


def _filled(path: Path, source: sqlite3.Connection) -> CampaignFile:
    file = CampaignFile(path)
    try:
        file.fill_from(source)
    except Refusal:
        file.close()
        raise
    return file
