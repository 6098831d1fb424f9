"""What simulated people do with their hands: throw in many ways, talk, rest or fiddle.

Lengths are in palms from the middle of the seat, with x to the right and y down, as complex numbers.
"""

import cmath
import math
from bisect import bisect_right
from dataclasses import dataclass, field, replace
from random import Random

from vision.core.calls import Act

THROWS = ("rock", "paper", "scissors")
OTHER_SHAPES = ("pointing", "thumbs-up")
LONG_AGO_S = -9.0


@dataclass(frozen=True)
class Stance:
    """A hand at one moment. `rush` above 1 makes the move that ends here gather speed and stop hard."""

    at_s: float
    wrist: complex
    angle: float  # of the fingers, clockwise from straight up
    size: float = 1.0  # larger nearer the lens
    rush: float = 1.0


@dataclass
class HandPart:
    """One hand's part in a performance."""

    stances: list[Stance]
    shapes: list[tuple[float, str]]  # it changes evenly between one and the next
    sway: float  # in palms; a hand in the air is never still
    is_meant: bool = False  # its shapes are made with care
    is_at_face: bool = False
    act: Act | None = None  # None if it does not throw
    lands_s: float = math.inf
    shown_s: tuple[float, float] = (math.inf, math.inf)  # from when to when it shows its throw
    thrown: str | None = None
    tremors: list[tuple[float, complex]] = field(default_factory=list)

    @property
    def is_count(self) -> bool:
        """Whether it announces a throw with no beat given: three pumps or more, or great ones."""
        strokes = [stance.wrist for stance in self.stances[1:] if stance.at_s <= self.lands_s]
        great = max((abs(wrist - strokes[-1]) for wrist in strokes), default=0) > 2
        return self.act is Act.PUMPED and (great or len(strokes) > 3 * 4)

    def stance_at(self, at_s: float) -> Stance:
        index = bisect_right(self.stances, at_s, key=lambda stance: stance.at_s)
        a, b = self.stances[max(index - 1, 0)], self.stances[min(index, len(self.stances) - 1)]
        share = 0.0 if a is b else ((at_s - a.at_s) / (b.at_s - a.at_s)) ** b.rush
        share = share * share * (3 - 2 * share)
        sway = self.sway * sum(size * math.sin(pace * at_s + 9 * pace) for pace, size in self.tremors)
        wrist = a.wrist + (b.wrist - a.wrist) * share + sway
        return Stance(at_s, wrist, a.angle + (b.angle - a.angle) * share, a.size + (b.size - a.size) * share)

    def shape_at(self, at_s: float) -> tuple[str, str, float]:
        index = bisect_right(self.shapes, at_s, key=lambda key: key[0])
        a, b = self.shapes[max(index - 1, 0)], self.shapes[min(index, len(self.shapes) - 1)]
        return a[1], b[1], 0.0 if a[1] == b[1] else (at_s - a[0]) / (b[0] - a[0])


def spread(rng: Random, low: float, high: float) -> float:
    """As likely to be doubled as halved."""
    return math.exp(rng.uniform(math.log(low), math.log(high)))


def _anywhere(rng: Random, reach: float) -> complex:
    return complex(rng.gauss(0, reach), rng.gauss(0, reach))


def _shape(rng: Random) -> str:
    return rng.choice(OTHER_SHAPES) if rng.random() < 0.07 else rng.choice(THROWS)


def _in_the_air(rng: Random) -> float:
    return spread(rng, 0.015, 0.16)


def _lowered(rng: Random, part: HandPart, hold_s: float) -> HandPart:
    """The throw is held, drifting a little; then the hand lets go, leaves or goes on to another shape."""
    last, ends_s = part.stances[-1], max(part.lands_s, 0) + hold_s
    held = replace(last, at_s=max(ends_s, last.at_s + 0.05), rush=1.0)
    held = replace(held, wrist=last.wrist + _anywhere(rng, spread(rng, 0.01, 0.3)) * min(hold_s, 1))
    away = _anywhere(rng, 0.8) + rng.uniform(0, 5) * 1j if rng.random() < 0.7 else 0
    part.stances += [held, replace(held, at_s=held.at_s + rng.uniform(0.3, 0.8), wrist=held.wrist + away)]
    after = rng.choice(["relaxed", "relaxed", "rock", str(part.thrown), "pointing"])
    part.shapes += [(ends_s, str(part.thrown)), (ends_s + rng.uniform(0.15, 0.5), after)]
    part.shown_s = part.shown_s[0], ends_s + 0.05
    return part


