"""What befell someone, in a sentence or two. A table that sees no `numbers` has them in words."""

from game.kit.phrases import Phrase
from game.rulesets.diceless.rules.sheet import Handicap, Sheet

_NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")
_TAKES = Phrase("{name} takes {harm}.", "{name} take {harm}.")
_IS = Phrase("{name} is {state}", "{name} are {state}")
_COLLAPSES = Phrase("{name} collapses", "{name} collapse")
_PAST_MORTAL = "That is {count} past a mortal wound: the GM may declare death."
# For one level, and for several.
_LEVELS = {Handicap.WOUNDED: ("a Wound", "{count} Wounds"), Handicap.BRUISED: ("a Bruise", "{count} Bruises")}
_OTHER_LEVELS = ("a level of {handicap}", "{count} levels of {handicap}")
CURED = Phrase("{whose} sickness is gone.")
EASED = Phrase("{whose} aches are eased until dawn.")
HEALED = Phrase("{name} is healed of a Wound.", "{name} are healed of a Wound.")
UNWOUNDED = Phrase("{name} has no Wound to heal.", "{name} have no Wound to heal.")


def in_words(count: int) -> str:
    """The game keeps figures off its sheets."""
    return _NUMBERS[count - 1] if count <= len(_NUMBERS) else "many"


def figure(count: int, numbers: bool) -> str:
    return str(count) if numbers else in_words(count)


def hurts(before: Sheet, after: Sheet, numbers: bool) -> list[str]:
    was, now = before.health, after.health
    gained = {handicap: after.level(handicap) - before.level(handicap) for handicap in Handicap}
    gained[Handicap.WOUNDED] += max(0, now.excess_wounds - was.excess_wounds)
    taken = [
        _LEVELS.get(handicap, _OTHER_LEVELS)[count > 1].format(
            count=figure(count, numbers), handicap=handicap
        )
        for handicap, count in gained.items()
        if count > 0
    ]
    lines = [_TAKES.of(after, harm=" and ".join(taken))] if taken else []
    if now.out and now.out != was.out:
        lines.append(f"{downfall(after)}.")
    if now.excess_wounds > was.excess_wounds and not now.dead:
        lines.append(_PAST_MORTAL.format(count=figure(now.excess_wounds, numbers)))
    return lines


def downfall(sheet: Sheet) -> str:
    why = sheet.health.out
    return _COLLAPSES.of(sheet) if why == "collapsed" else _IS.of(sheet, state=why)


def mending(before: Sheet, now: Sheet, numbers: bool) -> list[str]:
    """What time has done to someone."""
    mended = [
        f"down to {handicap} {figure(level, numbers)}" if level else f"no longer {handicap}"
        for handicap in Handicap
        if (level := now.level(handicap)) < before.level(handicap)
    ]
    mended += ["awake again"] if before.health.knocked_out and not now.health.knocked_out else []
    better = [_IS.of(now, state=", ".join(mended)) + "."] if mended else []
    return better + hurts(before, now, numbers)
