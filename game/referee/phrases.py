"""What the referee says of rounds and of the campaign's history."""

from game.core.events import Kind
from game.core.observations import Reason
from game.core.phrasebook import Phrasebook

WHY_UNREAD = {
    Reason.NO_HAND: "No hand was seen for {}.",
    Reason.NO_THROW: "{}'s hand was not rock, paper or scissors.",
    Reason.IDLE: "{} made no throw.",
    Reason.UNCLEAR: "{}'s hand was too unclear to call.",
    Reason.MOVING: "{}'s hand was still moving.",
    Reason.NO_PICTURE: "The camera gave no picture of {}'s hand.",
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
        "unread": "{why:* }{give:?{why:? }Give one shape each for {give:and}.}",
        "late": "{name} landed {late_by_s:.1f} s after the rest.",
        "changed": "{name} first showed {gesture}.",
        "rehearsed": "",
        "cancelled": "The throw is cancelled, at no cost.",
    },
})  # fmt: skip
