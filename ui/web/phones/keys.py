"""Who holds a key to one campaign. Only hashes are kept, in a file that undo and export never touch."""

import hashlib
import secrets
from pathlib import Path
from typing import Annotated

import msgspec

from calibration.storing import replace_file
from game.core.errors import Refusal
from game.kit.decoding import decode
from ui.host.home import home

FORMAT = 2  # format 1 held names where this holds people's ids, and went by the campaign's path
MOST_KEYS_EACH = 8  # one more ends the one of theirs that was used longest ago
_KEY_BYTES = 24  # too many to guess, so a plain hash is as good as a slow one


class _Versioned(msgspec.Struct):
    version: int


class _Kept(_Versioned):
    holders: dict[Annotated[str, msgspec.Meta(pattern=r"\A[0-9a-f]{64}\Z")], str]  # oldest first


def digest_of(key: str) -> str:
    return hashlib.sha256(key.encode(errors="replace")).hexdigest()


def file_for(campaign_id: str) -> Path:
    return home() / "phones" / f"{digest_of(campaign_id)[:16]}.json"


def first_formats_file(campaign: Path) -> Path:
    return file_for(str(campaign.resolve()))


class Keyring:
    def __init__(self, path: Path | None) -> None:
        """With no path it is never saved."""
        self._path = path
        # People's ids by digest. It is replaced and never changed, so the server's thread may read it.
        self.holders = read_holders(path) if path else {}

    def issue(self, person: str) -> str:
        key = secrets.token_urlsafe(_KEY_BYTES)
        ended = [digest for digest, holder in self.holders.items() if holder == person][: 1 - MOST_KEYS_EACH]
        kept = {digest: holder for digest, holder in self.holders.items() if digest not in ended}
        self.keep(kept | {digest_of(key): person})
        return key

    def renew(self, digest: str) -> None:
        """It becomes the last of its holder's to give way to a new one."""
        if (person := self.holders.get(digest)) and digest != [
            d for d, p in self.holders.items() if p == person
        ][-1]:
            self.keep(
                {each: holder for each, holder in self.holders.items() if each != digest} | {digest: person}
            )

    def end(self, person: str) -> None:
        self.keep({digest: holder for digest, holder in self.holders.items() if holder != person})

    def keep(self, holders: dict[str, str]) -> None:
        if self._path and list(holders.items()) != list(self.holders.items()):
            text = msgspec.json.format(msgspec.json.encode(_Kept(FORMAT, holders))) + b"\n"
            try:
                replace_file(self._path, text)
            except OSError as error:
                raise Refusal(
                    f"The phones' keys cannot be saved: {error.strerror}. "
                    "Check the permissions and free space of Throwdown's folder."
                ) from error
        self.holders = holders


def read_holders(path: Path) -> dict[str, str]:
    try:
        text = decode(path.read_bytes(), path.name)
        if msgspec.json.decode(text, type=_Versioned).version > FORMAT:
            raise Refusal(
                f"{path} is from a newer Throwdown. Update, or move it away and invite everyone again."
            )
        return msgspec.json.decode(text, type=_Kept).holders
    except (FileNotFoundError, NotADirectoryError):
        return {}
    except OSError as error:
        raise Refusal(f"{path} cannot be read: {error.strerror}. Check its permissions.") from error
    except msgspec.DecodeError:
        raise Refusal(f"{path} is damaged. Delete it, and invite everyone again.") from None
