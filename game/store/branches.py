"""Steps that were undone and then replaced. They are kept as a branch, which can be brought back."""

import sqlite3
from dataclasses import dataclass

from game.store.schema import STEP_COLUMNS, Statement


@dataclass(frozen=True)
class Branch:
    id: int
    fork: int  # the step that it follows
    steps: int


def newest(db: sqlite3.Connection, most: int) -> list[Branch]:
    query = (
        "SELECT id, fork, (SELECT count(*) FROM replaced WHERE branch = id) "
        "FROM branches ORDER BY id DESC LIMIT ?"
    )
    return [Branch(*row) for row in db.execute(query, (most,))]


def setting_aside(fork: int) -> list[Statement]:
    """The steps after `fork` become a branch. Their pictures now belong to no step, and so are kept."""
    latest = "(SELECT max(id) FROM branches)"
    return [
        (
            "INSERT INTO branches VALUES (NULL, ?1, NULL, (SELECT prepared FROM steps WHERE number = ?1))",
            (fork,),
        ),
        (f"UPDATE branches SET stem = {latest} WHERE stem IS NULL AND fork > ?", (fork,)),
        (f"INSERT INTO replaced SELECT {latest}, {STEP_COLUMNS} FROM steps WHERE number > ?", (fork,)),
        ("UPDATE pictures SET step = 0 WHERE step > ?", (fork,)),
        ("DELETE FROM steps WHERE number > ?", (fork,)),
    ]


def bringing_back(db: sqlite3.Connection, branch: int, last: int) -> tuple[list[Statement], int]:
    """What it takes the place of is set aside in its turn. Also gives the number of its last step."""
    fork, stem = db.execute("SELECT fork, stem FROM branches WHERE id = ?", (branch,)).fetchone()
    statements, last = bringing_back(db, stem, last) if stem else ([], last)
    statements += setting_aside(fork) if last > fork else []
    statements += [
        (
            f"INSERT INTO steps ({STEP_COLUMNS}) SELECT {STEP_COLUMNS} FROM replaced WHERE branch = ?",
            (branch,),
        ),
        (
            "UPDATE steps SET prepared = (SELECT prepared FROM branches WHERE id = ?) WHERE number = ?",
            (branch, fork),
        ),
        ("DELETE FROM replaced WHERE branch = ?", (branch,)),
        ("DELETE FROM branches WHERE id = ?", (branch,)),
        ("UPDATE branches SET stem = NULL WHERE stem = ?", (branch,)),
    ]
    return statements, db.execute("SELECT max(number) FROM replaced WHERE branch = ?", (branch,)).fetchone()[
        0
    ]


def forked_after(db: sqlite3.Connection, number: int) -> bool:
    """Whether some branch needs a step later than this one."""
    return bool(db.execute("SELECT 1 FROM branches WHERE stem IS NULL AND fork > ?", (number,)).fetchone())
