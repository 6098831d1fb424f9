"""Who acts, and what they want. Every key, tap and typed line becomes an intent before it reaches a rule."""

from typing import ClassVar

from msgspec import Struct


class Actor(Struct, frozen=True):
    """Someone who acts or looks. With no field set, the public."""

    gm: bool = False
    characters: frozenset[str] = frozenset()  # those that a player plays
    private: bool = False  # their screen is their own, so it may show their secrets
    local: bool = False  # they are at this computer, so they may use its files
    person: str = ""  # the id of the person that their key stands for
    needs_a_hero: bool = False  # they have no living one in this game, and so may make one

    @property
    def sees_all(self) -> bool:
        return self.gm and self.private


PUBLIC = Actor()
AT_THE_TABLE = Actor(gm=True, local=True)  # the keyboard and the console, which everyone can see
BY_TOKEN = Actor(gm=True)
GMS_SCREEN = Actor(gm=True, private=True)


class Intent(Struct, frozen=True, kw_only=True):
    """The GM's alone, unless it is an `Own` or a `Query`."""

    # What it does is saved, but is no step of history, so long as all its events are asides: a lock, a tick.
    is_preparation: ClassVar[bool] = False
    overrule: bool = False

    @property
    def is_a_ruling(self) -> bool:
        return self.overrule


class Own(Intent, frozen=True):
    """What a character's player may do too, unless it is a ruling."""

    name: str


class Query(Intent, frozen=True):
    """Anyone may ask. It changes nothing, and is answered from what the asker may see."""
