"""Whether a shape was thrown, and how. Hands that rest or talk pass through the same three shapes."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from game.core.gestures import Gesture
from vision.core.calls import Act
from vision.throws.landing import Hold
from vision.throws.observation import Glimpse
from vision.throws.strokes import WIDE_PALMS, Run, ends_in_pump, has_rhythm, reach_px
from vision.throws.tuning import Tuning

# Shares of a hand's place that have looked otherwise.
SWEPT = 0.25  # two fingers opening are enough
CARRIED = 0.6  # the whole hand came here
# Clarity at which a shape counts as seen, as shown on purpose, and as beyond doubt.
SEEN, PLAIN, POSED = 0.5, 0.85, 0.96
LANDS_WITHIN_S = 0.5  # of its last stroke, a thrown hand shows its shape
FORMS_WITHIN_S = 1.6  # of the last look at the shape before: a palm may open slowly
SAME_HAND_PALMS = 1.2
COUNTED_STROKES = 5  # "one, two, three": down, up, down, up, down


@dataclass(frozen=True)
class Story:
    """What a seat saw on the way to one hand's hold."""

    hold: Hold
    run: Run  # the seat's strokes up to the hold
    latest_run: Run  # and up to now
    glimpses: Sequence[Glimpse]  # of every hand in the seat, in order of time
    tuning: Tuning

    def act(self, from_s: float) -> Act | None:
        """Only what was pumped or formed after that time was meant for this count."""
        if self.is_pumped and self.run[-1].end_s >= from_s:
            return Act.PUMPED
        if self.hold.clarity < PLAIN or self._is_one_of_a_pair:
            return None
        if self._is_formed and self.hold.since_s >= from_s:
            return Act.FORMED
        return Act.RAISED if self._is_raised(from_s) else None

    @cached_property
    def is_pumped(self) -> bool:
        hand, run = self.hold.last, self.run
        if len(run) < 2 or not self._made_last_stroke or self.hold.since_s - run[-1].end_s > LANDS_WITHIN_S:
            return False
        during = looks_during(run, self.glimpses)
        own = [look for look in during if look.hand == hand.hand]
        if own and is_open(own[-1]):  # it waved, or lay under the hand that pumped
            return False
        fist = max((look.clarity for look in during if look.is_fist and self._may_be_it(look)), default=0.0)
        if fist < SEEN and any(is_open(look) and self._may_be_it(look) for look in during):
            return False
        if hand.is_fist:
            fist = max(fist, self.hold.clarity)
        rhythm = has_rhythm(run, hand.palm_px, self.tuning)
        if self._is_one_of_a_pair:
            return rhythm and (fist >= PLAIN or hand.shape is Gesture.SCISSORS) and self.hold.clarity >= PLAIN
        wide = reach_px(run) >= WIDE_PALMS * hand.palm_px
        if fist < SEEN:  # it was a blur, so the strokes must speak for it
            return rhythm or (wide and ends_in_pump(run, hand.palm_px, self.tuning))
        # A hand may hesitate before its last stroke.
        pumped = any(ends_in_pump(part, hand.palm_px, self.tuning) for part in (run, run[:-1], run[:-2]))
        return pumped or (wide and not hand.is_fist)

    @property
    def was_closed(self) -> bool:
        """All through the count. Talk has its fists too, but only for a stroke or two."""
        first_s = self.run[-COUNTED_STROKES:][0].start_s if len(self.run) >= COUNTED_STROKES else math.inf
        during = (look for look in self.glimpses if first_s < look.time_s <= self.run[-1].start_s)
        return not any(is_open(look) and look.swept >= SWEPT and self._may_be_it(look) for look in during)

    @property
    def _was_spread(self) -> bool:
        """It opened where it was, from a half-closed shape."""
        hand = self.hold.last
        before = [
            look for look in self.glimpses if look.hand == hand.hand and look.time_s < self.hold.since_s
        ]
        half_closed = all(
            look.shape is None and look.palms_from(hand) < SAME_HAND_PALMS / 2 for look in before
        )
        return half_closed and any(look.clarity >= PLAIN for look in before) and self.hold.clarity >= POSED

    @property
    def _is_formed(self) -> bool:
        """It was another of the three shapes, in the same place, just before."""
        hold = self.hold
        return hold.last.swept >= SWEPT and any(
            0 < hold.since_s - look.time_s < FORMS_WITHIN_S
            and look.shape not in (hold.shape, None)
            and look.clarity >= (SEEN if look.is_fist else PLAIN)
            and (look.hand == hold.last.hand or look.palms_from(hold.last) < SAME_HAND_PALMS)
            for look in self.glimpses
        )

    def _is_raised(self, from_s: float) -> bool:
        hand, run = self.hold.last, self.run
        least_px = self.tuning.narrow_palms * hand.palm_px
        busy = any(len(each) >= 3 and each[-1].length_px >= least_px for each in (run, self.latest_run))
        # Either something else in the seat pumped, and that is the thrower; or an open hand waves about.
        if busy and (hand.shape is Gesture.PAPER or not self._made_last_stroke):
            return False
        if hand.shape is Gesture.PAPER and not hand.is_upright:
            # That is how hands lie and talk, so it must be thrust out or spread on the count.
            thrust = self._made_last_stroke and run[-1].length_px >= WIDE_PALMS * hand.palm_px
            return (thrust and run[-1].end_s >= from_s) or (self._was_spread and self.hold.since_s >= from_s)
        if hand.is_at_face:
            return False
        # A fist may be left up from one throw to the next, but then it sways, as one on the table does not.
        renewed = max(look.renewed for look in self.hold.looks if look.time_s >= hand.time_s - LANDS_WITHIN_S)
        nudged = renewed >= SWEPT or (hand.is_fist and hand.is_upright and renewed > 0)
        if hand.shape is Gesture.SCISSORS and not hand.is_fist:  # no hand falls into that by itself
            return nudged
        wanders = hand.swept >= CARRIED and not self._made_last_stroke
        return (hand.renewed >= CARRIED and not wanders) or (nudged and self.hold.clarity >= POSED)

    @property
    def _made_last_stroke(self) -> bool:
        hand = self.hold.last
        return bool(self.run) and hand.swept >= SWEPT and (hand.stirred_s or 0) >= self.run[-1].start_s

    @cached_property
    def _is_one_of_a_pair(self) -> bool:
        """People throw with one hand, but fold, clap and talk with two."""
        hand = self.hold.last
        return any(
            look.hand != hand.hand
            and look.hand in self._in_sight
            and look.time_s >= self.hold.looks[-1].time_s
            and look.presence >= PLAIN
            and look.palm_px > hand.palm_px / 2
            and (look.swept >= CARRIED or look.palms_from(hand) < SAME_HAND_PALMS)
            for look in self.glimpses
        )

    def _may_be_it(self, look: Glimpse) -> bool:
        """A fast hand is lost and found again under another number."""
        return look.hand == self.hold.last.hand or look.hand not in self._in_sight

    @cached_property
    def _in_sight(self) -> set[int]:
        return {look.hand for look in self.glimpses if look.time_s >= self.hold.looks[-1].time_s}


def looks_during(run: Run, glimpses: Sequence[Glimpse]) -> list[Glimpse]:
    """From the first of the last few strokes until the last began, a thrower's hand is a fist."""
    first_s = run[-4:][0].start_s if len(run) > 2 else run[0].start_s - LANDS_WITHIN_S
    return [look for look in glimpses if first_s < look.time_s <= run[-1].start_s + 0.01]


def is_open(look: Glimpse) -> bool:
    return not look.is_fist and look.shape is not None and look.clarity >= SEEN
