"""What happened in a step, as a sentence that every output can show, speak or file."""

from enum import StrEnum

from msgspec import Struct


class Kind(StrEnum):
    NOTE = "note"  # a fact for the chronicle: a new hero, Luck paid
    ASIDE = "aside"  # said at the table and left out of the chronicle: a lock, a tick
    EDIT = "edit"  # the GM changed a number or overruled a rule
    CONTEST = "contest"  # a conflict or action began, which clears the last reveal
    REVEAL = "reveal"
    VERDICT = "verdict"  # a contest ended
    STORY = "story"  # narration, in a player's own words
    NIGHT = "night"  # a game night or adventure ended


class Event(Struct, frozen=True):
    kind: Kind
    text: str
