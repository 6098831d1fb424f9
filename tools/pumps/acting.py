"""Simulated hands, as the observations that a seat would give of them. No picture is drawn."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from random import Random

from game.core.gestures import Gesture
from tools.render.motion import Key, pose_at
from vision.throws.observation import SHAPES, Glimpse, Observation
from vision.throws.phases import SeatPhases

PALM_PX = 50.0
STIRS_PALMS = 0.12  # in one frame
BLURS_PALMS = 5.0  # a second
LATELY_S = 1.3
TAIL_S = 2.5


@dataclass(frozen=True)
class Performance:
    """One hand. A key's `lift` is in palms, and its shape is a throw's name or any other word."""

    keys: tuple[Key, ...]
    thrown: Gesture | None = None
    lands_s: float = 0.0
    turn_deg: float = 0.0  # of the pump from upright, as under an overhead camera
    frame_s: float = 1 / 15
    noise_palms: float = 0.0
    is_upright: bool = False

    def observations(self, seed: int = 0) -> Iterator[Observation]:
        rng = Random(seed)
        across, down = math.sin(math.radians(self.turn_deg)), -math.cos(math.radians(self.turn_deg))
        past: list[tuple[float, float, str]] = []
        stirred_s = None
        for number in range(round((self.keys[-1].at_s + TAIL_S) / self.frame_s)):
            time_s = number * self.frame_s
            pose = pose_at(self.keys, time_s)
            before, after, share = pose.shapes
            name = after if share > 0.5 else before
            moved = pose.lift - past[-1][1] if past else 0.0
            past.append((time_s, pose.lift, name))
            if abs(moved) > STIRS_PALMS:
                stirred_s = time_s - self.frame_s / 2
            shape = next((gesture for gesture in Gesture if gesture == name), None)
            glimpse = Glimpse(
                time_s,
                hand=0,
                odds=tuple(0.97 if each is shape else 0.01 for each in SHAPES),
                place_px=(pose.lift * PALM_PX * across, pose.lift * PALM_PX * down),
                palm_px=PALM_PX,
                is_fist=shape is Gesture.ROCK,
                is_upright=self.is_upright,
                stirred_s=stirred_s if stirred_s and time_s - stirred_s < LATELY_S else None,
                swept=_changed([each for each in past if each[0] > time_s - LATELY_S]),
                renewed=_changed(past),
            )
            x, y = (PALM_PX * (moved * axis + rng.gauss(0, self.noise_palms)) for axis in (across, down))
            sharp = abs(moved) < BLURS_PALMS * self.frame_s
            yield Observation(time_s, (x, y), PALM_PX, (glimpse,) if sharp else ())


def played(observations: Sequence[Observation], phases: SeatPhases) -> SeatPhases:
    """Up to the moment at which the reader would stop watching."""
    for seen in observations:
        phases.update(seen)
        if phases.landing if phases.beat_s is None else phases.is_decided and seen.time_s >= phases.beat_s:
            break
    return phases


def thrower(rng: Random) -> Performance:
    """Real pumps are 0.35 to 0.7 s apart with pauses under 0.15 s. Some of these are slower, or hesitate."""
    period_s = rng.uniform(0.35, 0.7) if rng.random() < 0.85 else rng.uniform(0.7, 1.0)
    reach = math.exp(rng.uniform(math.log(0.45), math.log(2.5)))
    top_s, bottom_s = rng.uniform(0, 0.25) * period_s, rng.uniform(0, 0.2) * period_s
    shape, pumps = rng.choice(list(Gesture)), rng.randint(3, 4)
    time_s = rng.uniform(0.5, 1.0)
    keys = [Key(0, "rock"), Key(time_s, "rock")]
    for number in range(1, pumps + 1):
        last = number == pumps
        stroke_s = (period_s - top_s - bottom_s) / 2 * rng.uniform(0.85, 1.15)
        lift = reach * rng.uniform(0.8, 1.2) * (rng.uniform(1, 1.5) if last else 1)
        hangs_s = top_s + (rng.uniform(0, 0.3) if last and rng.random() < 0.25 else 0)
        keys += [Key(time_s + stroke_s, "rock", lift), Key(time_s + stroke_s + hangs_s, "rock", lift)]
        time_s += 2 * stroke_s + hangs_s
        keys.append(Key(time_s, shape if last else "rock"))
        if not last:
            time_s += bottom_s + rng.uniform(0, 0.06)
            keys.append(Key(time_s, "rock"))
    keys.append(Key(time_s + 0.15, shape, reach * rng.uniform(0, 0.25)))
    return _filmed(keys, rng, shape, time_s)


def raiser(rng: Random) -> Performance:
    """Someone who does not pump, but lifts a loose hand and shapes it on the way."""
    shape, starts_s = rng.choice(list(Gesture)), rng.uniform(1.5, 2.0)
    lands_s = starts_s + rng.uniform(0.3, 1.0)
    keys = [Key(0, "loose"), Key(starts_s, "loose"), Key(lands_s, shape, rng.uniform(0.6, 2.5))]
    return replace(_filmed(keys, rng, shape, lands_s), is_upright=True)


def talker(rng: Random) -> Performance:
    """One hand, which is harder to refuse than two. It is mostly open, and now and then a fist."""
    name, time_s, reach = "paper", 0.0, rng.uniform(0.3, 1.5)
    keys = [Key(0, name)]
    while time_s < 4:
        if rng.random() < 0.2:
            name = rng.choices(["paper", "loose", "rock"], [5, 4, 1])[0]
        time_s += rng.uniform(0.15, 0.7)
        keys.append(Key(time_s, name, rng.uniform(0, reach)))
        time_s += rng.expovariate(1 / 0.15)
        keys.append(Key(time_s, name, keys[-1].lift))
    return _filmed(keys, rng, None, rng.uniform(2, 3))


def _filmed(keys: list[Key], rng: Random, thrown: Gesture | None, lands_s: float) -> Performance:
    turn_deg = rng.gauss(0, 20) if rng.random() < 0.7 else rng.uniform(0, 360)
    frame_s = rng.choice([1 / 15, 1 / 15, 1 / 12.5, 1 / 10])
    return Performance(
        tuple(keys), thrown, lands_s, turn_deg, frame_s, rng.uniform(0, 0.03), rng.random() < 0.3
    )


def _changed(past: list[tuple[float, float, str]]) -> float:
    _, lift, name = past[-1]
    return max(min(abs(other - lift) * 2 + 0.4 * (shape != name), 1.0) for _, other, shape in past)
