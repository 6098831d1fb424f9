"""The files that users name in commands: read however an editor saved them, and never written over."""

import codecs
from pathlib import Path

from game.core.errors import Refusal

MAX_FILE_BYTES = 1_000_000
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def decode(data: bytes) -> str:
    """Text with Unix line ends, from UTF-8, UTF-16, UTF-32 or the Western Windows code page."""
    encoding = next((name for mark, name in _MARKS if data.startswith(mark)), "utf-8-sig")
    if encoding == "utf-8-sig" and b"\0" in data[:2]:
        encoding = "utf-16-be" if data[0] == 0 else "utf-16-le"
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError:
        text = data.decode("cp1252", errors="replace")
    return text.replace("\r\n", "\n").replace("\r", "\n")


class Files:
    def read(self, name: str) -> str:
        path = self._path(name)
        try:
            if not path.is_file():
                raise Refusal(f"There is no file called {name}. Check its name and folder.")
            with path.open("rb") as file:
                data = file.read(MAX_FILE_BYTES + 1)
        except OSError as error:
            raise Refusal(f"{name} cannot be read: {error.strerror}. Check its permissions.") from error
        if len(data) > MAX_FILE_BYTES:
            raise Refusal(
                f"{name} is over {MAX_FILE_BYTES // 1_000_000} MB. Check that it is the right file."
            )
        return decode(data)

    def write(self, name: str, text: str) -> None:
        path = self._path(name)
        created = False
        try:
            with path.open("x", encoding="utf-8") as file:
                created = True
                file.write(text)
        except FileExistsError as error:
            raise Refusal(f"{name} already exists. Choose another name, or move it first.") from error
        except OSError as error:
            if created:
                path.unlink(missing_ok=True)
            raise Refusal(f"{name} cannot be written: {error.strerror}. Choose another folder.") from error

    def require(self) -> None:
        """Refuse if this caller may not choose files."""

    def _path(self, name: str) -> Path:
        self.require()
        try:
            return Path(name).expanduser()
        except RuntimeError:  # "~someone" who has no home folder
            return Path(name)


class NoFiles(Files):
    """What a command from the network gets."""

    def require(self) -> None:
        raise Refusal("Commands over HTTP cannot read or write files. Use the window or the console.")
