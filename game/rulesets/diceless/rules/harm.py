"""Gaining Handicaps, and what each threshold brings."""

from typing import NamedTuple

from game.rulesets.diceless.rules.settings import DicelessSettings
from game.rulesets.diceless.rules.sheet import MAX_NUMBER, TOP_LEVEL, Handicap, Sheet

_BRUISES_PER_WOUND = 3


class Blow(NamedTuple):
    wounds: int = 0
    bruises: int = 0


def gain(sheet: Sheet, handicap: Handicap, levels: int, settings: DicelessSettings) -> Sheet:
    if not levels:
        return sheet
    if handicap is Handicap.WOUNDED:
        return _wound(sheet, levels, settings)
    if handicap is Handicap.BRUISED:
        for _ in range(levels):
            sheet = _bruise(sheet, settings)
        return sheet
    before = sheet.level(handicap)
    after = sheet.at(handicap, min(TOP_LEVEL, before + levels))
    maddened = handicap is Handicap.DRAINED and before < TOP_LEVEL == after.level(handicap)
    return after.with_health(madness=True) if maddened else after


def strike(sheet: Sheet, blow: Blow, settings: DicelessSettings) -> Sheet:
    return gain(
        gain(sheet, Handicap.WOUNDED, blow.wounds, settings), Handicap.BRUISED, blow.bruises, settings
    )


def _bruise(sheet: Sheet, settings: DicelessSettings) -> Sheet:
    count = min(MAX_NUMBER, sheet.level(Handicap.BRUISED) + 1)
    if sheet.copies("Sickly") > 1:
        converts = count > 1
    else:
        converts = count % (_BRUISES_PER_WOUND + sheet.copies("Healthy") - sheet.copies("Sickly")) == 0
    after = sheet.at(Handicap.BRUISED, 0 if converts and settings.bruises_clear else count)
    return _wound(after, 1, settings).with_health(knocked_out=True) if converts else after


def _wound(sheet: Sheet, wounds: int, settings: DicelessSettings) -> Sheet:
    before = sheet.level(Handicap.WOUNDED)
    level = min(TOP_LEVEL, before + wounds)
    excess = sheet.health.excess_wounds + before + wounds - level
    dies = (level == TOP_LEVEL and sheet.copies("Sickly") > 1) or (excess > 0 and settings.overkill_kills)
    after = sheet.at(Handicap.WOUNDED, level).with_health(
        excess_wounds=excess, dead=sheet.health.dead or dies
    )
    aches_from = TOP_LEVEL if sheet.copies("Healthy") else 2
    return gain(after, Handicap.ACHES, int(before < aches_from <= level), settings)
