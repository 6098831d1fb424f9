"""What the overlay keeps on disk: its token, the links, the page that waits for it, and being hidden."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Annotated

import msgspec

from calibration.storing import replace_file
from game.core.errors import Refusal
from game.kit.decoding import decode
from ui.web.overlay.buttons import NAMES

PAGE_FOLDER = Path(__file__).with_name("page")
_HIDDEN = "hidden"  # an empty file, there for as long as the overlay is hidden
_TOKEN_FORMAT = 1
_TOKEN_BYTES = 24
_LINKS = """\
Throwdown's remote control. Keep this file off your stream: its token lets a program run the game.
It is written anew whenever the overlay starts. For a new token, delete token.json.

Token: {token}

Links for a Stream Deck or Companion button (GET). "go" does what Space does.
Those that name a side and a shape correct that side's last throw.

{links}

Any command (POST):

curl -H "Authorization: Bearer {token}" --data-binary "undo" {origin}/command
"""


class _TokenVersion(msgspec.Struct):
    version: int


class _KeptToken(_TokenVersion):
    token: Annotated[str, msgspec.Meta(pattern=r"\A[A-Za-z0-9_-]{16,200}\Z")]  # it must fit in a link


def write_whole(path: Path, text: str) -> None:
    """A reader sees the old text or the new, never a part. Only the owner can read the file."""
    replace_file(path, text.encode(), durable=False)  # these files are written anew at each start


def keep_token(folder: Path) -> str:
    path = folder / "token.json"
    with _explained(path):
        if not path.exists():
            fresh = _KeptToken(_TOKEN_FORMAT, secrets.token_urlsafe(_TOKEN_BYTES))
            replace_file(path, msgspec.json.encode(fresh) + b"\n")
        text = decode(path.read_bytes(), str(path))
    try:
        if msgspec.json.decode(text, type=_TokenVersion).version > _TOKEN_FORMAT:
            raise Refusal(f"{path} is from a newer Throwdown. Update, or move that file to get a new token.")
        return msgspec.json.decode(text, type=_KeptToken).token
    except msgspec.DecodeError:
        raise Refusal(f"{path} is damaged. Delete it to get a new token, then renew your buttons.") from None


def was_hidden(folder: Path) -> bool:
    return (folder / _HIDDEN).exists()


def keep_hidden(folder: Path, hidden: bool) -> None:
    """A full disk must not keep a streamer from hiding the overlay now."""
    with suppress(OSError):
        if hidden:
            (folder / _HIDDEN).touch()
        else:
            (folder / _HIDDEN).unlink()


def write_links(folder: Path, origin: str, token: str) -> Path:
    path = folder / "links.txt"
    links = "\n".join(f"{name:<16}{origin}/do/{name}?token={token}" for name in NAMES)
    with _explained(path):
        write_whole(path, _LINKS.format(token=token, links=links, origin=origin))
    return path


def write_local_page(folder: Path, origin: str) -> Path:
    path = folder / "overlay.html"
    page = (PAGE_FOLDER / "waiting.html").read_text(encoding="utf-8").replace("{origin}", origin)
    with _explained(path):
        write_whole(path, page)
    return path


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise Refusal(
            f"The overlay cannot use {path}: {error.strerror}. Check the folder's permissions and free space."
        ) from error