def pumper(rng: Random, lands_s: float) -> HandPart:
    """Real pumps are 0.3 to 0.7 s apart with short pauses. Some of these are slower, hang or open late."""
    period_s = rng.uniform(0.3, 0.7) if rng.random() < 0.88 else rng.uniform(0.7, 1.1)
    top_s, bottom_s = (rng.uniform(0, most) * period_s * (rng.random() < 0.6) for most in (0.25, 0.2))
    reach, rush, shape = max(spread(rng, 0.3, 5.5), spread(rng, 0.3, 5.5)), rng.uniform(0.7, 1.6), _shape(rng)
    side = rng.choice((-1, 1))
    landed = Stance(lands_s, _anywhere(rng, 0.6), side * rng.uniform(0.1, 1.9), rush=rush)
    up, swing = -1j * cmath.exp(1j * rng.gauss(-0.2 * side, 0.35)), -side * rng.uniform(0, 0.35)
    nearer, short = rng.gauss(0, 0.12), rng.uniform(0, 0.65) * (rng.random() < 0.65)

    def lifted(at_s: float, share: float, rush: float = 1.0) -> Stance:
        wrist = landed.wrist + reach * (share * up + _anywhere(rng, 0.06))
        return Stance(at_s, wrist, landed.angle + swing * min(reach, 3) * share, 1 + nearer * share, rush)

    stances, at_s = [landed], lands_s
    for number in range(rng.choices([1, 2, 3, 4, 5], [1, 2, 8, 5, 1])[0]):
        stroke_s = (
            (period_s - top_s - bottom_s)
            / 2
            * rng.uniform(0.85, 1.15)
            * (1 if number else rng.uniform(1, 1.3))
        )
        hangs_s = top_s + (rng.uniform(0.1, 0.95) if not number and rng.random() < 0.18 else 0)
        top = lifted(at_s - stroke_s * 0.85, rng.uniform(0.8, 1.1) * (1 if number else rng.uniform(1, 1.4)))
        risen = replace(top, at_s=top.at_s - hangs_s - 0.001, wrist=top.wrist - up * rng.uniform(0, 0.1))
        bottom = lifted(risen.at_s - stroke_s * 1.15, short)
        at_s = bottom.at_s - bottom_s - 0.001
        stances += [top, risen, bottom, replace(bottom, at_s=at_s, rush=rush)]
    before = _anywhere(rng, 1) + rng.uniform(-2, 4) * 1j if rng.random() < 0.6 else 0
    stances.append(replace(stances[-1], at_s=at_s - rng.uniform(0.3, 1), wrist=stances[-1].wrist + before))
    rebound = replace(landed, at_s=lands_s + rng.uniform(0.1, 0.45), rush=rng.uniform(0.5, 1))
    settles = rng.choice((1, 1, -1)) * up + _anywhere(rng, 0.4)
    stances = [
        *stances[::-1],
        replace(rebound, wrist=landed.wrist + settles * min(reach, 2) * spread(rng, 0.03, 0.35)),
    ]
    late = shape != "rock" and rng.random() < 0.06
    opened_s = lands_s + (rng.uniform(0.1, 0.4) if late else rng.uniform(-0.12, 0.06))
    opening_s = rng.uniform(0.07, 0.22)
    first = rng.choice(["rock", "relaxed"])
    shapes = [
        (at_s - 0.3, first),
        (at_s, "rock"),
        (max(opened_s - opening_s, at_s + 0.01), "rock"),
        (opened_s, shape),
    ]
    shown_s = lands_s - 0.02 if shape == "rock" else opened_s - 0.15 * opening_s
    part = HandPart(stances, shapes, _in_the_air(rng), True, False, Act.PUMPED, lands_s, (shown_s, 0), shape)
    return _lowered(rng, part, spread(rng, 0.5, 2.5))


def _shown(rng: Random, at_s: float) -> Stance:
    angle = rng.gauss(0, 0.35) if rng.random() < 0.8 else rng.uniform(-1.8, 1.8)
    return Stance(at_s, _anywhere(rng, 0.6), angle)


