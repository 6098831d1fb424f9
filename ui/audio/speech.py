"""Announcements through a screen reader or the system voice, on a thread, so that none can delay a beat."""

import math
import re
import threading
import time
from collections import deque
from typing import NamedTuple

from ui.audio.voices import Manner, Voice, Voices

NO_VOICE = "No screen reader or system voice was found. On Linux, install speech-dispatcher and espeak-ng."
_LOOK_AGAIN_S = 3.0  # for a screen reader that has started or quit
_TREE_PATIENCE_S = 1.0  # for a reader that was just found to ask for the window's tree
_GATHER_S = 0.02  # what is said within this time goes to the voice together
_UNENDED = re.compile(r"(?<=\w)\n")  # voices run straight on over a line's end
_MOST_WAITING = 50
_CHARS_A_SECOND = 15  # about 170 words a minute, the usual rate of system voices


def open_voice(*, system_voice: bool) -> Voice | None:
    """A running screen reader, else the system voice if that is wanted. It may take seconds."""
    voices = Voices()
    return voices.open(reader) if (reader := voices.reader()) or system_voice else None


class _Utterance(NamedTuple):
    text: str
    interrupt: bool
    in_tree: bool


class Speech:
    """`mode` is the speech setting. `last` is kept even when nothing is spoken, for the repeat key."""

    def __init__(self, mode: str, manner: Manner | None = None) -> None:
        self.mode, self.manner = mode, manner or Manner()
        self.last = ""
        self.missing = False  # speech is on, and there is nothing to speak with
        self.voice: Voice | None = None
        self.voice_names: list[str] = []
        self.tree_is_read = threading.Event()  # set by the window, while something reads its tree
        self._quiet_at_s = 0.0
        self._waiting: deque[_Utterance] = deque(maxlen=_MOST_WAITING)
        self._lock = threading.Lock()
        self._stirred = threading.Event()
        self._closed = False
        threading.Thread(target=self._speak, name="speech", daemon=True).start()

    @property
    def talking(self) -> bool:
        """A guess from the length of the text, since few voices tell."""
        return self.voice is not None and time.perf_counter() < self._quiet_at_s

    @property
    def reader_reads_fields(self) -> bool:
        """Older Orcas ask for a field's text in a way that AccessKit does not answer. They do echo edits."""
        return not (self.voice and self.voice.reader == "Orca")

    def say(self, text: str, *, interrupt: bool = True, follows: bool = False, in_tree: bool = False) -> None:
        """`follows` joins it to the last, for repeating. `in_tree` leaves it to a reader of the tree."""
        if text:
            self.last = f"{self.last}\n{text}"[-4000:] if follows else text
            starts_s = time.perf_counter() if interrupt else max(time.perf_counter(), self._quiet_at_s)
            self._quiet_at_s = starts_s + len(text) / _CHARS_A_SECOND
            with self._lock:
                if interrupt:
                    self._waiting.clear()
                self._waiting.append(_Utterance(text, interrupt, in_tree))
            self._stirred.set()

    def mention(self, text: str, *, interrupt: bool, in_tree: bool) -> None:
        """Said in passing, so that the repeat key keeps the last announcement."""
        last = self.last
        self.say(text, interrupt=interrupt, in_tree=in_tree)
        self.last = last

    def close(self) -> None:
        self._closed = True
        self._stirred.set()

    def _speak(self) -> None:
        voices: Voices | None = None
        chosen_for: tuple[str, str, Manner] | None = None
        reader, looked_s = "", -math.inf
        while True:
            self._stirred.wait(_GATHER_S if self._waiting else _LOOK_AGAIN_S)
            self._stirred.clear()
            time.sleep(_GATHER_S)
            if self._closed:
                return
            if self.mode == "off":
                self.voice, self.missing, chosen_for = None, False, None
                self._say_all()
                continue
            voices = voices or Voices()
            if time.perf_counter() - looked_s >= _LOOK_AGAIN_S and not (self._waiting and self.voice):
                reader, looked_s = voices.reader(), time.perf_counter()
            if chosen_for != (wanted := (self.mode, reader, self.manner)):
                chosen_for = wanted
                self._choose(voices, reader)
            if not self._say_all():  # the screen reader quit or restarted: look again
                self.voice, chosen_for, looked_s = None, None, -math.inf

    def _choose(self, voices: Voices, reader: str) -> None:
        """A voice is opened afresh for each manner, since nothing else brings back its own rate."""
        known = self.voice and self.voice.reader
        voice = voices.open(reader) if reader or self.mode == "on" else None
        if voice:
            voice.take_on(self.manner)
        if reader and not known:
            self.tree_is_read.wait(_TREE_PATIENCE_S)
        self.voice, self.missing = voice, voice is None and (self.mode == "on" or bool(reader))
        self.voice_names = list(voice.choices) if voice else []

    def _say_all(self) -> bool:
        """As one text, since Speech Dispatcher's stop ends only one. Whether the voice still answers."""
        if not self._waiting:
            return True
        voice, busy = self.voice, self.voice and self.voice.must_finish_first
        with self._lock:
            interrupt = any(each.interrupt for each in self._waiting)
            if busy and not interrupt:
                return True
            batch = list(self._waiting)
            self._waiting.clear()
        if voice is None:
            return True
        tree_says_it = voice.reader and self.tree_is_read.is_set()
        text = "\n".join(each.text for each in batch if not (each.in_tree and tree_says_it))
        return voice.say(_UNENDED.sub(".\n", text), interrupt)
