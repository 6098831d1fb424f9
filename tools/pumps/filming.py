"""Rough, small, grey films of simulated people. They show motion, and are not for MediaPipe."""

import cmath
import math
from dataclasses import replace
from functools import cache
from random import Random

import cv2
import numpy as np
from numpy.typing import NDArray

from tools.pumps.acting import HandPart, pumper, spread, talker
from tools.render.skeleton import joints_cm
from vision.core.frame import Pixels
from vision.core.seats import PictureBox
from vision.inference.regions import Floats

PALM_CM = 9.3
SUBPIXEL_BITS = 4
Points = NDArray[np.complex128]


@cache
def _joints(start: str, end: str, eighths: int) -> Floats:
    return joints_cm(start, end, eighths / 8) / np.float32(PALM_CM)


class RoughFilm:
    """One seat in one room, before one camera. Each of these is drawn by lot, with whatever spoils it."""

    def __init__(self, rng: Random, parts: list[HandPart]) -> None:
        self._rng, self.noise = rng, np.random.default_rng(rng.getrandbits(32))
        self.parts = parts
        across = spread(rng, 2.6, 16)
        self.palm_px = float(np.clip(spread(rng, 60, 150) / across, 4.5, 30))
        width = round(across * self.palm_px)
        self.size_wh = width, round(width * rng.uniform(0.6, 1.3))
        overhead = rng.random() < 0.25
        self.turn = (
            rng.choice([rng.uniform(0, math.tau), rng.randrange(4) * math.pi / 2]) if overhead else 0.0
        )
        wrist, angle = (last := parts[-1].stance_at(min(parts[-1].lands_s, 1))).wrist, last.angle
        off_centre = complex(rng.gauss(0, 0.1), rng.gauss(0.05, 0.1)) * across
        self._middle = wrist - 0.8j * cmath.exp(1j * angle) - off_centre
        self.seat, self._drawn = PictureBox(0, 0, 1, 1), list(parts)
        if across > 6 and rng.random() < 0.3:
            self._add_neighbour(across)
        self._skin = rng.uniform(35, 220)
        self._shades = [self._skin * self.noise.normal(1, spread(rng, 0.04, 0.2), 9) for _ in self._drawn]
        self._rolls = [(rng.uniform(0, math.tau), rng.uniform(0.6, 1)) for _ in self._drawn]
        self._shirt, self._has_body = rng.uniform(15, 230), across > 4 and rng.random() < 0.6
        self._head = complex(rng.gauss(0, 2), rng.gauss(-2, 1.5)) * (not parts[-1].is_at_face) + wrist - 1.5j
        self._body_sway, self._shadow = spread(rng, 0.005, 0.25), rng.random() < 0.3
        self._rooms = self._room(), self._room()
        self._shutter_s = rng.choice([0, 1 / 100, 1 / 60, 1 / 30])
        dim = rng.random() < 0.2
        self._gain = spread(rng, 0.15, 0.6) if dim else 1.0
        grain = rng.uniform(0.3, 3) if dim else spread(rng, 0.1, 2.5)
        self._grain = self.noise.normal(0, grain, (7, *self.size_wh[::-1])).astype(np.float32)
        self._bands = rng.uniform(0.03, 0.16) * (rng.random() < 0.08), rng.uniform(8, 30), rng.uniform(15, 75)
        self._shake = spread(rng, 0.02, 0.5) * (rng.random() < 0.15)
        self._cut_s = rng.uniform(-2.2, -0.9) if rng.random() < 0.2 else -math.inf
        stalls_s = rng.uniform(-0.6, 0.4) if rng.random() < 0.12 else math.inf
        self._stall_s = stalls_s, stalls_s + rng.uniform(0.2, 0.65)
        self._stalls_alone = rng.random() < 0.4  # as one guest in a call does
        self._starts_s = rng.uniform(-2, -0.5) if rng.random() < 0.15 else -math.inf  # paused until then
        self._ends_s = max(parts[-1].lands_s, 0) + rng.uniform(0.35, 1) if rng.random() < 0.1 else math.inf

    def shown_s(self, at_s: float) -> float:
        """The moment that the picture shows, which is an earlier one while it stalls."""
        at_s = min(max(at_s, self._starts_s), self._ends_s)
        return self._stall_s[0] if self._stall_s[0] < at_s < self._stall_s[1] else at_s

    def joints_px(self, number: int, at_s: float) -> Points:
        """Of one hand, and then its elbow."""
        part, (roll, length) = self._drawn[number], self._rolls[number]
        stance, (start, end, share) = part.stance_at(at_s), part.shape_at(at_s)
        x, y, z = _joints(start, end, round(8 * share)).T
        flat = np.append(x * math.cos(roll) + z * math.sin(roll) - 1j * y * length, 2.7j)
        return np.asarray(
            self._placed(stance.wrist + flat * stance.size * cmath.exp(1j * stance.angle), at_s)
        )

    def picture(self, at_s: float) -> Pixels:
        shown_s = self.shown_s(at_s)
        canvas = self._exposure(shown_s).astype(np.float32)
        if (
            self._shutter_s
            and abs(self.joints_px(-1, shown_s) - self.joints_px(-1, shown_s - self._shutter_s)).max() > 2
        ):
            canvas = (canvas + self._exposure(shown_s - self._shutter_s)) / 2
        canvas = np.asarray(cv2.resize(canvas, self.size_wh, interpolation=cv2.INTER_AREA), np.float32)
        if shown_s != at_s and self._stalls_alone:
            canvas[:5, :5] = self._rng.uniform(0, 255)
        depth, waves, pace = self._bands
        light = self._gain * (1 + depth * np.sin(np.linspace(0, waves, len(canvas)) + pace * shown_s))
        grey = canvas * light[:, None].astype(np.float32) + self._grain[self._rng.randrange(len(self._grain))]
        return np.asarray(cv2.cvtColor(grey.clip(0, 255).astype(np.uint8), cv2.COLOR_GRAY2BGR), np.uint8)

    def _add_neighbour(self, across: float) -> None:
        """Out of step in the next seat, and reaching over the border."""
        rng, side = self._rng, self._rng.choice((-1, 1))
        part = pumper(rng, rng.gauss(0, 0.3)) if rng.random() < 0.7 else talker(rng)
        beyond = self._middle + side * across * rng.uniform(0.25, 0.5) / cmath.exp(1j * self.turn)
        part.stances = [replace(stance, wrist=stance.wrist + beyond) for stance in part.stances]
        self._drawn.insert(0, part)
        self.seat = PictureBox(0, 0, 0.75, 1) if side > 0 else PictureBox(0.25, 0, 1, 1)

    def hand_px(self, number: int, at_s: float) -> Points:
        """The joints of one of the seat's own hands."""
        return self.joints_px(number - len(self.parts), self.shown_s(at_s))[:-1]

    def _jolt(self, at_s: float) -> complex:
        if not self._shake:
            return 0
        x, y = (math.sin(a * at_s + a) + 0.3 * math.sin(b * at_s) for a, b in ((2.3, 11), (3.1, 14)))
        return self._shake * self.palm_px * complex(x, y)

    def _placed(self, palms: Points | complex, at_s: float) -> Points:
        turned = (palms - self._middle) * cmath.exp(1j * self.turn) * self.palm_px
        return np.asarray(turned + complex(*self.size_wh) / 2 + self._jolt(at_s))

    def _room(self) -> Pixels:
        """Twice the film's size, as all is drawn: a plain wall, or one with things on it."""
        rng, (width, height) = self._rng, (2 * side for side in self.size_wh)
        wall = self.noise.normal(
            rng.uniform(30, 220), spread(rng, 2, 40), (rng.randint(2, 9), rng.randint(2, 9))
        )
        room = np.asarray(
            cv2.resize(wall, (width, height), interpolation=cv2.INTER_CUBIC).clip(0, 255), np.uint8
        )
        for _ in range(rng.choice([0, 2, 10, 40])):
            x, y = rng.randrange(width), rng.randrange(height)
            corner = x + rng.randrange(width // 3), y + rng.randrange(height // 3)
            cv2.rectangle(room, (x, y), corner, (rng.uniform(10, 250),), cv2.FILLED)
        return room

    def _exposure(self, at_s: float) -> Pixels:
        canvas, jolt = self._rooms[at_s < self._cut_s].copy(), 2 * self._jolt(at_s)
        if jolt:
            matrix = np.array([[1, 0, jolt.real], [0, 1, jolt.imag]])
            canvas = np.asarray(
                cv2.warpAffine(canvas, matrix, canvas.shape[::-1], borderMode=cv2.BORDER_REFLECT), np.uint8
            )
        if at_s < self._cut_s:
            return canvas

        def stroke(points: Points, palms: float, level: float) -> None:
            line = (points * (2 << SUBPIXEL_BITS)).view(np.float64).astype(np.int32).reshape(-1, 2)
            thickness = max(round(2 * palms * self.palm_px), 1)
            cv2.polylines(canvas, [line], False, (float(level),), thickness, cv2.LINE_AA, SUBPIXEL_BITS)

        head = self._head + self._body_sway * complex(math.sin(1.7 * at_s), 0.4 * math.sin(5.3 * at_s))
        if self._has_body:
            stroke(self._placed(head + np.array([3.4j, 8j]), at_s), 4.2, self._shirt)
            stroke(self._placed(head + np.array([-0.3j, 0.3j]), at_s), 1.7, self._skin * 0.95)
            stroke(self._placed(head + np.array([-0.5, 0.5]), at_s), 0.2, self._skin * 0.5)
        for number, shades in enumerate(self._shades):
            joints = self.joints_px(number, at_s)
            if self._shadow:
                stroke(joints[[21, 0, 10]] + (0.5 + 0.5j) * self.palm_px, 0.8, self._rooms[0][0, 0] * 0.7)
            if self._has_body:
                stroke(np.array([joints[21], self._placed(head + 2.2j, at_s)]), 0.9, self._shirt * 0.85)
            stroke(joints[[0, 21]], 0.6, shades[0])
            stroke(joints[[5, 0, 17, 9]], 0.45, shades[1])
            for finger in range(5):
                stroke(joints[1 + 4 * finger : 5 + 4 * finger], 0.21, shades[2 + finger])
        return canvas
