"""The table's few sounds, synthesised at start-up. Each has a twin on the screen."""

import math
from array import array
from enum import Enum

import pygame

from vision.core.native_log import native_log_hidden

_RATE_HZ = 22050
_BUFFER_SAMPLES = 256  # 12 ms, so that a beat is heard with the frame that shows it
_LOUDNESS = 11000  # of 32767
_ATTACK_S = 0.004  # avoids a click


class Cue(Enum):
    """Notes as (hertz, seconds)."""

    BEAT = ((440, 0.09),)
    SHOOT = ((880, 0.2),)
    LOCK = ((587, 0.05),)
    REVEAL = ((659, 0.08), (988, 0.18))
    VICTORY = ((523, 0.1), (659, 0.1), (784, 0.1), (1047, 0.3))
    PROBLEM = ((262, 0.1), (208, 0.18))


class Sounds:
    """Silent where there is no sound device; `problem` then says why."""

    def __init__(self) -> None:
        self.problem = ""
        self._sounds: dict[Cue, pygame.mixer.Sound] = {}
        try:
            with native_log_hidden():
                pygame.mixer.init(_RATE_HZ, -16, 1, _BUFFER_SAMPLES, allowedchanges=0)
            self._sounds = {cue: pygame.mixer.Sound(buffer=_samples(cue)) for cue in Cue}
        except pygame.error as error:
            self.problem = str(error)

    def play(self, cue: Cue) -> None:
        if cue in self._sounds:
            self._sounds[cue].play()


def _samples(cue: Cue) -> bytes:
    samples = array("h")
    for hertz, length_s in cue.value:
        for index in range(int(length_s * _RATE_HZ)):
            time_s = index / _RATE_HZ
            level = min(1, time_s / _ATTACK_S) * (1 - time_s / length_s) ** 2
            turn = math.tau * hertz * time_s
            samples.append(int(_LOUDNESS * level * (math.sin(turn) + 0.3 * math.sin(2 * turn))))
    return samples.tobytes()
