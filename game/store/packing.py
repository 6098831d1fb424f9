"""A table as plain values, and as the bytes of a row.

A large part that a step leaves unchanged, such as an adventure, is stored once and referred to by its hash.
"""

import hashlib
import json
import sqlite3
import zlib
from typing import Any

import msgspec

from game.play.table import Standing, Table
from game.rulesets.games import ruleset_of

_PART = "\0part"  # no name or text that a user gives can hold this key
_LARGE_BYTES = 1024


def plain(table: Table) -> dict[str, Any]:
    """Without what is standing, which belongs to no step."""
    fields: dict[str, Any] = msgspec.to_builtins(table, str_keys=True)
    fields.pop("standing", None)
    return fields


def table_of(fields: object, standing: Standing | None = None) -> Table:
    table = msgspec.convert(fields, Table, str_keys=True)
    states = {
        game: msgspec.convert(state, ruleset_of(game).state_type, str_keys=True)
        for game, state in table.states.items()
    }
    return msgspec.structs.replace(table, states=states, standing=standing or Standing())


class Packer:
    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db
        self._met: dict[str, set[str]] = {}  # the large parts of the last value packed under each heading

    def pack(self, value: dict[str, Any], heading: str) -> tuple[bytes, dict[str, bytes]]:
        """The row's bytes, and the parts that must be stored with it, by hash."""
        before, new = self._met.get(heading, set()), dict[str, bytes]()
        met = self._met[heading] = set()

        def packed(part: Any) -> Any:
            if len(data := msgspec.json.encode(part)) < _LARGE_BYTES:
                return msgspec.Raw(data)
            met.add(key := hashlib.blake2b(data, digest_size=12).hexdigest())
            if self._db.execute("SELECT 1 FROM parts WHERE id = ?", (key,)).fetchone():
                return {_PART: key}
            if key in before:
                new[key] = zlib.compress(data)
                return {_PART: key}
            if isinstance(part, dict):
                return {name: packed(each) for name, each in part.items()}
            return [packed(each) for each in part] if isinstance(part, list | tuple) else part

        # zlib's checksum also catches damage inside a row, which SQLite does not look for.
        return zlib.compress(msgspec.json.encode({name: packed(each) for name, each in value.items()})), new

    def unpack(self, data: bytes) -> Any:
        return json.loads(zlib.decompress(data), object_hook=self._whole)

    def _whole(self, fields: dict[str, Any]) -> Any:
        if _PART not in fields:
            return fields
        (data,) = self._db.execute("SELECT data FROM parts WHERE id = ?", (fields[_PART],)).fetchone()
        return msgspec.json.decode(zlib.decompress(data))
