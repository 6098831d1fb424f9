"""The tables of a campaign file, and the statements that bring each older format up to the next."""

from collections.abc import Sequence

FORMAT_VERSION = 3
APPLICATION_ID = int.from_bytes(b"THRW")
Statement = tuple[str, Sequence[object]]
Statements = Sequence[Statement]
STEP_COLUMNS = "number, label, events, state, format, game, kinds, draft, prepared"

_FORMAT_1 = (
    "CREATE TABLE steps (number INTEGER PRIMARY KEY, label TEXT, events TEXT, state BLOB)",
    "CREATE TABLE head (number INTEGER, open_s REAL)",
    "INSERT INTO head VALUES (0, 0)",
    f"PRAGMA application_id = {APPLICATION_ID}",
)
# Each picture is kept once, with the step that brought it, or 0 if no step owns it.
_FORMAT_2 = ("CREATE TABLE pictures (id TEXT PRIMARY KEY, step INTEGER, data BLOB)",)
_FORMAT_3 = (
    # An older step keeps its four columns as they were, so that it still equals itself in an older copy.
    "ALTER TABLE steps ADD COLUMN format INTEGER DEFAULT 2",
    "ALTER TABLE steps ADD COLUMN game TEXT",
    "ALTER TABLE steps ADD COLUMN kinds TEXT",  # of its events
    "ALTER TABLE steps ADD COLUMN draft BLOB",  # its table with the locks and ticks made since
    "ALTER TABLE steps ADD COLUMN prepared BLOB",  # the draft that the next step was made from
    "CREATE INDEX outline ON steps (number, game, kinds)",
    "CREATE TABLE parts (id TEXT PRIMARY KEY, data BLOB) WITHOUT ROWID",
    "CREATE TABLE about (id TEXT, standing BLOB, upgrade TEXT)",
    # A branch is a run of steps that others replaced. It follows step `fork`, of branch `stem` if it has one.
    "CREATE TABLE branches (id INTEGER PRIMARY KEY AUTOINCREMENT, fork INTEGER, stem INTEGER, prepared BLOB)",
    f"CREATE TABLE replaced (branch INTEGER, {STEP_COLUMNS}, PRIMARY KEY (branch, number))",
)


def from_format(version: int, campaign_id: str) -> list[Statement]:
    """From 0, for a new file."""
    changes = (text for each in (_FORMAT_1, _FORMAT_2, _FORMAT_3)[version:] for text in each)
    return [
        *((text, ()) for text in changes),
        ("INSERT INTO about VALUES (?, NULL, NULL)", (campaign_id,)),
        (f"PRAGMA user_version = {FORMAT_VERSION}", ()),
    ]
