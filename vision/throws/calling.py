"""What a seat's throw is announced as: its shape or the reason for none, with the picture and the facts."""

from dataclasses import replace

from game.core.gestures import Gesture
from game.core.observations import Reason
from vision.core.calls import Call, Picture
from vision.inference.regions import Region
from vision.throws.watch import Watch

EVIDENCE_PX = 256
LATE_S = 0.28  # after all the others; punctual hands land closer together


def call_of(watch: Watch) -> Call:
    phases = watch.phases
    reason, landing = phases.outcome()
    if phases.beat_s is None or (phases.now_s <= phases.beat_s and not phases.landing):
        return Call(None, 0.0, Reason.NO_PICTURE)
    if landing is None:
        return Call(None, 0.0, reason)
    frame, hand = watch.sights[landing.hold.last]
    spot = hand.region
    upright = Region(spot.x, spot.y, spot.side).cut(frame.bgr, EVIDENCE_PX)
    call = Call(None, landing.hold.confidence, reason, Picture((EVIDENCE_PX, EVIDENCE_PX), upright.tobytes()))
    call = replace(call, poses=(hand.features,))
    if reason is not Reason.SETTLED:
        guess = max(Gesture, key=lambda shape: landing.hold.last.odds[list(Gesture).index(shape)])
        return replace(call, guess=None if reason is Reason.NO_THROW else guess)
    watch.view.last_throw = spot
    facts = replace(call, landed_s=landing.landed_s, changed_from=landing.changed_from, act=landing.act)
    return replace(facts, gesture=landing.hold.shape)


def with_lateness(calls: dict[int, Call], beats_s: dict[int, float]) -> dict[int, Call]:
    """Marks each throw that landed clearly after most of the others, each by its own seat's beat."""
    # A hand that was early, or never moved, does not make a punctual one late.
    delays_s = {n: max((call.landed_s or 0) - beats_s[n], 0) for n, call in calls.items() if call.gesture}
    marked = dict(calls)
    for number, delay_s in delays_s.items():
        others_s = sorted(other_s for other, other_s in delays_s.items() if other != number)
        if others_s and (late_by_s := delay_s - others_s[len(others_s) // 2]) >= LATE_S:
            marked[number] = replace(calls[number], late_by_s=late_by_s)
    return marked
