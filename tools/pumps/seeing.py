"""What MediaPipe and the shape network would say of a simulated hand, errors included."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from random import Random

import numpy as np

from tools.pumps.acting import HandPart, spread
from tools.pumps.trials import FilmFrame, Trial
from vision.core.calls import Act
from vision.inference.regions import Floats
from vision.inference.shapes import softmax
from vision.throws.evidence import Evidence, Glimpse
from vision.tracking.motion import MEMORY_S
from vision.tracking.trace import turned

CLASSES = {"rock": 0, "paper": 1, "open": 1, "scissors": 2, "pointing": 3, "thumbs-up": 3}


@dataclass(frozen=True)
class Seen:
    """The evidence in one frame, by each hand's number."""

    frame: FilmFrame
    hands: dict[int, Evidence]
    lately: list[Evidence]  # the last of every hand
    blur: Evidence | None


class Eye:
    """For one hand in one room. Most of its errors last, so more looks do not average them away."""

    def __init__(self, rng: Random, part: HandPart, trial: Trial) -> None:
        self._rng, self._part, self._trial = rng, part, trial
        self._noise = np.random.default_rng(rng.getrandbits(32))
        self._blurs_at = spread(rng, 2.5, 14)  # palms a second
        self._presence = rng.uniform(0.5, 1) if rng.random() < 0.12 else 1 - spread(rng, 0.002, 0.06)
        self._scores, self._jitters = {}, {}
        for name in dict.fromkeys(name for _, name in part.shapes):
            shape = CLASSES.get(name, rng.choices(range(4), [2, 5, 0.5, 2.5])[0])
            careful = part.is_meant and name in CLASSES
            unsure = rng.random() < (
                0.6 if not careful else 0.3 if shape == 3 or self._presence < 0.9 else 0.1
            )
            # The runner-up to a throw is usually no throw, and now and then it wins.
            second = rng.choices(range(4), [1, 1, 1, 6 if careful else 3])[0]
            scores = np.eye(4)[shape] * 7
            if unsure and second != shape:
                scores[second] = 7 - (rng.gauss(2, 1.2) if careful else rng.uniform(0, 3.5))
            self._scores[name] = scores + self._noise.normal(0, 0.5, 4)
            self._jitters[name] = rng.uniform(0.3, 1 if careful else 1.8)
        self._askew = rng.gauss(0, 0.2) if rng.random() < 0.92 else rng.uniform(0, math.tau)
        self._size = rng.lognormvariate(0, 0.15)
        self.sees_face = rng.random() < (
            0.3 * part.is_at_face if part.act else 0.95 if part.is_at_face else 0.2
        )

    def glimpse(self, frame: FilmFrame, place_px: complex) -> Glimpse | None:
        rng, part = self._rng, self._part
        stance, (start, end, share) = part.stance_at(frame.shown_s), part.shape_at(frame.shown_s)
        blur = abs(stance.wrist - part.stance_at(frame.shown_s - 0.02).wrist) / 0.02 / self._blurs_at
        if rng.random() < max(blur - 0.6, (1 - self._presence) / 3):
            return None
        done = min(max(share * 1.6 - 0.35, 0), 1)
        scores = self._scores[start] * (1 - done) + self._scores[end] * done
        if 0.25 < share < 0.8:  # fingers that are opening pass through other shapes
            scores = scores + np.eye(4)[rng.choices(range(4), [1, 1, 2, 5])[0]] * rng.uniform(0, 7)
        if blur > 0.5 and rng.random() < 0.15:  # a blurred fist can look like anything
            scores = np.eye(4)[rng.randrange(4)] * rng.uniform(2, 7)
        scores = scores / (1 + blur * rng.random()) + self._noise.normal(0, self._jitters[end], 4)
        if rng.random() < 0.015:  # a bad fit
            scores = self._noise.normal(0, 1.5, 4)
        floor = spread(rng, 0.002, 0.008)
        odds: Floats = softmax(scores) * np.float32(1 - 4 * floor) + np.float32(floor)
        presence = 1 - min((1 - self._presence) * rng.lognormvariate(0, 0.5) + 0.2 * blur * rng.random(), 0.7)
        upright = math.cos(stance.angle + self._trial.turn + self._askew + rng.gauss(0, 0.1))
        return Glimpse(
            frame.time_s, odds, odds, presence, place_px, self._trial.palm_px * self._size, upright
        )


