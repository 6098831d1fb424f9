"""What is said during a round."""

from collections.abc import Mapping, Sequence

from game.core.events import Entry, Kind
from game.core.gestures import Gesture
from game.core.observations import Landed, Reason, Unread
from game.core.phrasebook import Phrasebook
from game.core.prose import agreeing, listed, possessive, shapes_wanted
from game.core.view import Pairing, Thrower, as_one, in_order
from game.referee.round_phases import Round

say = Phrasebook({
    Kind.ROUND: {
        "awaiting_camera": "The countdown starts as soon as the camera is ready.",
        "counting": "Get ready.",
        "beat": "{word}",
        "pumping": "Waiting for {names:and} to land.",
        "choosing": "{name} {plural:?are}{plural:!is} choosing.",
        "unread": "{why:* }",
        "late": "{name} landed {late_by_s:.1f} s after the rest.",
        "changed": "{name} first showed {gesture}.",
        "wind_up": "{whose} rock was a wind-up. Looks like {gesture}.",
        "seatless": "The camera has no seat for {names:and}.",
        "finding_seat": "{name}, hold up an open hand where you will throw.",
        "seated": "{name} has a seat: {where}.",
        "no_seat_found": "No open hand was seen outside the other seats, so {name} has none yet.",
        "rehearsed": "",
        "put_away": "",
        "cancelled": "The throw is cancelled, at no cost.",
        "called_off": "The count is called off, at no cost: {why}.",
    },
})  # fmt: skip
LOCKED_LATE = "{name} chose after it had ended"
PLAY_MOVED = "play has moved to another step"
THROW_CHANGED = "the throw that was due has changed"
_WHY_UNREAD = {
    Reason.NO_HAND: "No hand was seen for {names}.",
    Reason.NO_THROW: "{hands} {were} not rock, paper or scissors.",
    Reason.IDLE: "{names} made no throw.",
    Reason.UNCLEAR: "{hands} {were} too unclear to call.",
    Reason.MOVING: "{hands} {were} still moving.",
    Reason.NO_PICTURE: "The camera gave no picture of {hands}.",
}


def unread(now: Round, pairings: Sequence[Pairing]) -> Entry:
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
    return say("unread", reasons=reasons, guesses=guesses, why=why, give=give)


def shapes_from(shapes: Mapping[str, Gesture]) -> str:
    return listed([f"{gesture} from {name}" for name, gesture in shapes.items()])


def remarks(calls: Sequence[Landed]) -> list[Entry]:
    """Facts for the GM to judge."""
    late = [say("late", name=c.name, late_by_s=c.late_by_s) for c in calls if c.late_by_s]
    return late + [say("changed", name=c.name, gesture=c.changed_from) for c in calls if c.changed_from]


def wind_up(name: str, gesture: Gesture) -> Entry:
    return say("wind_up", name=name, whose=possessive(name, False), gesture=gesture)


def _why_unread(reason: Reason, throwers: Sequence[Thrower]) -> str:
    """One sentence for all who had the same trouble."""
    several = len(throwers) > 1
    whose = listed([possessive(each.name, each.plural) for each in throwers])
    return _WHY_UNREAD[reason].format(
        names=listed([each.name for each in throwers]),
        hands=f"{whose} {'hands' if several else 'hand'}",
        were=agreeing("was", several),
    )
