"""An action against a Difficulty or against opponents, and what Heal and Call Lightning then do."""

from typing import Literal

from msgspec import Struct

from game.rulesets.diceless.rules import harm, recovery, totals
from game.rulesets.diceless.rules.catalogue import Catalogue
from game.rulesets.diceless.rules.settings import DicelessSettings
from game.rulesets.diceless.rules.sheet import Handicap, Sheet
from game.rulesets.diceless.rules.totals import HELPS, HINDERS, Reckoning, Side

DIFFICULTIES = {"Unheroic": 0, "Easy": 1, "Mediocre": 2, "Difficult": 4, "Incredible": 7, "Heroic": 10}
MOST_DIFFICULT = 10
HEAL, LIGHTNING = totals.POWERS
STRAINS = {HEAL: Handicap.DRAINED, LIGHTNING: Handicap.SLEEPY}
RITUAL_ROUNDS = 2
_POWER_DIFFICULTY = 4

Outcome = Literal["success", "failure", "gm_decides"]
Cure = Literal["wound", "sickness", "aches"]


class Action(Struct, frozen=True, omit_defaults=True):
    actor: Side
    difficulty: int = 0
    opponents: tuple[Side, ...] = ()  # still to be faced, one after another; none for a fixed Difficulty
    important: bool = False
    target: str = ""  # of Heal or Call Lightning
    beside: tuple[str, ...] = ()
    cure: Cure = "wound"
    after_round: int = 0  # a ritual begun in a fight waits for the end of this round
    begun: bool = False  # an opponent has been faced, so the strain is paid
    others: tuple[Side, ...] = ()  # the rest of a party who all try it, against one throw
    raised: int = 0  # the GM's Luck, once paid for the first of them
    held: bool = False  # it was begun before its heroes had said what counts

    @property
    def powers(self) -> list[str]:
        return [power for power in STRAINS if self.actor.ticks.get(power) == HELPS]

    @property
    def sides(self) -> tuple[Side, ...]:
        return self.actor, *self.others, *self.opponents

    @property
    def names(self) -> list[str]:
        sides = (side.name for side in self.sides)
        return [*sides, *filter(None, (self.target, *self.beside))]


def reckoning(sheet: Sheet, book: Catalogue, important: bool) -> Reckoning:
    return Reckoning(totals.sizes(sheet, book), {Handicap.WOUNDED.value: HINDERS}, important)


def suggested(sheet: Sheet, skill: str, book: Catalogue) -> dict[str, int]:
    """What was ticked the last time this skill was used, or else what the catalogue links to it."""
    trait = book.traits[skill]
    linked = totals.signed((skill, *trait.helping), trait.hindering)
    return remembered(sheet, skill) or {
        name: sign for name, sign in linked.items() if name in sheet.traits and not book.traits[name].optional
    }


def remembered(sheet: Sheet, skill: str = "") -> dict[str, int]:
    habit = sheet.habits.get(skill, {})
    return {name: sign for name, sign in habit.items() if name in sheet.traits or name in sheet.gear}


def habits_after(sheet: Sheet, side: Side, book: Catalogue) -> dict[str, dict[str, int]]:
    ticks = {name: sign for name, sign in side.ticks.items() if sign and name not in totals.HANDICAPS}
    skills = [name for name in ticks if name in sheet.traits and book.traits[name].skill]
    return sheet.habits | dict.fromkeys(("", *skills), ticks) if ticks else sheet.habits


def outcome(margin: int) -> Outcome:
    return "success" if margin > 0 else "failure" if margin < 0 else "gm_decides"


def foregone(margin: int, swing: int) -> bool:
    """No throw could change the result."""
    return abs(margin) > swing


def power_difficulty(patient: Sheet | None) -> int:
    """A suggestion, for the GM to change."""
    return max(
        0, _POWER_DIFFICULTY + (patient.copies("Sickly") - patient.copies("Healthy") if patient else 0)
    )


def strained(sheet: Sheet, action: Action, settings: DicelessSettings) -> Sheet:
    for power in action.powers:
        sheet = harm.gain(sheet, STRAINS[power], 1, settings)
    return sheet


def healed(patient: Sheet, cure: Cure, settings: DicelessSettings) -> Sheet:
    """Sickness is not tracked, so curing it changes no sheet."""
    if cure == "wound" and patient.level(Handicap.WOUNDED):
        return recovery.close_wound(patient, settings)
    return patient.with_health(eased=True) if cure == "aches" else patient


def thunderstruck(sheet: Sheet, action: Action) -> Sheet:
    if sheet.name == action.target:
        return sheet.with_health(dead=True)
    return sheet if sheet.copies("Physically Fit") else sheet.with_health(knocked_out=True)
