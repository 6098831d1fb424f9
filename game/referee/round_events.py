"""What is said during a round."""

from collections.abc import Mapping, Sequence

from game.core.events import Audience, Event, Kind
from game.core.gestures import Gesture
from game.core.observations import Landed, Reason, Unread
from game.core.prose import agreeing, listed, possessive, shapes_wanted
from game.core.view import Pairing, Thrower, as_one, in_order
from game.referee.round_phases import Round

_WHY_UNREAD = {
    Reason.NO_HAND: "No hand was seen for {names}.",
    Reason.NO_THROW: "{hands} {were} not rock, paper or scissors.",
    Reason.IDLE: "{names} made no throw.",
    Reason.UNCLEAR: "{hands} {were} too unclear to call.",
    Reason.MOVING: "{hands} {were} still moving.",
    Reason.NO_PICTURE: "The camera gave no picture of {hands}.",
}


class RoundEvent(Event, frozen=True):
    """Announced and never saved. It names only throwers and people who are in the public view."""

    kind = Kind.ROUND
    audience = Audience.TABLE


class AwaitingCamera(RoundEvent, frozen=True):
    phrase = "The countdown starts as soon as the camera is ready."


class Counting(RoundEvent, frozen=True):
    phrase = "Get ready."


class Beat(RoundEvent, frozen=True):
    phrase = "{word}"
    word: str
    last: bool


class StillPumping(RoundEvent, frozen=True):
    phrase = "Waiting for {names:and} to land."
    names: tuple[str, ...]


class Choosing(RoundEvent, frozen=True):
    phrase = "{name} {plural:?are}{plural:!is} choosing."
    name: str
    plural: bool


class ShapesMissing(RoundEvent, frozen=True):
    phrase = "{why:* }"
    why: tuple[str, ...]


class LandedLate(RoundEvent, frozen=True):
    phrase = "{name} landed {late_by_s:.1f} s after the rest."
    name: str
    late_by_s: float


class ChangedShape(RoundEvent, frozen=True):
    phrase = "{name} first showed {gesture}."
    name: str
    gesture: Gesture


class RockRevised(RoundEvent, frozen=True):
    phrase = "{name}'s rock was a wind-up. Looks like {gesture}."
    name: str
    gesture: Gesture


class Rehearsed(RoundEvent, frozen=True): ...


class RevealPutAway(RoundEvent, frozen=True):
    phrase = "On to the next throw."


class Cancelled(RoundEvent, frozen=True):
    phrase = "The throw is cancelled, at no cost."


class LockedLate(RoundEvent, frozen=True):
    phrase = "The count is called off, at no cost: {name} chose after it had ended."
    name: str


class PlayMoved(RoundEvent, frozen=True):
    phrase = "The count is called off, at no cost: play has moved on, or been undone."


class ThrowChanged(RoundEvent, frozen=True):
    phrase = "The count is called off, at no cost: the throw that was due has changed."


class Seatless(RoundEvent, frozen=True):
    phrase = "The camera has no seat for {names:and}."
    names: tuple[str, ...]


class SeatSought(RoundEvent, frozen=True):
    phrase = "{name}, hold up an open hand where you will throw."
    name: str


class SeatGiven(RoundEvent, frozen=True):
    phrase = "{name} has a seat: {where}."
    name: str
    where: str


class NoSeatFound(RoundEvent, frozen=True):
    phrase = "No open hand was seen outside the other seats, so {name} has none yet."
    name: str


def shapes_missing(now: Round, pairings: Sequence[Pairing]) -> Event:
    """Why each hand was not called, what it looked like, and whose shapes nobody was watching for."""
    missing, guesses = now.missing(pairings), now.guesses(pairings)
    reasons = {name: call.reason for name in missing if isinstance(call := now.calls.get(name), Unread)}
    contests = [pairings] if as_one(pairings) else [(each,) for each in pairings]
    unwatched = next((in_order(c) for c in contests if set(now.missing(c)) - reasons.keys()), [])
    give = [t.name for t in unwatched if t.name in missing and t.name not in now.calls]
    why = [
        _why_unread(reason, [t for t in in_order(pairings) if reasons.get(t.name) is reason])
        for reason in dict.fromkeys(reasons.values())
    ]
    if guesses:
        why.append(f"Looks like {shapes_from(guesses)}.")
    if give:
        why.append(shapes_wanted(give))
    return ShapesMissing(tuple(why))


def shapes_from(shapes: Mapping[str, Gesture]) -> str:
    return listed([f"{gesture} from {name}" for name, gesture in shapes.items()])


def remarks(calls: Sequence[Landed]) -> list[Event]:
    """Facts for the GM to judge."""
    late: list[Event] = [LandedLate(c.name, c.late_by_s) for c in calls if c.late_by_s]
    return late + [ChangedShape(c.name, c.changed_from) for c in calls if c.changed_from]


def _why_unread(reason: Reason, throwers: Sequence[Thrower]) -> str:
    """One sentence for all who had the same trouble."""
    several = len(throwers) > 1
    whose = listed([possessive(each.name, each.plural) for each in throwers])
    return _WHY_UNREAD[reason].format(
        names=listed([each.name for each in throwers]),
        hands=f"{whose} {'hands' if several else 'hand'}",
        were=agreeing("was", several),
    )
