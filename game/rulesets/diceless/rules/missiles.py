"""One shot: what counts, what harm it does, and where it comes in the firing order."""

from typing import Literal

from msgspec import Struct

from game.core.words import find
from game.rulesets.diceless.rules import totals
from game.rulesets.diceless.rules.catalogue import Catalogue, Gear
from game.rulesets.diceless.rules.harm import Blow
from game.rulesets.diceless.rules.settings import DicelessSettings
from game.rulesets.diceless.rules.sheet import ENCUMBERED, Handicap, Sheet
from game.rulesets.diceless.rules.totals import HELPS, HINDERS, Reckoning, Side

Range = Literal["close", "medium", "long"]
RANGES: tuple[Range, ...] = ("close", "medium", "long")
WITS = ("Quick Wits", "Slow Witted")
_METAL_HEAVINESS = 2
_THROWN_ACCURACY = -1


class Aim(Struct, frozen=True):
    """A shooter keeps to it, round after round, until told otherwise."""

    shooter: Side
    target: str
    weapon: str
    difficulty: int
    range: Range = "close"


def thrown(weapon: Gear) -> bool:
    return weapon.kind != "missile"


def heaviness(weapon: Gear, distance: Range) -> int:
    return max(0, weapon.heaviness + (1 - RANGES.index(distance) if weapon.spreads else 0))


def reckoning(
    sheet: Sheet, book: Catalogue, weapon: Gear, distance: Range, settings: DicelessSettings
) -> Reckoning:
    accuracy = _THROWN_ACCURACY if thrown(weapon) else weapon.accuracy
    weight = f"Heavy {weapon.name}"
    sizes = totals.combat_sizes(sheet, book) | {weapon.name: abs(accuracy)}
    signs = {weapon.name: HINDERS if accuracy < 0 else HELPS}
    if settings.missile_heaviness == "to_total":
        sizes[weight], signs[weight] = heaviness(weapon, distance), HELPS
    skills = [name for name in sheet.traits if find(weapon.name, book.traits[name].weapons)]
    signs |= totals.signed(
        ("Good Aim", *skills, "Good Memory", *(["Acute Eyesight"] if distance == "long" else [])),
        ("Bad Memory", *(["Poor Eyesight"] if distance != "close" else [])),
    )
    signs |= totals.signed((), (Handicap.ACHES.value, Handicap.WOUNDED.value, ENCUMBERED))
    return Reckoning(sizes, signs, important=True)


def blow(margin: int, weapon: Gear, distance: Range, armour: int, settings: DicelessSettings) -> Blow:
    if margin < 1:
        return Blow()
    weight = heaviness(weapon, distance) if settings.missile_heaviness == "damage" else 0
    protection = armour if thrown(weapon) else int(armour >= _METAL_HEAVINESS)
    return Blow(wounds=max(0, margin + weight - protection))


def shots(weapon: Gear, reloading: bool) -> int:
    """In one round."""
    if thrown(weapon) or weapon.rate == "fast":
        return 2
    return 0 if weapon.rate == "slow" and reloading else 1


def wits(sheet: Sheet) -> int:
    """The higher shoots first, and equals shoot together."""
    return sheet.copies(WITS[0]) - sheet.copies(WITS[1])
