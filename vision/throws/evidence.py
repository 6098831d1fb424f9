"""All that is known of one hand, as the plain numbers that the fitted scores take."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from game.core.gestures import Gesture
from vision.inference.regions import Floats
from vision.inference.shapes import SHAPES
from vision.tracking.motion import RECENT_S
from vision.tracking.trace import LATELY_S, TICK_S, TICKS, Channel

SWAY = 0.15  # how unlike now the picture under a hand becomes when it only sways


@dataclass(frozen=True)
class Glimpse:
    """One look at one hand."""

    time_s: float
    odds: Floats  # (4,) in the order of SHAPES, by the seat's own shapes if it has any
    form: Floats  # (4,) the same by how they move: a fist pumps, a flat hand talks, any other is meant
    presence: float
    place_px: complex
    palm_px: float
    uprightness: float  # 1 with the fingers straight up the picture, -1 straight down

    @property
    def shape(self) -> Gesture | None:
        return SHAPES[int(self.odds.argmax())]


@dataclass(frozen=True)
class Evidence:
    """Of a hand in sight or, if its last glimpse is not from now, of a blur that may be that hand."""

    now_s: float
    trace: Floats
    glimpses: Sequence[Glimpse]  # in order of time
    is_blur: bool = False
    is_at_face: bool = False
    is_from_above: bool = False  # so the picture does not say which way is up

    @property
    def landed_s(self) -> float:
        """Since when the picture under the hand has been much as it is now."""
        away = self.trace[::-1, [Channel.PALM_AWAY, Channel.FINGERS_AWAY]].max(1)
        moved = np.append(away > max(away[: TICKS // 2].max() / 2, SWAY), True)
        return self.now_s - TICK_S * max(int(moved.argmax()) - 1.5, 0)

    @property
    def has_stayed(self) -> bool:
        """Whether it has kept one shape lately, and was either open all along or in one place."""
        lately = [glimpse for glimpse in self.glimpses if glimpse.time_s > self.now_s - LATELY_S]
        if any(glimpse.shape is not lately[-1].shape for glimpse in lately):
            return False
        was_open = lately[0].time_s < self.now_s - RECENT_S and lately[0].form.argmax() > 0
        return bool(was_open or self.trace[-round(LATELY_S / TICK_S) :, Channel.PALM_AWAY].max() < 3 * SWAY)

    def rival_among(self, hands: Iterable["Evidence"]) -> "Evidence | None":
        """The busiest of the seat's other hands, of those just seen: hands that touch hide each other."""
        others = (hand for hand in hands if hand is not self and self.now_s - hand.now_s < RECENT_S)
        return max(others, key=lambda hand: float(hand.trace[:, Channel.PALM_AWAY].sum()), default=None)


def throw_inputs(hand: Evidence, rival: Evidence | None, beat_s: float | None, since_s: float) -> Floats:
    """(TICKS, inputs): its trace and glimpses from `since_s` on, the seat's other hand, and the count."""
    seen, beside, facts = np.zeros((TICKS, 6), np.float32), np.zeros((TICKS, 2), np.float32), np.zeros(14)
    for glimpse in hand.glimpses:
        if (age := round((hand.now_s - glimpse.time_s) / TICK_S)) < TICKS:
            doubt = np.log(1.01 - glimpse.presence * glimpse.form.max()) / -4
            seen[-1 - age] = *glimpse.form, glimpse.presence, doubt
    if beat_s is not None:
        late_s = hand.now_s - beat_s
        facts[:3] = 1, late_s, np.tanh(4 * (late_s - 0.4))
    facts[3:6] = hand.is_blur, hand.is_at_face, 0 if hand.is_blur else hand.glimpses[-1].uprightness
    if rival:
        mine, its = hand.glimpses[-1], rival.glimpses[-1]
        apart = abs(its.place_px - mine.place_px) / mine.palm_px
        facts[6:] = (
            its.presence,
            1 / (1 + apart),
            np.log(its.palm_px / mine.palm_px),
            its.uprightness,
            *its.form,
        )
        beside = rival.trace[:, [Channel.PALM_AWAY, Channel.STIR]]
    recent = hand.now_s - TICK_S * np.arange(TICKS)[::-1, None] > since_s
    series = np.hstack([hand.trace, seen, beside]) * recent
    return np.hstack([series, np.broadcast_to(facts, (TICKS, len(facts)))], dtype=np.float32)


def shape_inputs(hand: Evidence) -> tuple[Floats, Floats]:
    """A row for each glimpse: the facts that say how much it still counts, and its log odds."""
    ages_s = np.array([hand.now_s - glimpse.time_s for glimpse in hand.glimpses])
    then = hand.trace[np.maximum(TICKS - 1 - (ages_s / TICK_S).round().astype(int), 0)]
    presences = np.array([glimpse.presence for glimpse in hand.glimpses])
    facts = [ages_s, np.sign(ages_s), presences, then[:, Channel.FINGERS_AWAY], then[:, Channel.STIR]]
    odds = np.array([glimpse.odds for glimpse in hand.glimpses])
    return np.column_stack(facts).astype(np.float32), np.log(odds + np.float32(0.01))
