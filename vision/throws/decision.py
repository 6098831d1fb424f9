"""One seat's verdicts in, and out comes whether to call, wait or give up. It sees no pixels."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple

from game.core.gestures import Gesture
from game.core.observations import Reason
from vision.core.calls import Act
from vision.inference.shapes import load_weights
from vision.throws.scores import WEIGHTS_FILE, Verdict
from vision.tracking.motion import RECENT_S

# From the seat's beat.
NOTHING_FROM_S = 0.55  # a late hand has at least begun to move
LATEST_S = 0.86  # still an answer within a second
AWAITED_UNTIL_S = 2.0  # two pumps behind, on a call that lags
SETTLES_S = 0.45  # a pump that has landed late is given this long to be read, and a fist to open
LIKELY = 0.5


class Bars(NamedTuple):
    """How much doubt a call may have. They are fitted with the scores, by what each mistake costs."""

    coming_weight: float  # against the chance that the hand is idle, which counts once
    shape_weight: float
    memory_s: float  # for which a hand that looked idle is doubted; one that throws was coming before
    at_the_beat: float
    at_the_latest: float
    uncounted: float
    hopeless: float  # a seat with less chance than this of a throw is not waited for

    @classmethod
    def fitted(cls) -> "Bars":
        return cls(*load_weights(WEIGHTS_FILE)["bars"].tolist())


@dataclass(frozen=True)
class Landing:
    hand: int
    verdict: Verdict
    changed_from: Gesture | None = None

    @property
    def key(self) -> tuple[int, float]:
        return self.hand, self.verdict.time_s


class SeatDecision:
    """With no `beat_s`, only a throw with a rhythm of its own lands."""

    def __init__(self, beat_s: float | None, bars: Bars, *, takes_held: bool = False) -> None:
        self.beat_s, self._bars, self._takes_held = beat_s, bars, takes_held
        self.landing: Landing | None = None
        self.best: Landing | None = None  # the likeliest throw so far, called or not
        self._latest: Landing | None = None  # the likeliest in the last frame
        self._doubt = 0.0  # that other hands and earlier frames cast on that one
        self._idleness, self._idled_s = 0.0, -math.inf
        self._settled_s = -math.inf  # when the last pump will have had time to be read
        self._plain: list[Verdict] = []  # in which a hand plainly threw something other than a fist
        self._shown: dict[int, Gesture | None] = {}  # the last look's hand, if it was plainly open
        self.coming = 0.0  # the chance that a throw is still on its way
        self.pumped = 0.0  # the best chance so far that a pump has landed, read or not
        self._hope = 1.0  # that there is or will be a throw to call

    def update(self, hands: Mapping[int, Verdict], blur: Verdict | None = None, *, sure: bool = True) -> None:
        """`hands` were looked at in this frame. `blur` is of whatever moves, seen to be a hand or not.

        It is not `sure` while the seat is being searched for a hand that is likelier than these.
        """
        if self._takes_held and self.beat_s is not None:
            hands = {number: self._as_held(verdict) for number, verdict in hands.items()}
        unseen = [blur] if blur and all(verdict.idle > LIKELY for verdict in hands.values()) else []
        self.coming = max((verdict.coming for verdict in (*hands.values(), *unseen)), default=0.0)
        hopes = [1 - v.idle - v.thrown * v.confidence * (v.shape is None) for v in hands.values()]
        self._hope = max([*hopes, *(1 - verdict.idle for verdict in unseen)], default=1.0)
        going_on = any(verdict.coming > LIKELY for verdict in hands.values())
        if self.landing and self.landing.verdict.shape is Gesture.ROCK and going_on:
            self.landing = None  # it was a wind-up
        pumps = (v.thrown for v in (*hands.values(), *unseen) if v.act is Act.PUMPED)
        self.pumped, self._latest = max([self.pumped, *pumps]), None
        if hands:
            self._consider(hands, sure=sure)

    def _consider(self, hands: Mapping[int, Verdict], *, sure: bool) -> None:
        number = max(hands, key=lambda number: hands[number].thrown)
        latest = Landing(number, hands[number])
        best = self.best
        if not self.best or latest.verdict.thrown >= min(self.best.verdict.thrown, 1 - self._bars.hopeless):
            self.best = latest
        rivals = [
            v for v in hands.values() if v is not latest.verdict and v.shape is not latest.verdict.shape
        ]
        kept = math.exp((self._idled_s - latest.verdict.time_s) / self._bars.memory_s)
        idle = min(verdict.idle for verdict in hands.values())
        self._idled_s, self._idleness = latest.verdict.time_s, kept * self._idleness + (1 - kept) * idle
        self._latest, verdict = latest, latest.verdict
        if not self.landing and self._is_letting_go(verdict):
            self._latest, self.best = None, best or self.best
            return
        if verdict.act is Act.PUMPED and (verdict.thrown > LIKELY or verdict.shape is Gesture.ROCK):
            self._settled_s = verdict.landed_s + SETTLES_S
        self._doubt = sum(1 - rival.idle for rival in rivals) + max(self._idleness - idle, 0)
        is_plain = verdict.shape is not Gesture.ROCK and verdict.confidence > 1 - self._bars.hopeless
        before, self._shown = self._shown.get(number), {number: verdict.shape if is_plain else None}
        if is_plain and before not in (None, verdict.shape):
            return  # one look is not believed against the last: a hand that closes passes through scissors
        if self.landing:
            self._watch(self.landing, latest)
        elif sure and self._is_call(verdict, verdict.time_s, self._doubt):
            self.landing = latest

    def join(self, beat_s: float) -> None:
        """Another seat has thrown, so one that fell just short of starting a throw alone now has its call."""
        self.beat_s = beat_s
        best, last = self.best, self._latest
        held = best and last and best.verdict.shape is last.verdict.shape and self.coming < LIKELY
        if not self.landing and best and held and self._is_call(best.verdict, -math.inf):
            self.landing = best

    def close(self) -> None:
        """No more frames will come, so the last verdict is held to the lowest bar."""
        if not self.landing and self._latest and self._is_call(self._latest.verdict, math.inf, self._doubt):
            self.landing = self._latest

    def is_decided(self, now_s: float, next_in_s: float = 0.0) -> bool:
        """True once more frames are not worth waiting for, or the next would be too late to answer from."""
        if self.beat_s is None or self.landing:
            return self.landing is not None
        late_s = now_s - self.beat_s
        if self.is_awaited(now_s):
            return late_s >= AWAITED_UNTIL_S
        return late_s >= (NOTHING_FROM_S if self._hope < self._bars.hopeless else LATEST_S - next_in_s)

    def is_awaited(self, now_s: float) -> bool:
        return self.landing is None and (self.coming > LIKELY or now_s < self._settled_s)

    @property
    def kept(self) -> list[Landing]:
        """Those that a call or a guess may yet rest on."""
        return [landing for landing in (self.landing, self.best, self._latest) if landing]

    @property
    def reason(self) -> Reason:
        """The answer if time were up now."""
        if self.landing:
            return Reason.SETTLED
        if self.best and self.best.verdict.thrown > LIKELY:
            return Reason.UNCLEAR if self.best.verdict.shape else Reason.NO_THROW
        if not self.best:
            return Reason.NO_HAND
        return Reason.MOVING if self.coming > LIKELY else Reason.IDLE

    def _is_letting_go(self, verdict: Verdict) -> bool:
        """Whether it has already thrown something else, for longer than fingers take to open."""
        if (
            verdict.shape is not Gesture.ROCK
            and verdict.thrown * verdict.confidence > 1 - self._bars.hopeless
        ):
            self._plain.append(verdict)
        others_s = [plain.time_s for plain in self._plain if plain.shape is not verdict.shape]
        return len(others_s) > 1 and (verdict.shape is Gesture.ROCK or others_s[-1] - others_s[0] > RECENT_S)

    def _is_call(self, verdict: Verdict, now_s: float, doubt: float = 0.0) -> bool:
        bars = self._bars
        doubt += verdict.idle + bars.coming_weight * verdict.coming
        doubt += bars.shape_weight * (1 - verdict.confidence)
        if self.beat_s is None:
            return verdict.shape is not None and doubt < bars.uncounted
        if (
            verdict.shape is Gesture.ROCK
            and verdict.act is not Act.PUMPED
            and now_s < self.beat_s + SETTLES_S
        ):
            return False  # a fist that did not pump may yet open, and nothing in the picture foretells it
        waited = min(max(now_s - self.beat_s, 0) / LATEST_S, 1)
        bar = bars.at_the_beat + waited * (bars.at_the_latest - bars.at_the_beat)
        return verdict.shape is not None and doubt < bar

    def _watch(self, kept: Landing, latest: Landing) -> None:
        """Closing the hand is no change of shape, but letting go. Nor is a fist that opens late."""
        was, now = kept.verdict, latest.verdict
        if now.shape in (was.shape, Gesture.ROCK):
            return
        if was.shape is Gesture.ROCK:
            self.landing = latest if self._is_call(now, now.time_s) else kept
        elif latest.hand == kept.hand and self._is_call(replace(now, idle=0.0, coming=0.0), -math.inf):
            first, changed = kept.changed_from or was.shape, replace(now, landed_s=was.landed_s, act=was.act)
            self.landing = Landing(kept.hand, changed, None if first is now.shape else first)

    def _as_held(self, verdict: Verdict) -> Verdict:
        """A shape that was merely there counts too, once it has had time to become another."""
        if verdict.idle < LIKELY / 2 or verdict.time_s < (self.beat_s or 0) + NOTHING_FROM_S / 2:
            return verdict
        return replace(verdict, thrown=verdict.thrown + verdict.idle, idle=0.0, act=Act.HELD)
