"""What a seat's throw is announced as: its shape or the reason for none, with the picture and the facts."""

from dataclasses import replace

from game.core.observations import Reason
from vision.core.calls import Act, Call, RgbImage
from vision.inference.regions import Region
from vision.throws.watch import Watch

EVIDENCE_PX = 256
LATE_S = 0.28  # after all the others; punctual hands land closer together


def call_of(watch: Watch, *, pictured: bool = True) -> Call:
    """`pictured` is False if no picture has come since the beat."""
    decision = watch.decision
    landing, reason = decision.landing or decision.best, decision.reason
    if landing is None or not (pictured or decision.landing):
        return Call(None, 0.0, reason if pictured else Reason.NO_PICTURE)
    verdict, (frame, looks) = landing.verdict, watch.shown[landing.key]
    spot = looks[-1].hand.region
    upright = Region(spot.x, spot.y, spot.side).cut(frame.bgr, EVIDENCE_PX)
    alike = [look.hand for look in looks if look.hand.gesture is looks[-1].hand.gesture]
    poses = tuple(hand.features for hand in dict.fromkeys(alike))
    call = Call(
        None, verdict.confidence, reason, RgbImage((EVIDENCE_PX,) * 2, upright.tobytes()), poses=poses
    )
    if reason is not Reason.SETTLED:
        return replace(call, guess=None if reason is Reason.MOVING else verdict.guess)
    watch.view.last_throw = spot
    landed_s = verdict.landed_s if verdict.act in (Act.PUMPED, Act.FORMED) else None
    return replace(
        call, gesture=verdict.shape, landed_s=landed_s, changed_from=landing.changed_from, act=verdict.act
    )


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
