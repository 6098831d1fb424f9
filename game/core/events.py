"""What happened: its data for programs, and its sentence for every output to show, speak or file."""

from enum import StrEnum
from typing import Any

from msgspec import Struct, field


class Kind(StrEnum):
    NOTE = "note"  # a fact for the chronicle: a new hero, Luck paid
    ASIDE = "aside"  # said at the table and left out of the chronicle: a lock, a tick
    EDIT = "edit"  # the GM changed a number or overruled a rule
    CONTEST = "contest"  # a conflict or action began, which clears the last reveal
    REVEAL = "reveal"
    VERDICT = "verdict"  # a contest ended
    STORY = "story"  # narration, in a player's own words
    NIGHT = "night"  # a game night or adventure ended
    # The rest are announced, and never saved.
    MOVE = "move"  # to another step or campaign
    ROUND = "round"  # a beat, an unread hand
    FAULT = "fault"  # something that nobody had just asked for was refused, or the file met a mishap


class Event(Struct, frozen=True, omit_defaults=True):
    kind: Kind
    text: str
    what: str = ""  # its key in a phrasebook. Empty, like `facts`, in steps saved by the first release
    facts: dict[str, Any] = field(default_factory=dict)
    for_gm: str = ""  # the whole sentence, if `text` leaves a secret out. Only the GM's own screen gets it
