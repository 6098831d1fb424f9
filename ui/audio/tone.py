"""A short note whose pitch says how near something is."""

import math
from array import array

import pygame

_LENGTH_S = 0.08
_FAR_HZ, _OCTAVES = 220, 2
_LOUDNESS = 9000  # of 32767


def play_tone(nearness: float) -> None:
    """From 0 to 1. Silent where there is no sound device."""
    if mixer := pygame.mixer.get_init():
        count, turn = round(mixer[0] * _LENGTH_S), math.tau * _FAR_HZ * 2 ** (_OCTAVES * nearness) / mixer[0]
        wave = (_LOUDNESS * math.sin(math.pi * n / count) * math.sin(turn * n) for n in range(count))
        pygame.mixer.Sound(buffer=array("h", map(round, wave))).play()
