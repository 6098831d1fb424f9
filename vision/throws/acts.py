"""Whether a shape was thrown, and how. Hands that rest or talk pass through the same three shapes."""

from collections.abc import Sequence
from dataclasses import dataclass

from game.core.gestures import Gesture
from vision.core.calls import Act
from vision.throws.landing import Hold
from vision.throws.observation import Glimpse
from vision.throws.strokes import Run

SWEPT = 0.25  # of a hand's place must have changed: two fingers opening are enough
LANDS_WITHIN_S = 0.5  # of its last stroke, a thrown hand shows its shape
WIDE_PALMS = 1.0  # strokes this long are a pump even if the fist was a blur
NARROW_PALMS = 0.35  # and these only if it was seen
FORMS_WITHIN_S = 1.3  # of the last look at the shape before
SEEN = 0.6  # the clarity at which a shape counts as seen
PLAIN = 0.85  # and at which it counts as shown on purpose
SAME_HAND_PALMS = 1.2
PAIR_PALMS = 4.0  # one person's two hands, when both are busy
RHYTHM_STROKES = 4  # two whole pumps
RHYTHM_RATIO = 1.7  # between the longest and the shortest pump, in time


@dataclass(frozen=True)
class Story:
    """What a seat saw on the way to one hand's hold."""

    hold: Hold
    run: Run  # the seat's strokes up to the hold
    glimpses: Sequence[Glimpse]  # of every hand in the seat, in order of time

    @property
    def is_pumped(self) -> bool:
        hand = self.hold.last
        if len(self.run) < 2 or self.hold.since_s - self.run[-1].end_s > LANDS_WITHIN_S:
            return False
        if hand.swept < SWEPT or (hand.stirred_s or 0) < self.run[-1].start_s:
            return False
        during = looks_during(self.run, self.glimpses)
        own = [look for look in during if look.hand == hand.hand]
        if own and is_open(own[-1]):  # it waved, or lay under the hand that pumped
            return False
        fist = any(look.is_fist and look.clarity >= SEEN for look in during)
        if not fist and any(is_open(look) and not self._is_in_sight(look.hand) for look in during):
            return False
        palms = sorted(stroke.length_px for stroke in self.run[-3:])[-2] / hand.palm_px
        if palms >= WIDE_PALMS:
            return fist or len(self.run) >= 3
        steady = len(self.run) >= 3 and fist or has_rhythm(self.run)
        return palms >= NARROW_PALMS and steady and not self.is_one_of_a_pair

    @property
    def is_formed(self) -> bool:
        """It was plainly another of the three shapes, in the same place, just before."""
        hold = self.hold
        return hold.last.swept >= SWEPT and any(
            0 < hold.since_s - look.time_s < FORMS_WITHIN_S
            and look.shape not in (hold.shape, None)
            and look.clarity >= PLAIN
            and (look.hand == hold.last.hand or look.palms_from(hold.last) < SAME_HAND_PALMS)
            for look in self.glimpses
        )

    @property
    def is_one_of_a_pair(self) -> bool:
        """People throw with one hand, but fold, clap and talk with two."""
        hand = self.hold.last
        return any(
            look.hand != hand.hand
            and self._is_in_sight(look.hand)
            and look.presence >= PLAIN
            and look.palm_px > hand.palm_px * 0.6
            and look.palms_from(hand) < (PAIR_PALMS if look.swept >= SWEPT else SAME_HAND_PALMS)
            for look in self.glimpses
        )

    def act(self, formed_from_s: float, raised_from_s: float) -> Act | None:
        """Only what was formed or raised after those times was meant for this count."""
        hold, hand = self.hold, self.hold.last
        if self.is_pumped:
            return Act.PUMPED if self.run[-1].end_s >= formed_from_s else None
        if hold.clarity < PLAIN or self.is_one_of_a_pair:
            return None
        if self.is_formed and hold.since_s >= formed_from_s:
            return Act.FORMED
        # An open hand is how hands lie and talk, so it must be held up.
        shown = hold.shape is not Gesture.PAPER or hand.is_upright
        return Act.RAISED if shown and hand.arrived_s >= raised_from_s and not self._is_upstaged else None

    @property
    def _is_upstaged(self) -> bool:
        """Something else in the seat pumped, and that is the thrower, seen or not."""
        return len(self.run) >= 3 and self.run[-1].length_px >= NARROW_PALMS * self.hold.last.palm_px

    def _is_in_sight(self, hand: int) -> bool:
        since_s = self.hold.looks[-1].time_s
        return any(look.hand == hand and look.time_s >= since_s for look in self.glimpses)


def looks_during(run: Run, glimpses: Sequence[Glimpse]) -> list[Glimpse]:
    """From the first of the last few strokes until the last began, a thrower's hand is a fist."""
    return [look for look in glimpses if run[-4:][0].start_s < look.time_s <= run[-1].start_s + 0.01]


def is_open(look: Glimpse) -> bool:
    return not look.is_fist and look.shape is not None and look.clarity >= SEEN


def has_rhythm(run: Run) -> bool:
    last = run[-RHYTHM_STROKES:]
    if len(last) < RHYTHM_STROKES or any(a.travel_px * b.travel_px > 0 for a, b in zip(last, last[1:])):
        return False
    first_s, second_s = (last[n + 2].end_s - last[n].end_s for n in (0, 1))
    return max(first_s, second_s) <= RHYTHM_RATIO * min(first_s, second_s)
