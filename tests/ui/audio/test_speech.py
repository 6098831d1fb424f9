import queue
import sys
import threading
from contextlib import closing
from types import SimpleNamespace

import pygame
import pytest

from ui.audio import screen_readers, speech
from ui.audio.sound import Cue, Sounds
from ui.audio.speech import Speech
from ui.audio.voices import Manner

PATIENCE_S = 30


class Backend:
    """Stands in for one of the speech library's."""

    voices_count = 3
    features = SimpleNamespace(is_supported_at_runtime=True)

    def __init__(self, name):
        self.name, self.rate, self.voice = name, None, None
        self.busy, self.found_busy = False, threading.Semaphore(0)
        self.free, self.heard = threading.Event(), queue.Queue()
        self.free.set()

    @property
    def speaking(self):
        if busy := self.busy:
            self.found_busy.release()
        return busy

    def output(self, text, interrupt):
        self.free.wait()
        self.busy = True
        self.heard.put((text, interrupt))

    def stop(self):
        self.heard.put(("", True))

    def get_voice_name(self, number):
        return ("Amélie", "Zira", "David")[number]

    def get_voice_language(self, number):
        return ("fr-CA", "en-US", "en-US")[number]

    def next(self):
        return self.heard.get(timeout=PATIENCE_S)

    def until(self, last):
        lines = []
        while last not in lines:
            lines += self.next()[0].splitlines()
        return lines


@pytest.fixture
def machine(monkeypatch):
    """Backends by the library's names, the system's voice as BEST, and a reader that the library misses."""
    machine = SimpleNamespace(backends={"BEST": Backend("SAPI")}, reader="", looks=queue.Queue())

    class Context:
        def create(self, name):
            if name not in machine.backends:
                raise ValueError("Invalid or unsupported backend")
            return machine.backends[name]

        def create_best(self):
            return self.create("BEST")

    class Names(dict):
        def __missing__(self, name):
            return name

    def running():
        machine.looks.put(reader := machine.reader)
        return reader

    monkeypatch.setitem(
        sys.modules, "prism", SimpleNamespace(Context=Context, BackendId=Names(), PrismError=OSError)
    )
    monkeypatch.setattr(screen_readers, "running", running)
    monkeypatch.setattr(speech, "_LOOK_AGAIN_S", 0.01)
    monkeypatch.setattr(speech, "_TREE_PATIENCE_S", 0)
    yield machine
    for thread in threading.enumerate():  # they must not outlive the stand-in
        if thread.name == "speech":
            thread.join(PATIENCE_S)


def test_saying_never_waits_for_the_voice_and_keeps_its_order(machine):
    voice = machine.backends["BEST"]
    voice.free.clear()
    with closing(Speech("on")) as talk:
        talk.say("Aim outguns Speed.")
        talk.say("Joe is late.", interrupt=False, follows=True)
        assert voice.heard.empty()
        voice.free.set()
        assert voice.until("Joe is late.") == ["Aim outguns Speed.", "Joe is late."]
        assert talk.last == "Aim outguns Speed.\nJoe is late."


def test_a_voice_with_no_queue_is_left_to_finish_unless_a_key_cuts_in(machine):
    voice = machine.backends["BEST"] = Backend("OneCore")
    with closing(Speech("on")) as talk:
        talk.say("One")
        assert voice.next() == ("One", True)
        talk.say("Two", interrupt=False)
        assert voice.found_busy.acquire(timeout=PATIENCE_S) and voice.found_busy.acquire(timeout=PATIENCE_S)
        assert voice.heard.empty()
        voice.busy = False
        assert voice.next() == ("Two", False)
        talk.say("Three", interrupt=False)
        talk.say("Menu")
        assert voice.next() == ("Menu", True)


@pytest.mark.parametrize(("reader", "speaks"), [("Orca", "BEST"), ("Narrator", "UIA")])
def test_a_screen_reader_is_noticed_when_it_starts(machine, reader, speaks):
    machine.backends["UIA"] = Backend("UIA")
    with closing(Speech("auto")) as talk:
        talk.say("Unheard")
        for _ in range(3):
            machine.looks.get(timeout=PATIENCE_S)
        machine.reader = reader
        while not machine.looks.get(timeout=PATIENCE_S):
            pass
        talk.say("Heard")
        assert machine.backends[speaks].next() == ("Heard", True)


@pytest.mark.parametrize(
    ("reader", "tree_is_read", "first"),
    [(True, True, "Aim wins."), (True, False, "Undo."), (False, True, "Undo.")],
)
def test_the_focus_is_left_to_a_screen_reader_that_reads_the_tree(machine, reader, tree_is_read, first):
    voice = machine.backends.setdefault("NVDA" if reader else "BEST", Backend("NVDA"))
    with closing(Speech("on")) as talk:
        if tree_is_read:
            talk.tree_is_read.set()
        talk.say("Undo.", in_tree=True)
        talk.say("Aim wins.", interrupt=False)
        assert voice.until("Aim wins.")[0] == first


def test_the_rate_and_the_voice_are_set(machine):
    voice = machine.backends["BEST"]
    with closing(Speech("on", Manner(70, "David"))) as talk:
        talk.say("One")
        voice.next()
        assert (voice.rate, voice.voice, talk.voice_names) == (0.7, 2, ["Zira", "David"])


def test_with_no_speech_library_there_is_no_voice(monkeypatch):
    monkeypatch.setitem(sys.modules, "prism", None)
    assert speech.open_voice(system_voice=True) is None


def test_a_machine_with_no_sound_device_plays_on_in_silence(monkeypatch, capfd):
    pygame.mixer.quit()
    monkeypatch.setenv("SDL_AUDIODRIVER", "no such driver")
    sounds = Sounds()
    sounds.play(Cue.BEAT)
    assert sounds.problem
    assert capfd.readouterr().err == ""
