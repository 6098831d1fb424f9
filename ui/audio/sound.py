"""Plays a look's sounds at the table."""

import pygame

from ui.looks.sounds import RATE_HZ, samples
from ui.looks.sounds import Cue as Cue
from vision.core.native_log import native_log_hidden

_BUFFER_SAMPLES = 256  # 12 ms, so that a beat is heard with the frame that shows it


class Sounds:
    """Silent where there is no sound device; `problem` then says why."""

    def __init__(self) -> None:
        self.problem = ""
        try:
            with native_log_hidden():
                pygame.mixer.init(RATE_HZ, -16, 1, _BUFFER_SAMPLES, allowedchanges=0)
        except pygame.error as error:
            self.problem = str(error)

    def play(self, cue: Cue, sound_set: str = "plain") -> None:
        if not self.problem:
            pygame.mixer.Sound(buffer=samples(sound_set, cue)).play()
