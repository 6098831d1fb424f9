"""One exchange of blows: what counts, what harm it does, and how soon a fighter tires."""

from collections.abc import Collection
from typing import Literal

from game.rulesets.diceless.rules import gear, totals
from game.rulesets.diceless.rules.catalogue import Catalogue, Gear
from game.rulesets.diceless.rules.harm import Blow
from game.rulesets.diceless.rules.settings import DicelessSettings
from game.rulesets.diceless.rules.sheet import ENCUMBERED, TOP_LEVEL, Handicap, Sheet
from game.rulesets.diceless.rules.totals import HELPS, HINDERS, Reckoning

Situation = Literal["close", "dim", "hopeless"]
SITUATIONS: dict[Situation, str] = {
    "close": "Close quarters",
    "dim": "Dim light",
    "hopeless": "Hopeless odds",
}

_ADDS = ("Good Instincts", "Tall", "Flexible", "Strong Upper Body", "Angry", "Whoop-Ass")
_SUBTRACTS = ("Lazy", "Short", "Weak Upper Body", "Young", "Old", "Cowardly", "Wounded", "Tired", ENCUMBERED)
_CHANGES: dict[Situation, dict[str, int]] = {
    "close": {"Short": HELPS, "Tall": HINDERS},
    "dim": {"Acute Eyesight": HELPS, "Poor Eyesight": HINDERS},
    "hopeless": {"Brave": HELPS},
}


def reckoning(sheet: Sheet, book: Catalogue, situations: Collection[Situation]) -> Reckoning:
    weapon, shield = gear.weapon(sheet, book), gear.shield(sheet, book)
    sizes = totals.combat_sizes(sheet, book) | {weapon.name: weapon.heaviness}
    signs = {weapon.name: HINDERS if "close" in situations else HELPS}
    if shield:
        sizes[shield.name], signs[shield.name] = 1, HELPS
    signs |= totals.signed(_ADDS, _SUBTRACTS)
    if sheet.level(Handicap.ACHES) == TOP_LEVEL:
        signs[Handicap.ACHES.value] = HINDERS
    for situation in situations:
        signs |= _CHANGES[situation]
    return Reckoning(sizes, signs, important=True)


def blow(margin: int, weapon: Gear, armour: int) -> Blow:
    """What a fighter who is ahead by this margin does to someone in this armour."""
    net = margin - armour
    if margin < 0 or net < 0:
        return Blow()
    if weapon.kind == "unarmed":
        return Blow(bruises=net)
    return Blow(wounds=net) if net else Blow(bruises=1)


def tires(sheet: Sheet, rounds_fought: int, settings: DicelessSettings) -> bool:
    unfit = min(2, sheet.copies("Physically Unfit"))
    return rounds_fought % max(1, settings.tire_interval + sheet.copies("Physically Fit") - unfit) == 0
