"""The files that users name in commands: read however an editor saved them, and never written over."""

from pathlib import Path
from weakref import WeakKeyDictionary

from game.core.errors import Refusal
from game.kit.decoding import decode

MAX_FILE_BYTES = 1_000_000
# Each holder of a lock, and its file. POSIX drops the lock when the process closes any descriptor of it.
LOCKED: WeakKeyDictionary[object, tuple[int, int]] = WeakKeyDictionary()


def identity(path: Path) -> tuple[int, int]:
    """The same for every path and link to one file."""
    status = path.stat()
    return status.st_dev, status.st_ino or hash(path.resolve())  # some cloud drives number no files


class Files:
    def read_text(self, name: str, encoding: str = "") -> str:
        other_cure = "name its encoding after the file's name, as in: encoding windows-1252"
        return decode(self.read_bytes(name), Path(name).name, encoding, other_cure)

    def read_bytes(self, name: str, most: int = MAX_FILE_BYTES) -> bytes:
        path = self._path(name)
        try:
            if not path.is_file():
                raise Refusal(f"There is no file called {name}. Check its name and folder.")
            if identity(path) in LOCKED.values():
                raise Refusal(f"{name} is the open campaign, or its spare copy. Name another file.")
            with path.open("rb") as file:
                data = file.read(most + 1)
        except OSError as error:
            raise Refusal(f"{name} cannot be read: {error.strerror}. Check its permissions.") from error
        if len(data) > most:
            raise Refusal(f"{name} is over {most // 1_000_000} MB. Check that it is the right file.")
        return data

    def write(self, name: str, content: str | bytes) -> None:
        path = self._path(name)
        created = False
        try:
            with path.open("xb") as file:
                created = True
                file.write(content.encode() if isinstance(content, str) else content)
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
