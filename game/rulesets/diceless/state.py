"""Everything a Diceless campaign remembers."""

from collections.abc import Iterable
from typing import NamedTuple

from msgspec import Struct, field, structs

from game.core.errors import Refusal
from game.core.words import checked_name, find, fold, unknown
from game.kit.naming import giving_way
from game.kit.ruleset import Change
from game.rulesets.diceless.rules.action import Action
from game.rulesets.diceless.rules.catalogue import MAX_ENTRIES, Catalogue, built_in
from game.rulesets.diceless.rules.melee import Situation
from game.rulesets.diceless.rules.missiles import Aim
from game.rulesets.diceless.rules.recovery import HOUR
from game.rulesets.diceless.rules.settings import DicelessSettings
from game.rulesets.diceless.rules.sheet import GM, Health, Sheet
from game.rulesets.diceless.rules.totals import Side

Pair = tuple[str, str]
MELEE_STAGE = 3
_DIGITS = 9
ACTION, FIGHT = "action", "fight"  # the keys of their records: an action can interrupt a fight


class FightTurn(NamedTuple):
    """One throw in a round of a fight."""

    stage: int  # 1 and 2 for first and second shots, then MELEE_STAGE
    delay: int  # lower for quicker wits
    first: str
    second: str = ""  # in melee

    @property
    def moment(self) -> tuple[int, int]:
        """Turns that share one are simultaneous."""
        return self.stage, self.delay

    @property
    def key(self) -> tuple[int, frozenset[str]]:
        return self.stage, frozenset((self.first, self.second))


class Fight(Struct, frozen=True, omit_defaults=True):
    round: int = 1
    pairs: tuple[Pair, ...] = ()
    fighters: dict[str, Side] = field(default_factory=dict)  # everyone in `pairs`
    situations: tuple[Situation, ...] = ()
    aims: dict[str, Aim] = field(default_factory=dict)
    rituals: tuple[Action, ...] = ()
    sides: tuple[tuple[str, ...], tuple[str, ...]] = ((), ())  # all who have taken part
    done: tuple[FightTurn, ...] = ()  # this round
    # How those hurt in the present moment stood as it began: a simultaneous blow spoils nobody's throw.
    unhurt: dict[str, Health] = field(default_factory=dict)
    fired_slow: tuple[str, ...] = ()
    reloading: tuple[str, ...] = ()
    brawl: bool = False  # whoever is left without an enemy finds another

    @property
    def on(self) -> bool:
        return bool(self.pairs or self.aims)


class LuckClock(Struct, frozen=True):
    hours_paid: int = 0
    played_s: float = 0  # up to the last pause
    since_s: float | None = None  # on the campaign's clock; None while paused


class Undecided(Struct, frozen=True):
    """A margin of zero, waiting for the GM."""

    action: Action
    rival: str


class DicelessState(Struct, frozen=True, omit_defaults=True):
    settings: DicelessSettings = field(default_factory=DicelessSettings)
    own: Catalogue = field(default_factory=Catalogue)  # what the group has added or changed
    sheets: dict[str, Sheet] = field(default_factory=dict)
    adventure: LuckClock | None = None
    gm_luck: int = 0
    bids: dict[str, int] = field(default_factory=dict)  # secret: the GM's, by the side that each backs
    story_min: int = 12 * HOUR  # since the midnight before the story began
    action: Action | None = None  # it is thrown ahead of any fight
    undecided: tuple[Undecided, ...] = ()
    fight: Fight = field(default_factory=Fight)
    # These outlast a change of pairs, so that coming back to an unfinished melee continues it.
    rounds_fought: dict[str, int] = field(default_factory=dict)
    unfinished: tuple[Pair, ...] = ()
    last_sides: tuple[tuple[str, ...], tuple[str, ...]] = ((), ())
    verdict: str = ""
    winner: str | None = None
    margin: int | None = None
    unseen: tuple[str, ...] = ()  # those of `own` that came with hidden NPCs, or from the GM's screen
    digits: tuple[str, ...] = ()  # whom each number key chooses, in every list
    numbers: bool = True  # the table sees sums
    sealed: bool = False  # only in the public's copy: the GM has made a bid, which was taken out
    secret_difficulty: bool = False
    veiled: bool = False  # only in the public's copy, whose Difficulties have been taken out

    @property
    def book(self) -> Catalogue:
        return built_in() | self.own

    def sheet(self, name: str) -> Sheet:
        if name not in self.sheets:
            raise unknown(name, self.sheets, "character")
        return self.sheets[name]

    @property
    def party(self) -> list[str]:
        """The heroes who can act."""
        return [n for n, s in self.sheets.items() if not (s.npc or s.away or s.health.out)]

    def unused_name(self, text: str) -> str:
        name = checked_name(text)
        if fold(name) == fold(GM):
            raise Refusal(f"{GM} is the game master's own name. Choose another.")
        if taken := find(name, self.sheets):
            raise Refusal(
                f"There is already a character called {taken}. Choose another name, or remove them."
            )
        if len(self.sheets) >= MAX_ENTRIES:
            raise Refusal(f"A campaign holds at most {MAX_ENTRIES} characters. Remove some first.")
        return name

    def with_sheets(self, *sheets: Sheet) -> "DicelessState":
        return structs.replace(self, sheets=self.sheets | {sheet.name: sheet for sheet in sheets})

    def making_way_for(self, names: Iterable[str]) -> Change["DicelessState"]:
        cast = giving_way(names, self.sheets)
        return Change(structs.replace(self, sheets=cast.state), cast.events, renamed=cast.renamed)

    def with_fight(self, **changes: object) -> "DicelessState":
        return structs.replace(self, fight=structs.replace(self.fight, **changes))

    def with_digits(self) -> "DicelessState":
        """A character keeps their digit when they fall, until a newcomer finds no other that is free."""
        digits, sheets = list(self.digits), self.sheets
        shown = [name for name, sheet in sheets.items() if not sheet.hidden]
        here = [name for name in shown if not (sheets[name].defeated or sheets[name].health.dead)]
        for name in (name for name in here if name not in digits):
            vacant = [n for n, holder in enumerate(digits) if holder not in shown]
            fallen = [n for n, holder in enumerate(digits) if holder not in here]
            for place in (*vacant, *range(len(digits), _DIGITS), *fallen)[:1]:
                digits[place : place + 1] = [name]
        return structs.replace(self, digits=tuple(digits))

    def afresh(self) -> "DicelessState":
        """As a contest begins: the last one's result, and any bid or question left from it, are dropped."""
        return structs.replace(self, action=None, undecided=(), bids={}, verdict="", winner=None)

    def at_peace(self) -> "DicelessState":
        return structs.replace(
            self.afresh(), fight=Fight(), rounds_fought={}, unfinished=(), last_sides=((), ())
        )