def former(rng: Random, lands_s: float) -> HandPart:
    """A hand that is already up, and changes into its throw. A fist that throws rock does nothing at all."""
    shape, stance = _shape(rng), _shown(rng, lands_s)
    before = rng.choices(["rock", "relaxed", "pointing", "paper", "scissors"], [14, 3, 3, 1, 1])[0]
    opening_s = spread(rng, 0.12, 0.6)
    nudge = _anywhere(rng, spread(rng, 0.02, 0.5))
    start = replace(stance, at_s=lands_s - opening_s * rng.uniform(1, 2), wrist=stance.wrist + nudge)
    stances = [
        replace(start, angle=start.angle + rng.gauss(0, 0.15)),
        replace(stance, at_s=lands_s + rng.uniform(0, 0.25)),
    ]
    if rng.random() < 0.35:
        up_s = start.at_s - spread(rng, 0.05, 2)
        below = start.wrist + _anywhere(rng, 1) + rng.uniform(1, 5) * 1j
        stances[:0] = [
            replace(start, at_s=up_s - rng.uniform(0.3, 0.8), wrist=below),
            replace(stances[0], at_s=up_s),
        ]
    shapes = [(lands_s - opening_s, before), (lands_s, shape)]
    shown_s = LONG_AGO_S if before == shape else lands_s - 0.15 * opening_s
    act = Act.RAISED if before == shape else Act.FORMED
    part = HandPart(
        stances, shapes, _in_the_air(rng), True, rng.random() < 0.05, act, lands_s, (shown_s, 0), shape
    )
    return _lowered(rng, part, spread(rng, 0.8 if before == shape else 0.35, 3))


def raiser(rng: Random, lands_s: float) -> HandPart:
    """Someone who does not pump, but lifts or thrusts out a hand and shapes it on the way."""
    shape, stance, moving_s = _shape(rng), _shown(rng, lands_s), spread(rng, 0.2, 1.0)
    way = cmath.exp(1j * (rng.gauss(math.pi / 2, 0.5) if rng.random() < 0.8 else rng.uniform(0, math.tau)))
    wrist, angle = stance.wrist + way * spread(rng, 0.6, 6), stance.angle + rng.gauss(0, 0.9)
    settled = replace(
        stance, at_s=lands_s + rng.uniform(0.15, 0.4), wrist=stance.wrist + _anywhere(rng, 0.12)
    )
    stances = [Stance(lands_s - moving_s, wrist, angle, rng.uniform(0.75, 1.05)), stance, settled]
    shaped_s = lands_s - moving_s * rng.uniform(-0.1, 0.6)
    before = rng.choice(["relaxed", "relaxed", "rock", "paper", shape])
    shapes = [(shaped_s - rng.uniform(0.12, 0.4), before), (shaped_s, shape)]
    shown_s = max(shaped_s, lands_s - 0.1)
    part = HandPart(
        stances, shapes, _in_the_air(rng), True, rng.random() < 0.05, Act.RAISED, lands_s, (shown_s, 0), shape
    )
    return _lowered(rng, part, spread(rng, 0.35 if lands_s > -0.3 else 0.8, 3))


def talker(rng: Random) -> HandPart:
    """Mostly loose or open, with beats, sweeps and rests."""
    home, side = _anywhere(rng, 0.8), rng.choice((-1, 1))
    angle, reach, rest_s = side * rng.uniform(0.4, 2.6), spread(rng, 0.05, 1.5), spread(rng, 0.03, 1.2)
    at_s, shape, stances = -4.0, "relaxed", []
    shapes: list[tuple[float, str]] = []
    while at_s < 3:
        moving_s = spread(rng, 0.14, 0.8)
        if rng.random() < 0.3 or not shapes:
            shapes.append((at_s, shape))
            shape = rng.choices(["paper", "open", "relaxed", "rock", "pointing"], [3, 3, 5, 1.5, 1])[0]
            shapes.append((at_s + moving_s, shape))
        at_s += moving_s
        stances.append(
            Stance(at_s, home + _anywhere(rng, reach), angle + rng.gauss(0, 0.4), rng.uniform(0.9, 1.1))
        )
        at_s += rng.expovariate(1 / rest_s) + 0.001
        stances.append(replace(stances[-1], at_s=at_s, wrist=stances[-1].wrist + _anywhere(rng, 0.06)))
    return HandPart(stances, shapes, _in_the_air(rng))


def rester(rng: Random, near: complex = 0) -> HandPart:
    """On the table, in the lap or on the stomach. It may have only just been put there, or shift."""
    angle = rng.choice((-1, 1)) * rng.uniform(1.0, math.pi) if rng.random() < 0.85 else rng.gauss(0, 0.5)
    stance = Stance(rng.uniform(-6, 1.5), near + _anywhere(rng, 0.6), angle)
    shape = rng.choices(["paper", "open", "relaxed", "rock"], [3, 1, 3, 3])[0]
    moved = _anywhere(rng, spread(rng, 0.05, 1.5)) * (abs(angle) > 1)
    before = replace(stance, at_s=stance.at_s - rng.uniform(0.3, 1), wrist=stance.wrist + moved)
    sway = spread(rng, 0.001, 0.1 if abs(angle) > 1 and (near or shape != "rock") else 0.02)
    sway = spread(rng, 0.05, 0.3) if near and rng.random() < 0.35 else sway  # with the body that throws
    return HandPart([before, stance], [(0, shape)], sway, is_meant=rng.random() < 0.6)


