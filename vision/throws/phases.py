"""One seat's observations in, and out comes whether it is resting, pumping or landed. It sees no pixels.

    resting ──strokes──► pumping ──a shape is held──► landed
       │  ◄──they stop, with no throw──┘                ▲
       └──────────a shape is formed or raised───────────┘

Every throw starts as a fist, so a rock must wait longest: until it has been still for longer than
this hand pauses in its own pumping.
"""

import math
from dataclasses import dataclass, replace
from enum import Enum, auto

from game.core.gestures import Gesture
from game.core.observations import Reason
from vision.core.calls import Act
from vision.throws.acts import POSED, SEEN, SWEPT, Story, is_open, looks_during
from vision.throws.landing import SLOWING_S, Hold, latest_hold
from vision.throws.observation import Glimpse, Observation
from vision.throws.strokes import (
    LONGEST_PAUSE_S,
    MEMORY_S,
    WIDE_PALMS,
    Run,
    Strokes,
    is_count,
    pauses_s,
    reach_px,
)
from vision.throws.tuning import FITTED, Tuning

# From the seat's beat.
EARLIEST_S = -0.8  # a hand may land a pump early
GONE_BY_S = -0.05  # a hand last seen before this was not there for the throw
UNPUMPED_FROM_S = 0.29  # punctual hands open up to 0.25 s after the beat
NOTHING_FROM_S = 0.55  # a late hand has at least begun to move
LATEST_S = 0.86  # still an answer within a second
PUMPING_UNTIL_S = 2.0  # two pumps behind, on a call that lags

ON_THE_BEAT_S = 0.17  # a stroke that ends this near it is taken for a downstroke

DOWNWARD = 0.35  # a stroke within 70 degrees of straight down
SLOW_FRAME_S = 0.12  # at a slower rate, a whole stroke can fall between two frames
SETTING_OFF_PACE = 0.15  # of a seat's top speed: the next stroke may have begun
UNPUMPED_HOLD_S = 0.12  # fingers that open slowly pass through other shapes
LETS_GO_S = 0.6  # after landing; from then on a call stands
LOST_S = 0.1  # more than one look missed


class Phase(Enum):
    RESTING = auto()
    PUMPING = auto()
    LANDED = auto()


@dataclass(frozen=True)
class Landing:
    hold: Hold
    act: Act | None
    landed_s: float | None  # None if it was never seen to move
    run: Run
    changed_from: Gesture | None = None


