"""What can be wanted of the evening itself: of the round, the campaign and its history."""

from game.core.gestures import Gesture
from game.core.intents import Intent, Own, Query
from game.core.view import Input


class Count(Intent, frozen=True):
    beat_in_s: float | None = None  # for a recording, whose hands will not wait


class LockAndCount(Intent, frozen=True):
    """The GM's throw in one tap: it starts the count too, if nobody else is awaited."""

    name: str
    gesture: Gesture


class Rehearse(Intent, frozen=True):
    """Count down and watch these hands, with nothing at stake."""

    names: tuple[str, ...]


class Cancel(Intent, frozen=True): ...


class Go(Intent, frozen=True):
    """The one key of play: count down if a throw is due, or else take the first offer."""


class Press(Own, frozen=True):
    """A switch. Presses count rock, paper, scissors, rock… so three more hide the count from a listener."""


class Enter(Intent, frozen=True):
    """What people saw, for a hand that was not read."""

    side: int
    gesture: Gesture


class Amend(Enter, frozen=True):
    """What a side really threw: it enters an unread hand, or else corrects the throw on show."""

    duel: int = 0


class Correct(Intent, frozen=True):
    name: str
    gesture: Gesture


class QuickStart(Intent, frozen=True):
    game: str
    mine: Input = Input.HAND
    against_computer: bool = False


class Undo(Intent, frozen=True):
    steps: int = 1


class Redo(Intent, frozen=True):
    steps: int = 1


class RecoverSteps(Intent, frozen=True):
    """Bring back steps that were undone and then replaced."""

    number: int = 0  # in the list of them, from the newest; 0 reads the list


class ReadLog(Query, frozen=True):
    lines: int


class Recap(Query, frozen=True): ...


class ReadNotes(Intent, frozen=True):
    """The scene's, for a GM with no screen of their own."""


class Explain(Query, frozen=True):
    text: str


class Export(Intent, frozen=True):
    path: str
    every_night: bool = False


class ListCampaigns(Intent, frozen=True): ...


class OpenCampaign(Intent, frozen=True):
    name: str
    new: bool = False


class LoadPortrait(Intent, frozen=True):
    name: str
    path: str


class RestoreCampaign(Intent, frozen=True):
    """Open the latest good copy of this file, as a campaign of its own."""

    path: str
