import queue
import threading

import pygame

from ui.audio import speech
from ui.audio.sound import Cue, Sounds
from ui.audio.speech import Speech


class SlowVoice:
    """Stands in for a screen reader that takes its time."""

    def __init__(self):
        self.free = threading.Event()
        self.heard = queue.Queue()

    def output(self, text, interrupt):
        self.free.wait()
        self.heard.put((text, interrupt))


def test_saying_never_waits_for_the_voice_and_keeps_its_order(monkeypatch):
    voice = SlowVoice()
    monkeypatch.setattr(speech, "open_voice", lambda system_voice: voice)
    announcer = Speech("on")
    announcer.say("One")
    announcer.say("Aim outguns Speed.")
    announcer.say("Joe is late.", interrupt=False)
    assert voice.heard.empty()
    voice.free.set()
    heard = [voice.heard.get(timeout=30) for _ in range(3)]
    assert heard == [("One", True), ("Aim outguns Speed.", True), ("Joe is late.", False)]
    assert announcer.last == "Aim outguns Speed.\nJoe is late."
    announcer.close()


def test_the_system_voice_speaks_only_when_asked_for(monkeypatch):
    asked = queue.Queue()
    monkeypatch.setattr(speech, "open_voice", lambda system_voice: asked.put(system_voice))
    announcer = Speech("auto")
    announcer.say("One")
    assert asked.get(timeout=30) is False
    announcer.mode = "on"
    announcer.say("Two")
    assert asked.get(timeout=30) is True
    announcer.close()


def test_a_machine_with_no_sound_device_plays_on_in_silence(monkeypatch, capfd):
    pygame.mixer.quit()
    monkeypatch.setenv("SDL_AUDIODRIVER", "no such driver")
    sounds = Sounds()
    sounds.play(Cue.BEAT)
    assert sounds.problem
    assert capfd.readouterr().err == ""
