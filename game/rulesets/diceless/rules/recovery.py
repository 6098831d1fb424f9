"""Story time: Handicaps mend one step after another, and those who stay awake grow Sleepy."""

from typing import NamedTuple

from game.rulesets.diceless.rules import harm
from game.rulesets.diceless.rules.settings import DicelessSettings
from game.rulesets.diceless.rules.sheet import TOP_LEVEL, Handicap, Sheet

HOUR = 60
DAY = 24 * HOUR
MINUTES = {
    "minute": 1,
    "hour": HOUR,
    "day": DAY,
    "week": 7 * DAY,
    "month": 30 * DAY,
    "season": 90 * DAY,
    "year": 365 * DAY,
}
DAWN_MIN = 6 * HOUR
_AWAKE_PER_SLEEPY_MIN = 16 * HOUR
_FIRST_SLEEP_MIN = 6 * HOUR
_FURTHER_SLEEP_MIN = 3 * HOUR
# The rules ask for "prompt" care and give no figure. After this long the GM is asked whether death has come.
_PROMPT_CARE_MIN = HOUR


class Span(NamedTuple):
    minutes: int
    dawns: int = 0
    asleep: bool = False
    sleepless: bool = False  # otherwise a span of a day or more has its ordinary nights


def dawns(start_min: int, minutes: int) -> int:
    return (start_min + minutes - DAWN_MIN) // DAY - (start_min - DAWN_MIN) // DAY


def until_dawn_min(now_min: int) -> int:
    return DAY - (now_min - DAWN_MIN) % DAY


def step_min(sheet: Sheet, handicap: Handicap) -> int | None:
    """How long the present level takes to mend. None if time alone will not do it."""
    level = sheet.level(handicap)
    steps = {
        Handicap.TIRED: (1, 10, HOUR),
        Handicap.BRUISED: (DAY, 3 * DAY, MINUTES["week"]),
        Handicap.WOUNDED: (DAY, MINUTES["week"], MINUTES["month"])
        if sheet.health.hospital
        else (MINUTES["week"], MINUTES["month"], MINUTES["season"] if sheet.copies("Healthy") > 1 else None),
    }
    return steps[handicap][min(level, TOP_LEVEL) - 1] if level and handicap in steps else None


def dying(sheet: Sheet) -> bool:
    mortal = sheet.level(Handicap.WOUNDED) == TOP_LEVEL and not sheet.health.dead
    return mortal and step_min(sheet, Handicap.WOUNDED) is None


def past_saving(sheet: Sheet) -> bool:
    return dying(sheet) and sheet.health.untended_min > (DAY if sheet.health.first_aid else _PROMPT_CARE_MIN)


def close_wound(sheet: Sheet, settings: DicelessSettings) -> Sheet:
    aches = sheet.copies("Sickly") > sheet.health.hospital  # doubled, a hospital is no help
    healed = sheet.at(Handicap.WOUNDED, sheet.level(Handicap.WOUNDED) - 1)
    return harm.gain(healed, Handicap.ACHES, int(aches), settings)


def after(sheet: Sheet, span: Span, settings: DicelessSettings) -> Sheet:
    if sheet.health.dead:
        return sheet
    for handicap in (Handicap.TIRED, Handicap.BRUISED, Handicap.WOUNDED):
        sheet = _mend(sheet, handicap, span.minutes, settings)
    sheet = _rest(sheet, span, settings)
    sheet = sheet.at(Handicap.DRAINED, sheet.level(Handicap.DRAINED) - span.dawns)
    return sheet.with_health(
        knocked_out=False,
        eased=sheet.health.eased and not span.dawns,
        hospital=sheet.health.hospital and sheet.level(Handicap.WOUNDED) > 0,
        untended_min=sheet.health.untended_min + span.minutes if dying(sheet) else 0,
    )


def _mend(sheet: Sheet, handicap: Handicap, minutes: int, settings: DicelessSettings) -> Sheet:
    while needed := step_min(sheet, handicap):
        spent, out_of = sheet.health.mending.get(handicap, (0, needed))
        minutes += spent * needed // out_of  # a move to or from hospital keeps the share already healed
        if minutes < needed:
            return sheet.with_health(mending={**sheet.health.mending, handicap: (minutes, needed)})
        minutes -= needed
        if handicap is Handicap.WOUNDED:
            sheet = close_wound(sheet, settings)
        else:
            sheet = sheet.at(handicap, sheet.level(handicap) - 1)
    return sheet


def _rest(sheet: Sheet, span: Span, settings: DicelessSettings) -> Sheet:
    if span.asleep:
        cleared = max(0, 1 + (span.minutes - _FIRST_SLEEP_MIN) // _FURTHER_SLEEP_MIN)
    elif sheet.npc or (span.minutes >= DAY and not span.sleepless):  # nobody keeps count of an NPC's nights
        cleared = span.minutes // DAY
    else:
        levels, awake_min = divmod(sheet.health.awake_min + span.minutes, _AWAKE_PER_SLEEPY_MIN)
        return harm.gain(sheet, Handicap.SLEEPY, levels, settings).with_health(awake_min=awake_min)
    rested = sheet.at(Handicap.SLEEPY, sheet.level(Handicap.SLEEPY) - cleared)
    return rested.with_health(awake_min=0) if cleared else sheet
