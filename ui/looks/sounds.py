"""Each look's sounds, played from a short score on synthesised instruments."""

import io
import tomllib
import wave
from collections.abc import Callable
from enum import StrEnum, auto
from functools import cache

import numpy as np
from numpy.typing import NDArray

from ui.looks.look import ASSETS

RATE_HZ = 22050
_PEAK = 0.45  # of full scale: cues overlap, and sit under people talking
_EDGE_S = 0.003  # each note fades in and out, or it would click
_SEMITONES = "C C# D D# E F F# G G# A A# B".split()  # noqa: SIM905
Signal = NDArray[np.float64]


class Cue(StrEnum):
    """Each has a twin on the screen."""

    BEAT = auto()
    SHOOT = auto()
    LOCK = auto()
    BUILD = auto()  # leads up to the reveal
    REVEAL = auto()  # its impact
    TIE = auto()
    BREAK = auto()  # a point is lost
    DEFEAT = auto()
    MORTAL = auto()
    VICTORY = auto()
    PROBLEM = auto()


def wave_file(sound_set: str, cue: str) -> bytes | None:
    if sound_set not in _scores() or cue not in list(Cue):
        return None
    buffer = io.BytesIO()
    with wave.open(buffer, "wb") as file:
        file.setparams((1, 2, RATE_HZ, 0, "NONE", ""))
        file.writeframes(samples(sound_set, Cue(cue)))
    return buffer.getvalue()


@cache
def samples(sound_set: str, cue: Cue) -> bytes:
    """16-bit mono. What a set leaves out is as in the plain one."""
    score = _scores()[sound_set].get(cue) or _scores()["plain"][cue]
    notes = [_note(*note.split()) for note in score.split(",")]
    mix = np.zeros(max(map(len, notes)))
    for note in notes:
        mix[: len(note)] += note
    return (mix * _PEAK / max(1.0, np.abs(mix).max()) * 32767).astype("<i2").tobytes()


@cache
def _scores() -> dict[str, dict[str, str]]:
    scores: dict[str, dict[str, str]] = tomllib.loads((ASSETS / "sounds.toml").read_text("utf-8"))["sets"]
    return scores


def _note(instrument: str, pitch: str, start_s: str, length_s: str, level: str = "1") -> Signal:
    time_s = np.arange(round(float(length_s) * RATE_HZ)) / RATE_HZ
    first, _, last = pitch.partition(">")
    hertz = np.geomspace(_hertz(first), _hertz(last or first), len(time_s))
    turn = np.cumsum(hertz) * 2 * np.pi / RATE_HZ
    edges = np.minimum(1, np.minimum(time_s, time_s[::-1]) / _EDGE_S)
    sound = _INSTRUMENTS[instrument](turn, time_s / time_s[-1]) * edges * float(level)
    return np.concatenate([np.zeros(round(float(start_s) * RATE_HZ)), sound])


def _hertz(pitch: str) -> float:
    return float(440 * 2 ** (int(pitch[-1]) - 4 + (_SEMITONES.index(pitch[:-1]) - 9) / 12))


def _partials(turn: Signal, age: Signal, partials: dict[float, float], damping: float) -> Signal:
    """A struck or plucked thing, whose higher partials die first."""
    waves = [level * np.sin(turn * at) * np.exp(-age * damping * at) for at, level in partials.items()]
    return np.asarray(np.sum(waves, axis=0) * (1 - age) / sum(partials.values()))


def _noise(turn: Signal) -> Signal:
    """Random values joined by lines, four to a cycle, so that pitch sets how bright it is."""
    places = turn * 2 / np.pi
    values = np.random.default_rng(0).uniform(-1, 1, int(places[-1]) + 2)
    return np.asarray(np.interp(places, np.arange(len(values)), values))


def _brass(turn: Signal, age: Signal) -> Signal:
    breath = np.minimum(1, age * 12) * np.minimum(1, (1 - age) * 3)
    return np.asarray(np.sum([np.sin(turn * n) * breath ** (1 + n / 2) / n for n in range(1, 8)], axis=0) / 2)


# From a note's phase, and its age from 0 to 1.
_INSTRUMENTS: dict[str, Callable[[Signal, Signal], Signal]] = {
    "tone": lambda turn, age: _partials(turn, age, {1: 1, 2: 0.3}, 1),
    "string": lambda turn, age: _partials(turn, age, {n: 1 / n for n in range(1, 8)}, 0.9),
    "bell": lambda turn, age: _partials(turn, age, {1: 1, 2: 0.6, 2.76: 0.45, 4.07: 0.25}, 1.2),
    "wood": lambda turn, age: _partials(turn, age, {1: 1, 2.57: 0.5, 3.9: 0.3}, 3),
    "drum": lambda turn, age: np.tanh(2 * np.sin(turn)) * (1 - age) ** 3,
    "chip": lambda turn, age: np.tanh(6 * np.sin(turn)) * (1 - age) ** 0.6 / 2,
    "whistle": lambda turn, age: np.sin(turn + 0.8 * np.sin(turn / 140)) * np.sin(np.pi * age**0.6) / 2,
    "brass": _brass,
    "crash": lambda turn, age: _noise(turn) * (1 - age) ** 4,
    "swell": lambda turn, age: _noise(turn) * age**2,
}
