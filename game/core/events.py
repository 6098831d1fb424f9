"""What happened, as typed values. An event is the GM's alone unless its class says otherwise.

A rule returns `Event`s. The referee words each once, and saves and announces it as an `Entry`.
"""

import re
from collections.abc import Iterator
from enum import StrEnum
from functools import cache
from typing import Annotated, Any, ClassVar, TypeVar, get_args, get_type_hints

import msgspec
from msgspec import Struct, field

from game.core.contests import Close, Contest
from game.core.view import Tone

# A character's name, as a field of an event. It makes them one of the event's subjects, so the event is
# secret while they are hidden, whatever they are called by then.
Who = Annotated[str, "a character"]


class Kind(StrEnum):
    NOTE = "note"  # a fact for the chronicle: a new hero, Luck paid
    ASIDE = "aside"  # said at the table and left out of the chronicle: a lock, a tick
    EDIT = "edit"  # the GM changed a number or overruled a rule
    CONTEST = "contest"  # a conflict or action began, which clears the last reveal
    REVEAL = "reveal"
    VERDICT = "verdict"  # a contest ended
    STORY = "story"  # narration, in a player's own words
    JOT = "jot"  # a note that the GM keeps
    NIGHT = "night"  # a game night or adventure ended
    RECORD = "record"  # a finished contest's record, which has no sentence
    # The rest are announced, and never saved.
    MOVE = "move"  # to another step or campaign
    ROUND = "round"  # a beat, an unread hand
    FAULT = "fault"  # something that nobody had just asked for was refused, or the file met a mishap


class Audience(StrEnum):
    """Who hears of an event, besides the GM's own screen. None of them does if a subject is hidden."""

    GM = "gm"  # nobody
    OWNERS = "owners"  # the players of its subjects
    BACKSTAGE = "backstage"  # everyone, but only while the GM has no screen of their own to read it on
    SHEET = "sheet"  # it tells what is on its subjects' sheets: BACKSTAGE for a foe's, TABLE for a hero's
    TABLE = "table"  # everyone


class Event(Struct, frozen=True):
    """A subclass's fields are its facts, and the slots of its phrase. `phrasing.py` lists their formats."""

    kind: ClassVar[Kind] = Kind.NOTE
    audience: ClassVar[Audience] = Audience.GM
    phrase: ClassVar[str] = ""
    phrase_of_many: ClassVar[str] = ""  # where the first `Who` field holds several, or one who is many

    @classmethod
    def what(cls) -> str:
        """Its name in a campaign file."""
        return re.sub("(?<=.)([A-Z])", r"_\1", cls.__name__).lower()

    def subjects(self) -> list[tuple[str, ...]]:
        """The names in each `Who` field."""
        return [tuple(_names(getattr(self, name))) for name in _subject_fields(type(self))]


class Withheld(Event, frozen=True):
    """An event that the state of play makes secret. The table hears `instead`, if there is one."""

    event: Event
    instead: Event | None = None


class Opening(Event, frozen=True, kw_only=True):
    """A contest begins, and is the present one. It breaks off any open one with the same key."""

    kind = Kind.CONTEST
    sides: tuple[tuple[Who, ...], tuple[Who, ...]]
    key: str = ""  # tells contests apart, in a game where several can be open


class Resuming(Event, frozen=True, kw_only=True):
    """An open contest is the present one again."""

    kind = Kind.CONTEST
    key: str


class Closing(Event, frozen=True, kw_only=True):
    """A contest ends. With no phrase nothing is said, and its last throws stand as its outcome."""

    kind = Kind.VERDICT
    how: Close = Close.DECIDED
    winners: tuple[Who, ...] = ()
    tone: Tone = Tone.EVEN  # for the heroes
    key: str = ""


_Wanted = TypeVar("_Wanted", bound=Event)


class Entry(Struct, frozen=True, omit_defaults=True):
    """An event as the log keeps it: worded, and with its subjects' ids."""

    kind: Kind
    text: str
    what: str = ""  # empty, like `facts`, in steps saved by the first release
    facts: dict[str, Any] = field(default_factory=dict)
    subjects: tuple[str, ...] = ()
    audience: Audience = Audience.GM
    stands_in: bool = False  # for the entry before it, which the GM reads instead
    contest: Contest | None = None  # of a RECORD
    unrecorded: bool = False  # it is from format 1 or 2, which kept no record of a contest

    def read(self, kind: type[_Wanted]) -> _Wanted | None:
        """The event, if it is of this class."""
        return msgspec.convert(msgspec.to_builtins(self.facts), kind) if self.what == kind.what() else None


@cache
def _subject_fields(kind: type[Event]) -> tuple[str, ...]:
    """A subclass's own come before those that it inherits."""

    def holds_who(hint: object) -> bool:
        return hint == Who or any(map(holds_who, get_args(hint)))

    hints = get_type_hints(kind, include_extras=True)
    return tuple(name for name in kind.__struct_fields__ if holds_who(hints[name]))


def _names(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, tuple | list | dict | frozenset):
        for part in value:
            yield from _names(part)
