"""What the referee says of rounds and of the campaign's history."""

from collections.abc import Sequence

from game.core.events import Kind
from game.core.observations import Reason
from game.core.phrasebook import Phrasebook
from game.core.prose import agreeing, listed, possessive
from game.core.view import Thrower

_WHY_UNREAD = {
    Reason.NO_HAND: "No hand was seen for {names}.",
    Reason.NO_THROW: "{hands} {were} not rock, paper or scissors.",
    Reason.IDLE: "{names} made no throw.",
    Reason.UNCLEAR: "{hands} {were} too unclear to call.",
    Reason.MOVING: "{hands} {were} still moving.",
    Reason.NO_PICTURE: "The camera gave no picture of {hands}.",
}
say = Phrasebook({
    Kind.EDIT: {"corrected": "The GM corrects {name}'s throw from {was} to {gesture}."},
    Kind.MOVE: {
        "undone": "Undone: {label}",
        "redone": "Redone: {label}",
        "opened": 'The campaign is "{campaign}".',
    },
    Kind.FAULT: {"refused": "{why}", "mishap": "{notices:* }"},
    Kind.ROUND: {
        "awaiting_camera": "The countdown starts as soon as the camera is ready.",
        "counting": "Get ready.",
        "beat": "{word}",
        "pumping": "Waiting for {names:and} to land.",
        "choosing": "{name} {plural:?are}{plural:!is} choosing.",
        "unread": "{why:* }",
        "late": "{name} landed {late_by_s:.1f} s after the rest.",
        "changed": "{name} first showed {gesture}.",
        "rehearsed": "",
        "cancelled": "The throw is cancelled, at no cost.",
    },
})  # fmt: skip


def why_unread(reason: Reason, throwers: Sequence[Thrower]) -> str:
    """One sentence for all who had the same trouble."""
    several = len(throwers) > 1
    whose = listed([possessive(each.name, each.plural) for each in throwers])
    return _WHY_UNREAD[reason].format(
        names=listed([each.name for each in throwers]),
        hands=f"{whose} {'hands' if several else 'hand'}",
        were=agreeing("was", several),
    )