def retold(trial: Trial, rng: Random) -> list[Trial]:
    """The trial by a camera that may be turned. A fist that is held up also stands for one yet to open."""
    part = trial.parts[-1]
    held = trial.counted and part.act is Act.RAISED and part.thrown == "rock"
    trials = [trial] * (3 if held else 1)
    if held:
        opens_s = 0.7 * min(rng.random(), rng.random())
        closed = replace(part, act=Act.FORMED, thrown="paper", lands_s=opens_s, shown_s=(opens_s, math.inf))
        frames = [frame for frame in trial.frames if frame.time_s < opens_s]
        trials.append(Trial([*trial.parts[:-1], closed], frames, True, trial.palm_px, trial.turn))
    overhead = 0.3 if held else 0.2 if part.act is Act.PUMPED else 0.12
    angles = (rng.uniform(0, math.tau) if rng.random() < overhead else rng.gauss(0, 0.15) for _ in trials)
    return list(map(_turned, trials, angles))


def _turned(trial: Trial, angle: float) -> Trial:
    frames = [
        replace(
            frame,
            traces={number: turned(trace, angle) for number, trace in frame.traces.items()},
            blur=None if frame.blur is None else turned(frame.blur, angle),
        )
        for frame in trial.frames
    ]
    return Trial(trial.parts, frames, trial.counted, trial.palm_px, trial.turn + angle)


def seen(trial: Trial, rng: Random) -> Iterator[Seen]:
    """One way in which the reader's looks may have fallen."""
    eyes = [Eye(rng, part, trial) for part in trial.parts]
    pasts: list[list[Glimpse]] = [[] for _ in eyes]
    glancing, missing = rng.choice([0, 0.5, 0.8, 1]), rng.choice([0, 0, 0.1, 0.4])
    blurred = rng.choice([-1, -1, 0])  # the hand that the reader takes the blur for
    found_s = -math.inf if rng.random() < 0.8 else min(trial.parts[-1].lands_s, 0.3) + rng.uniform(0, 0.3)
    found_late = range(rng.randrange(len(eyes)), len(eyes))
    glanced_s = -math.inf
    lately: dict[int, Evidence] = {}
    for frame in trial.frames:
        lands_s = trial.parts[-1].lands_s
        early = frame.time_s < (min(lands_s, 0.3) - 0.1 if trial.counted else lands_s - 0.1)
        early &= not trial.counted or frame.time_s < -0.05 or lands_s < math.inf
        due = frame.time_s - glanced_s > (0.2 if frame.is_judged else 0.45) or not early
        looks = due and rng.random() > missing and (frame.is_judged or rng.random() < glancing)
        glanced_s = frame.time_s if due else glanced_s
        blur = None
        if frame.blur is not None:
            blur = Evidence(frame.time_s, frame.blur, pasts[blurred], is_blur=True)
        hands = {}
        for number, place_px in frame.places_px.items() if looks else ():
            if frame.time_s < found_s and number in found_late:
                continue
            if (glimpse := eyes[number].glimpse(frame, place_px)) is None:
                pasts[number] = [] if rng.random() < 0.1 else pasts[number]
                continue
            pasts[number] = [*(old for old in pasts[number] if old.time_s > frame.time_s - MEMORY_S), glimpse]
            if number in frame.traces:
                at_face = eyes[number].sees_face and glimpse.odds.argmax() == 0 and len(pasts[number]) > 1
                hands[number] = Evidence(
                    frame.time_s, frame.traces[number], pasts[number], is_at_face=at_face
                )
        if frame.is_judged:
            lately |= hands
            yield Seen(frame, hands, list(lately.values()), blur)
