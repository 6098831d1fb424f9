"""What can be wanted of the story, in any game."""

from game.adventure.progress import Draft
from game.core.intents import Intent, Own, Query
from game.core.story import Picture


class BeginStory(Intent, frozen=True):
    source: str = ""  # a game, for the adventure that comes with it, or else a file
    players: int = 0  # the party is made up to this many with the adventure's own heroes
    encoding: str = ""
    draft: str | None = None  # the key of one that the campaign holds, in place of a source


class OpenScene(Intent, frozen=True):
    number: int = 0  # the next, unless given


class ImproviseScene(Intent, frozen=True):
    """Add a scene after this one, and start it."""

    name: str


class TakeStep(Intent, frozen=True):
    number: int = 0  # the next, unless given
    hero: str = ""


class EndStory(Intent, frozen=True): ...


class LeaveEnding(Intent, frozen=True):
    closing: int | None = None  # which of the game's ways to end the night, if any


class WriteNotes(Intent, frozen=True):
    path: str


class SaveAdventure(Intent, frozen=True):
    path: str


class SaveDraft(Intent, frozen=True):
    is_preparation = True
    key: str
    draft: Draft | None  # None deletes it
    pictures: tuple[bytes, ...] = ()  # those that it is the first to name
    removes: bool = False  # a part, which can then be put back


class SetStakes(Intent, frozen=True):
    text: str


class ShowHandout(Intent, frozen=True):
    """With neither a picture nor data, it puts away the one on show."""

    picture: Picture | None = None  # one that the campaign holds
    data: bytes = b""  # a new one, as `pictures.whole` makes them


class LoadHandout(Intent, frozen=True):
    path: str


class AddLine(Own, frozen=True):
    """A player's line, under their hero's name."""

    text: str


class StrikeLine(Intent, frozen=True):
    number: int = 0  # the latest, unless given


class StreamLines(Intent, frozen=True):
    is_preparation = True
    on: bool


class NoteAbout(Intent, frozen=True):
    name: str
    text: str


class ReadJournal(Query, frozen=True): ...
