"""What can speak: a running screen reader, or the system's voice. Only this touches prismatoid."""

from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

from ui.audio import screen_readers

if TYPE_CHECKING:
    import prism

_SCREEN_READERS = ("NVDA", "JAWS", "VOICE_OVER", "ORCA", "ZDSR", "ZOOM_TEXT", "PC_TALKER", "SENSE_READER")
_NO_QUEUE = ("OneCore",)  # it plays each text in place of the last, whether or not asked to interrupt


@dataclass(frozen=True)
class Manner:
    """For the system's voice. A screen reader's own has its own settings."""

    rate: int | None = None  # from 0 to 100
    voice: str = ""


class Voice:
    """`reader` names the screen reader that is running, which `is_reader` says is also what speaks."""

    def __init__(self, backend: "prism.Backend", reader: str = "", *, is_reader: bool = False) -> None:
        self.name, self.reader, self.is_reader = str(backend.name), reader, is_reader
        self._backend = backend

    @cached_property
    def choices(self) -> dict[str, int]:
        """The English voices, by name, less eSpeak's hundreds of variants."""
        with _if_it_can():
            backend = self._backend
            english = (
                n for n in range(backend.voices_count) if backend.get_voice_language(n).startswith("en")
            )
            return {name: n for n in english if "+" not in (name := backend.get_voice_name(n))}
        return {}

    @property
    def must_finish_first(self) -> bool:
        with _if_it_can():
            return self.name in _NO_QUEUE and bool(self._backend.speaking)
        return False

    def take_on(self, manner: Manner) -> None:
        with _if_it_can():
            if manner.voice and manner.voice in self.choices:
                self._backend.voice = self.choices[manner.voice]
        with _if_it_can():
            if manner.rate is not None:
                self._backend.rate = manner.rate / 100

    def say(self, text: str, interrupt: bool) -> bool:
        """Whether it still answers. With no text, it only falls silent."""
        with _if_it_can():
            if text:
                self._backend.output(text, interrupt)
            elif interrupt and not self.is_reader:  # a reader would cut off its own words
                self._backend.stop()
            return True
        return False


class Voices:
    """With no speech library, it finds nothing. Each call may take seconds."""

    def __init__(self) -> None:
        self._context = _open_library()

    def reader(self) -> str:
        """The screen reader that is running."""
        backends = ((name, self._backend(name)) for name in _SCREEN_READERS)
        usable = (name for name, backend in backends if backend and backend.features.is_supported_at_runtime)
        return next(usable, "") or screen_readers.running()

    def open(self, reader: str) -> Voice | None:
        """Narrator takes UI Automation's notices. Older Orcas take none, so the system's voice speaks."""
        if own := self._backend({"Narrator": "UIA", "Orca": ""}.get(reader, reader)):
            return Voice(own, reader, is_reader=True)
        return Voice(system, reader) if (system := self._backend("BEST")) else None

    def _backend(self, name: str) -> "prism.Backend | None":
        if not (self._context and name):
            return None
        import prism

        try:
            return (
                self._context.create_best() if name == "BEST" else self._context.create(prism.BackendId[name])
            )
        except (ValueError, prism.PrismError):
            return None


def _open_library() -> "prism.Context | None":
    with suppress(ImportError, OSError, RuntimeError):
        import prism

        return prism.Context()
    return None


def _if_it_can() -> suppress:
    """A backend refuses what it does not support."""
    import prism

    return suppress(prism.PrismError)
