"""A character: what is written on the card, and what has happened to them."""

from collections.abc import Mapping
from enum import StrEnum
from typing import TypeVar

from msgspec import Struct, field, structs

from game.core import view
from game.kit.profiles import Persona

K = TypeVar("K")
GM = view.GM  # throws for a fixed Difficulty, so no character may take the name
MAX_NUMBER = 999  # for Luck, totals and counts: far above play, and short enough to draw
TOP_LEVEL = 3


class Handicap(StrEnum):
    """Those that are stored. Encumbered follows from the load."""

    BRUISED = "Bruised"
    WOUNDED = "Wounded"
    TIRED = "Tired"
    SLEEPY = "Sleepy"
    DRAINED = "Drained"
    ACHES = "Aches and Pains"

    @property
    def most(self) -> int:
        return MAX_NUMBER if self is Handicap.BRUISED else TOP_LEVEL


ENCUMBERED = "Encumbered"
# What the GM can switch, and the field of Health behind each.
CONDITIONS = {"hospital": "hospital", "aid": "first_aid", "knockout": "knocked_out"}
CONDITIONS |= {name: name for name in ("eased", "madness", "dead")}


def counted(counts: Mapping[K, int], key: K, count: int) -> dict[K, int]:
    """The counts with one changed. A count of nothing is left out."""
    return {name: each for name, each in {**counts, key: count}.items() if each > 0}


class Health(Struct, frozen=True, omit_defaults=True):
    levels: dict[Handicap, int] = field(default_factory=dict)
    # Story minutes spent on the present step of recovery, and the minutes that step took at the time.
    mending: dict[Handicap, tuple[int, int]] = field(default_factory=dict)
    excess_wounds: int = 0
    knocked_out: bool = False
    dead: bool = False
    madness: bool = False  # the GM has yet to choose it
    eased: bool = False  # Aches and Pains are relieved until dawn
    first_aid: bool = False
    hospital: bool = False
    untended_min: int = 0  # with a mortal wound and no hospital
    awake_min: int = 0

    def level(self, handicap: Handicap) -> int:
        return self.levels.get(handicap, 0)

    def at(self, handicap: Handicap, level: int) -> "Health":
        """With one level changed and no rule applied. Its recovery starts afresh."""
        mending = {other: done for other, done in self.mending.items() if other is not handicap}
        after = structs.replace(self, levels=counted(self.levels, handicap, level), mending=mending)
        if handicap is Handicap.WOUNDED and level < TOP_LEVEL:
            return structs.replace(after, excess_wounds=0, first_aid=False, untended_min=0)
        return after

    @property
    def out(self) -> str:
        """Why they cannot fight; empty if they can."""
        reasons = {
            "dead": self.dead,
            "mortally wounded": self.level(Handicap.WOUNDED) >= TOP_LEVEL,
            "incapacitated": self.level(Handicap.WOUNDED) >= 2,
            "knocked out": self.knocked_out,
            "collapsed": TOP_LEVEL in (self.level(Handicap.TIRED), self.level(Handicap.SLEEPY)),
        }
        return next((reason for reason, holds in reasons.items() if holds), "")


class Sheet(Struct, frozen=True, omit_defaults=True):
    name: str
    npc: bool = False
    gender: str = ""
    age: str = ""
    traits: dict[str, int] = field(default_factory=dict)  # copies of every Characteristic, skills included
    gear: dict[str, int] = field(default_factory=dict)
    wields: str = ""  # empty for the heaviest weapon carried
    total: int | None = None  # stands for an NPC's Characteristics and weapon
    luck: int = 0
    draft: bool = False  # still being built; what is left of the budget is paid on finishing
    away: bool = False
    defeated: bool = False  # an NPC who went down is out of the lists, even once time has mended them
    hidden: bool = False  # an NPC whom only the GM knows of
    plural: bool = False  # one sheet for many, such as Wolves
    profile: Persona = Persona()
    veiled: bool = False  # only in the public's copy: an NPC whose sheet has been taken out
    health: Health = field(default_factory=Health)
    # What was ticked last time, by the skill used; under "" for the last action of all.
    habits: dict[str, dict[str, int]] = field(default_factory=dict)

    def copies(self, trait: str) -> int:
        return self.traits.get(trait, 0)

    def level(self, handicap: Handicap) -> int:
        return self.health.level(handicap)

    def with_health(self, **changes: object) -> "Sheet":
        return structs.replace(self, health=structs.replace(self.health, **changes))

    def at(self, handicap: Handicap, level: int) -> "Sheet":
        return structs.replace(self, health=self.health.at(handicap, level))
