"""Applying what the table declares for a contest, and the GM's overrule of what stands in its way."""

from collections.abc import Callable, Iterable

from msgspec.structs import replace

from game.core.errors import Overrulable, Refusal
from game.core.events import Event
from game.core.intents import Intent
from game.rulesets.diceless.contests import bouts, luck
from game.rulesets.diceless.intents import Clause
from game.rulesets.diceless.phrases.sums import Overruled
from game.rulesets.diceless.rules import action, creation, totals
from game.rulesets.diceless.rules.catalogue import Catalogue, Gear
from game.rulesets.diceless.rules.creation import Breach
from game.rulesets.diceless.rules.sheet import Handicap, Sheet
from game.rulesets.diceless.rules.totals import HANDICAPS, HELPS, HINDERS, IGNORED, POWERS, WILLS, Side
from game.rulesets.diceless.state import DicelessState

_SIGNS = {"with": HELPS, "plus": HELPS, "despite": HINDERS, "without": IGNORED}


def enforced(breaches: Iterable[Breach], wish: Intent) -> list[Event]:
    """Refuses, or else records what the GM let through."""
    texts = list(dict.fromkeys(breach.text for breach in breaches))
    if texts and not wish.overrule:
        raise Overrulable(f"{' '.join(texts)} The GM may overrule this.")
    return [Overruled(tuple(texts))] if texts else []


class Declarations:
    """`arms` lists what someone could fight with here: "with" chooses among those, and adds nothing."""

    def __init__(
        self,
        state: DicelessState,
        arms: Callable[[Sheet, Catalogue], list[Gear]] = lambda *_: [],
        *,
        by_a_player: bool = False,
    ) -> None:
        self._state, self._arms, self._by_a_player = state, arms, by_a_player
        self.weapons: dict[str, str] = {}  # by the character who chose it
        self.breaches: list[Breach] = []
        self.willed = False  # a Willed Trait was named, which can only mean that the action matters

    def applied(self, side: Side, clauses: Iterable[Clause]) -> Side:
        for clause in clauses:
            side = self._applied(self._state.sheet(side.name), side, clause)
        return side

    def _applied(self, sheet: Sheet, side: Side, clause: Clause) -> Side:
        match clause:
            case ("total", None):
                return replace(side, total=None)
            case ("total", total):
                kept = {name: sign for name, sign in side.ticks.items() if name in (*HANDICAPS, *POWERS)}
                return replace(side, ticks=kept, total=total, brought={})
            case ("shift", shift):
                if abs(shift) > totals.MOST_SHIFT:
                    self.breaches.append(
                        Breach("shift", f"The GM's shift is at most {totals.MOST_SHIFT} either way.")
                    )
                return replace(side, shift=shift)
            case ("luck", amount):
                return self._spending(sheet, side, amount)
            case ("again", _):
                return replace(side, ticks=side.ticks | self._allowed(side, action.remembered(sheet)))
            case ("using", skill):
                return self._using(sheet, side, skill)
        for name, sign in self._ticked(sheet, *clause).items():
            side = self._with_sign(side, name, sign)
        return side

    def _fixed(self, side: Side) -> set[str]:
        if not self._by_a_player:
            return set()
        return totals.beyond_the_player(side, bouts.corner(self._state, side.name).reckoning)

    def _allowed(self, side: Side, suggested: dict[str, int]) -> dict[str, int]:
        """A suggestion never overturns a ruling."""
        fixed = {*side.ruled, *self._fixed(side)}
        return {name: sign for name, sign in suggested.items() if name not in fixed}

    def _using(self, sheet: Sheet, side: Side, skill: str) -> Side:
        side = self._with_sign(side, skill, HELPS)
        suggested = self._allowed(side, action.suggested(sheet, skill, self._state.book))
        by_hand = {name for name, sign in side.ticks.items() if sign} - _brought(side)
        along = {name: sign for name, sign in suggested.items() if name not in by_hand}
        return replace(side, ticks=side.ticks | along, brought={**side.brought, skill: tuple(along)})

    def _with_sign(self, side: Side, name: str, sign: int) -> Side:
        """A skill that is taken off takes with it whatever no other skill has brought."""
        if name in self._fixed(side):
            now = side.ticks.get(name, HINDERS)
            if sign == now:
                return side
            why = "The GM has struck" if now == IGNORED else "Only the GM can change"
            raise Refusal(f"{why} {name}. Ask them, if you think it should count another way.")
        brought = {
            skill: tuple(each for each in along if each != name)
            for skill, along in side.brought.items()
            if sign or skill != name
        }
        after = replace(side, brought=brought)
        leaving = _brought(side) - _brought(after)
        ticks = {each: was for each, was in side.ticks.items() if each not in leaving} | {name: sign}
        ruling = (name,) if sign != HELPS and not self._by_a_player else ()
        return replace(after, ticks=ticks, ruled=(*(each for each in side.ruled if each != name), *ruling))

    def _spending(self, sheet: Sheet, side: Side, amount: int) -> Side:
        if sheet.npc and amount:
            raise Refusal(f"{sheet.name} is an NPC, and has only the GM's Luck. Spend that with bid.")
        if amount < side.paid:
            raise Refusal(f"{sheet.name} has already spent {side.paid} Luck on this. Undo to take it back.")
        elsewhere = luck.pledged(self._state, side.name) - (side.luck - side.paid)
        self.breaches += [
            *luck.over_cap(amount),
            *luck.over_held(side.name, amount - side.paid, sheet.luck - elsewhere),
        ]
        return replace(side, luck=amount)

    def _ticked(self, sheet: Sheet, keyword: str, name: str) -> dict[str, int]:
        book, sign = self._state.book, _SIGNS[keyword]
        if name in WILLS:
            self.willed = True
            return {}
        if keyword == "with" and any(weapon.name == name for weapon in self._arms(sheet, book)):
            self.weapons[sheet.name] = name
            return {}
        if sign == HINDERS and name in sheet.traits and book.traits[name].skill:
            self.breaches.append(Breach("skill_hinders", "A Background or Ability never hinders."))
        # A flaw can be turned round, and Bruises may win sympathy. No other Handicap ever helps.
        never_helps = name in HANDICAPS and name != Handicap.BRUISED
        flaw = name in HANDICAPS or creation.flaw(sheet.traits, name, book)
        return {name: -abs(sign) if never_helps or (flaw and keyword == "with") else sign}


def _brought(side: Side) -> set[str]:
    return {name for along in side.brought.values() for name in along}