def fiddler(rng: Random) -> HandPart:
    """A fist that props a chin or works at a face, or a hand that waves, rubs or nods without end."""
    stance, kind = _shown(rng, -4), rng.choice(["chin", "face", "wave", "rub"])
    shape = rng.choice(["paper", "open"] if kind == "wave" else ["rock", "rock", "relaxed", "pointing"])
    reach = {
        "chin": 0.01,
        "face": spread(rng, 0.04, 0.4),
        "wave": spread(rng, 0.3, 2),
        "rub": spread(rng, 0.1, 0.4),
    }[kind]
    way, half_s, stances = cmath.exp(1j * rng.uniform(0, math.tau)), spread(rng, 0.12, 0.5), [stance]
    while stances[-1].at_s < 3:
        wrist = stance.wrist + reach * (way * (-1) ** len(stances) / 2 + _anywhere(rng, 0.3))
        stances.append(replace(stance, at_s=stances[-1].at_s + half_s * rng.uniform(0.7, 1.4), wrist=wrist))
    at_face = kind in ("chin", "face")
    return HandPart(stances, [(0, shape)], spread(rng, 0.003, 0.04), rng.random() < 0.5, at_face)


def _partner(rng: Random, part: HandPart, apart: float, *, mirrored: bool) -> HandPart:
    """The other hand of a pair that talks as one, or is clasped."""
    middle = part.stances[0].wrist.real + rng.choice((-1, 1)) * apart / 2
    lag_s, turn, astray = rng.gauss(0, 0.05), rng.gauss(0, 0.5), spread(rng, 0.003, 0.05) * apart

    def other(stance: Stance) -> Stance:
        wrist = stance.wrist + 2 * (middle - (stance if mirrored else part.stances[0]).wrist.real)
        wrist += _anywhere(rng, astray)
        return replace(stance, at_s=stance.at_s + lag_s, wrist=wrist, angle=turn - stance.angle)

    return replace(part, stances=[other(stance) for stance in part.stances])


def cast(rng: Random, *, counted: bool) -> list[HandPart]:
    """The hands in one seat, nearest the lens last. The beat, if there is one, is at 0."""
    kind = rng.choices(
        ["pump", "form", "raise", "talk", "rest", "fiddle"],
        [36, 14, 15, 21, 8, 6] if counted else [55, 4, 4, 27, 2, 8],
    )[0]
    lands_s = rng.choices(
        [
            rng.uniform(-0.15, 0.25),
            rng.uniform(0.25, 1.15 if kind == "pump" else 0.6),
            rng.uniform(-0.6 if kind == "pump" else -2.5, -0.15),
        ],
        [7, 3, 0.7] if kind == "pump" else [8, 0.8 if kind == "form" else 1.5, 2],
    )[0]
    if kind in ("pump", "form", "raise"):
        parts = [{"pump": pumper, "form": former, "raise": raiser}[kind](rng, lands_s if counted else 0)]
        beside = cmath.exp(1j * rng.gauss(math.pi / 2, 0.9)) * spread(rng, 0.9, 4.5)
        if (other := rng.random()) < 0.45:
            parts.insert(0, rester(rng, beside))
        elif other < 0.5:
            parts.insert(0, talker(rng))
            parts[0].stances = [
                replace(stance, wrist=stance.wrist + 1.3 * beside) for stance in parts[0].stances
            ]
    else:
        parts = [{"talk": talker, "rest": rester, "fiddle": fiddler}[kind](rng)]
        other = rng.random() * (0.7 if kind == "fiddle" and parts[0].shapes[0][1] == "rock" else 1)
        if other < 0.7 and not parts[0].is_at_face:
            clasped = kind == "fiddle" or rng.random() < 0.4
            apart = rng.uniform(0.2, 2) if clasped else rng.uniform(2, 5)
            parts.insert(0, _partner(rng, parts[0], apart, mirrored=not clasped))
        elif other < 0.85:
            parts.insert(0, rester(rng, complex(rng.uniform(-4, 4), rng.uniform(1, 4))))
    for part in parts:
        part.tremors = [
            (pace, _anywhere(rng, 1.5 / (1 + pace))) for pace in (spread(rng, 1, 22) for _ in range(4))
        ]
    return parts
