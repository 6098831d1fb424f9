"""What can be wanted of the round alone. None of these is a step, though one may lead to a throw."""

from game.core.gestures import Gesture
from game.core.intents import Intent


class RoundIntent(Intent, frozen=True):
    """The referee hands these to the rounds."""


class Accept(RoundIntent, frozen=True):
    """Take the camera's word: its guess at an unread hand, or the shape that a wind-up became."""

    name: str = ""  # everyone's, unless given


class PutAway(RoundIntent, frozen=True):
    """Go on from the reveal to the throw that is due."""


class ShapeKey(RoundIntent, frozen=True):
    """One of a side's three keys. It locks for whoever is next at them, or enters an unread hand."""

    side: int
    gesture: Gesture


class CorrectCall(RoundIntent, frozen=True):
    """What a side's hand really threw. A slipped key must not change a lock, so this never does."""

    side: int
    gesture: Gesture
    duel: int = 0


class AtTheSeats(RoundIntent, frozen=True):
    """Seats belong to the room and not to a campaign, so these go to the usher and are never undone."""


class GiveSeat(AtTheSeats, frozen=True):
    person: str
    hand: int = 0  # a free hand's number. With none, they are asked to hold theirs up


class FreeSeat(AtTheSeats, frozen=True):
    person: str = ""  # everyone's, unless given


class LookForHands(AtTheSeats, frozen=True): ...


class IgnoreHand(AtTheSeats, frozen=True):
    hand: int


class SitDown(RoundIntent, frozen=True):
    """Someone is here tonight. A newcomer is named and given a hero, and a free hand becomes their seat."""

    person: str
    hand: int = 0


class StayAway(RoundIntent, frozen=True):
    """Someone is not here tonight, so each of their heroes is away. Their seat is kept."""

    person: str
