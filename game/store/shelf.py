"""The folder of campaigns."""

import re
from dataclasses import dataclass
from pathlib import Path

from game.core.errors import Refusal
from game.core.words import find

_SUFFIX = ".throwdown"
_FIRST = "My campaign"
# File systems allow 255, and SQLite adds "-journal" after the suffix.
_MOST_NAME_BYTES = 230
# What Windows forbids in a file name, which covers what other systems do.
_NOT_A_FILE_NAME = re.compile(r'[<>:"/\\|?*]|^\.|^(con|prn|aux|nul|com\d|lpt\d)$', re.IGNORECASE)


@dataclass(frozen=True)
class Shelf:
    folder: Path

    def names(self) -> list[str]:
        """The one played last comes first."""
        paths = [path for path in self.folder.glob(f"*{_SUFFIX}") if path.is_file()]
        return [path.stem for path in sorted(paths, key=lambda path: -path.stat().st_mtime_ns)]

    def path(self, name: str) -> Path:
        return self.folder / f"{name}{_SUFFIX}"

    def latest(self) -> Path:
        return self.path(next(iter(self.names()), _FIRST))

    def new_path(self, name: str) -> Path:
        if _NOT_A_FILE_NAME.search(name):
            raise Refusal(f'"{name}" cannot be a file name. Use letters, digits and spaces.')
        if len(name.encode()) > _MOST_NAME_BYTES:
            raise Refusal("That name is too long for a file. Shorten it.")
        if taken := find(name, self.names()):
            raise Refusal(f'There is already a campaign called "{taken}". Open it, or choose another name.')
        return self.path(name)
