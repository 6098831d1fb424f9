"""Announcements through a screen reader or the system voice, on a thread, so that none can delay a beat."""

import queue
import threading
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import prism

NO_VOICE = "No screen reader or system voice was found. On Linux, install speech-dispatcher and espeak-ng."
_SCREEN_READERS = ("NVDA", "JAWS", "VOICE_OVER", "ORCA", "ZDSR", "ZOOM_TEXT", "PC_TALKER", "SENSE_READER")


def open_voice(*, system_voice: bool) -> "prism.Backend | None":
    """A running screen reader, else the system voice if that is wanted. It may take seconds."""
    try:
        import prism

        context = prism.Context()
        for name in _SCREEN_READERS:
            try:
                reader = context.create(prism.BackendId[name])
            except (ValueError, prism.PrismError):
                continue
            if reader.features.is_supported_at_runtime:
                return reader
        return context.create_best() if system_voice else None
    except (ImportError, OSError, ValueError):
        return None


class Speech:
    """`mode` is the speech setting. `last` is kept even when nothing is spoken, for the repeat key."""

    def __init__(self, mode: str) -> None:
        self.mode = mode
        self.last = ""
        self.missing = False  # speech is on, and there is nothing to speak with
        self._waiting: queue.SimpleQueue[tuple[str, str, bool] | None] = queue.SimpleQueue()
        threading.Thread(target=self._speak, name="speech", daemon=True).start()

    def say(self, text: str, *, interrupt: bool = True) -> None:
        if text:
            self.last = text if interrupt else f"{self.last}\n{text}"[-4000:]
            self._waiting.put((self.mode, text, interrupt))

    def close(self) -> None:
        self._waiting.put(None)

    def _speak(self) -> None:
        voice, opened_for = None, "off"
        while next_up := self._waiting.get():
            mode, text, interrupt = next_up
            if mode != opened_for:
                opened_for = mode
                voice = None if opened_for == "off" else open_voice(system_voice=opened_for == "on")
                self.missing = voice is None and opened_for == "on"
            if voice and not _output(voice, text, interrupt):
                voice, opened_for = None, "off"  # the screen reader quit or restarted: look again


def _output(voice: "prism.Backend", text: str, interrupt: bool) -> bool:
    import prism

    try:
        voice.output(text, interrupt)
    except prism.PrismError:
        return False
    return True