class SeatPhases:
    """With no `beat_s`, only a throw with a rhythm of its own lands."""

    def __init__(
        self,
        beat_s: float | None,
        *,
        takes_held: bool = False,
        last_throw_s: float = -math.inf,
        tuning: Tuning = FITTED,
    ) -> None:
        self.beat_s, self._tuning = beat_s, tuning
        self._takes_held, self.last_throw_s = takes_held, last_throw_s
        self.now_s = -math.inf
        self.strokes = Strokes()
        self._glimpses: list[Glimpse] = []
        self.latest: Landing | None = None  # the likeliest thrower as last seen, landed or not
        self.landing: Landing | None = None
        self.pumped_s = -math.inf  # when a hand last looked as if it had been pumped

    def update(self, seen: Observation) -> None:
        if seen.time_s > self.now_s:
            self.strokes.add(seen)
        self.now_s = seen.time_s
        recent = (look for look in self._glimpses if look.time_s > self.now_s - MEMORY_S)
        self._glimpses = sorted((*recent, *seen.glimpses), key=lambda look: look.time_s)
        hands = {look.hand for look in self._glimpses if look.time_s == self.now_s}
        if hands and not self.is_final:
            self.latest = max(map(self._landing_of, sorted(hands)), key=_promise)
            wide = reach_px(self.latest.run) >= WIDE_PALMS * self.latest.hold.last.palm_px
            if self.latest.act is Act.PUMPED or (self.latest.act and self.latest.hold.last.is_fist and wide):
                self.pumped_s = self.now_s
            if self.latest.act and self._has_landed(self.latest):
                self._keep(self.latest)

    @property
    def phase(self) -> Phase:
        if self.landing:
            return Phase.LANDED
        return Phase.PUMPING if self.is_pumping else Phase.RESTING

    @property
    def is_pumping(self) -> bool:
        """Strokes go on, and not those of a hand that talks or points."""
        run = self.strokes.run()
        if len(run) < 2 or self.now_s - run[-1].end_s > LONGEST_PAUSE_S:
            return False
        moving = [look for look in looks_during(run, self._glimpses) if look.swept >= SWEPT]
        moving = [look for look in moving if look.clarity >= SEEN]
        fists = sum(look.is_fist for look in moving)
        return fists >= len(moving) / 2 or (fists > 0 and not any(map(is_open, moving)))

    @property
    def is_awaited(self) -> bool:
        return self.phase is Phase.PUMPING and self._is_behind

    @property
    def has_rhythm(self) -> bool:
        return is_count(self.strokes.run(), self.strokes.palm_px, self._tuning)

    @property
    def is_final(self) -> bool:
        kept = self.landing
        return kept is not None and self.now_s > max(kept.hold.since_s, self.beat_s or 0) + LETS_GO_S

    @property
    def is_decided(self) -> bool:
        """Whether waiting would tell no more."""
        if self.beat_s is None:
            return False
        since_beat_s = self.now_s - self.beat_s
        if self.landing:
            changing = self.latest is not None and self.latest.hold.shape not in _kept_as(self.landing)
            return self.is_final or (not changing and self._is_due(self.landing))
        if self.is_pumping and (since_beat_s < LATEST_S or self._is_behind):
            return since_beat_s >= PUMPING_UNTIL_S
        calm = self.now_s - self.strokes.moved_s > NOTHING_FROM_S / 2
        clear = self.latest is None or (
            self.latest.hold.settled and not (self.latest.act and self.latest.hold.shape)
        )
        return since_beat_s >= (NOTHING_FROM_S if calm and clear and self.latest else LATEST_S)

    def outcome(self) -> tuple[Reason, Landing | None]:
        """The answer if time were up now."""
        landing = self.landing or self.latest
        if landing is None or (
            not self.landing and landing.hold.last.time_s < (self.beat_s or 0) + GONE_BY_S
        ):
            return Reason.NO_HAND, None
        hold = landing.hold
        if not self.landing:
            lost = hold.last.time_s < self.now_s - LOST_S
            if hold.last.is_fist and (lost or not self._has_stopped(landing)):  # it may be on its way up
                return Reason.MOVING if landing.act or self.is_pumping else Reason.IDLE, landing
            if hold.shape and not landing.act and hold.settled:
                return Reason.IDLE, landing
            if not hold.will_do or (hold.shape and landing.act is not Act.PUMPED):
                return Reason.MOVING if hold.held_s == 0 else Reason.UNCLEAR, landing
        return Reason.SETTLED if hold.shape else Reason.NO_THROW, landing

    @property
    def _is_behind(self) -> bool:
        """Only what is plainly a pump may keep the whole table waiting."""
        hold = self.latest.hold if self.latest else None
        if hold and hold.settled and hold.shape is None:
            return False
        blurred = hold is None or hold.last.is_fist or self.now_s - hold.last.time_s > LOST_S
        return self.now_s - self.pumped_s < LONGEST_PAUSE_S or (blurred and self.has_rhythm)

    def _landing_of(self, hand: int) -> Landing:
        hold = latest_hold([look for look in self._glimpses if look.hand == hand])
        # A fist may be found in mid-stroke, but what an open hand does after landing is no part of the throw.
        run = self.strokes.run(math.inf if hold.last.is_fist else hold.since_s - SLOWING_S)
        story = Story(hold, run, self.strokes.run(), self._glimpses, self._tuning)
        if self.beat_s is None:
            counted = is_count(run, hold.last.palm_px, self._tuning) and run[-3].end_s > self.last_throw_s
            act = Act.PUMPED if counted and story.is_pumped and story.was_closed else None
        else:
            act = story.act(self.beat_s + EARLIEST_S)
        if act is None and self._takes_held and self.beat_s is not None:
            act = Act.HELD
        if act is Act.PUMPED:  # the last stroke may have outrun the flow
            outran = not hold.last.is_fist and hold.since_s - run[-1].end_s > 2 * SLOW_FRAME_S
            return Landing(hold, act, hold.since_s if outran else run[-1].end_s, run)
        return Landing(hold, act, hold.since_s if act is Act.FORMED else None, run)

    def _has_landed(self, landing: Landing) -> bool:
        hold = landing.hold
        if not hold.settled or hold.shape is None or (hold.last.is_fist and not self._has_stopped(landing)):
            return False
        if landing.act is Act.PUMPED:
            return True
        if landing.act is Act.RAISED:
            tuning = self._tuning
            needed_s = tuning.open_still_s if hold.shape is Gesture.PAPER else tuning.raised_still_s
            return hold.still_s >= needed_s and self._is_due(landing)
        fully_open = hold.shape is Gesture.PAPER and hold.clarity >= POSED
        return (fully_open or hold.held_s >= UNPUMPED_HOLD_S) and self._is_due(landing)

    def _is_due(self, landing: Landing) -> bool:
        """A shape that was merely there may yet become another."""
        if self.beat_s is None or landing.act is Act.PUMPED:
            return True
        opened = landing.act is Act.FORMED and not landing.hold.last.is_fist
        return self.now_s >= self.beat_s + (0 if opened else UNPUMPED_FROM_S)

    def _has_stopped(self, landing: Landing) -> bool:
        """Whether a fist's stillness is more than a pause."""
        hand, run, tuning = landing.hold.last, landing.run, self._tuning
        own_s = math.inf if hand.stirred_s is None and hand.swept < SWEPT else landing.hold.still_s
        # Something else may go on moving in the seat.
        if own_s >= tuning.top_pause_s and (landing.act is Act.PUMPED or not self.is_pumping):
            return True
        unseen_s = self.strokes.frame_s if self.strokes.frame_s > SLOW_FRAME_S else 0.0
        still_s = self.now_s - self.strokes.moved_s - unseen_s
        if not run or self.now_s - run[-1].end_s >= tuning.top_pause_s:
            return still_s >= tuning.pause_margin_s
        pauses = pauses_s(run)
        same_end_s = pauses[-2] if len(pauses) >= 2 else 0.0
        on_the_beat = self.beat_s is not None and abs(run[-1].end_s - self.beat_s) <= ON_THE_BEAT_S
        # People hang at the top of a pump, and bounce off its bottom.
        bounced = len(pauses) >= 2 and pauses[-1] > same_end_s + 0.01
        if len(run) < 2 or self.strokes.pace > SETTING_OFF_PACE:
            return False
        if run[-1].downness > DOWNWARD:
            return still_s >= tuning.pause_factor * same_end_s + tuning.pause_margin_s
        # Under an overhead camera, down may be any way.
        if on_the_beat and len(run) > 2:
            return still_s >= tuning.pause_factor * same_end_s + tuning.on_the_beat_margin_s
        return bounced and still_s >= tuning.pause_factor * same_end_s + tuning.turned_margin_s

    def _keep(self, landing: Landing) -> None:
        kept = self.landing
        if kept and kept.landed_s is not None:  # else it had only been there, and had not landed as anything
            if landing.hold.shape in _kept_as(kept) or landing.hold.last.palms_from(kept.hold.last) > 1.5:
                return
            first = kept.changed_from or kept.hold.shape
            landing = replace(
                kept, hold=landing.hold, changed_from=None if first is landing.hold.shape else first
            )
        self.landing = landing


def _kept_as(landing: Landing) -> tuple[Gesture | None, ...]:
    """The shapes that leave a call as it is: the same, or a hand being let go."""
    if landing.hold.shape is Gesture.ROCK:
        return (Gesture.ROCK,)
    return landing.hold.shape, Gesture.ROCK, None


def _promise(landing: Landing) -> tuple[int, float]:
    """Any act outranks none, and any motion outranks size."""
    hand = landing.hold.last
    order = -list(Act).index(landing.act) if landing.act else -len(Act)
    return order, (0.1 + hand.swept) * hand.palm_px * hand.presence
