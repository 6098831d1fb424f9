"""Commands for the adventure's clock, story time, harm outside a fight, and the GM's edits."""

from typing import get_args

from game.core.intents import Intent, Query
from game.core.words import Words, checked_name
from game.kit import cast
from game.kit.cast import is_on
from game.kit.verbs import Verb
from game.rulesets.diceless import intents as do
from game.rulesets.diceless.grammar.parts import character
from game.rulesets.diceless.rules import recovery
from game.rulesets.diceless.rules.settings import HOUSE_RULES
from game.rulesets.diceless.rules.sheet import CONDITIONS, GM, MAX_NUMBER, Handicap
from game.rulesets.diceless.state import DicelessState

NIGHTS_SLEEP_H = 8
_HANDICAPS = {handicap.value: handicap for handicap in Handicap}
_HANDICAPS |= dict.fromkeys(("wound", "wounds"), Handicap.WOUNDED)
_HANDICAPS |= dict.fromkeys(("bruise", "bruises"), Handicap.BRUISED)


def _length(words: Words) -> do.Length:
    if words.take("until", "to", "till") or words.peek() == "dawn":
        return do.Length(1, words.pick(("dawn",), "time"))
    count = 1 if words.take("a", "an") or not words.at_number() else words.number("length", 1, MAX_NUMBER)
    units = [name + ending for name in recovery.MINUTES for ending in ("", "s")]
    unit = words.pick(units, "length of time", f"Choose from: {', '.join(recovery.MINUTES)}.")
    return do.Length(count, unit.removesuffix("s"))


def passing(words: Words, state: object = None) -> do.Pass:
    length = _length(words)
    words.take("passes", "pass")
    words.take("in")
    return do.Pass(length, words.take("hospital"), words.take("awake"))


def sleep(words: Words, state: DicelessState) -> do.Sleep:
    sleepers = []
    while words and not words.at_number() and words.peek() not in ("until", "till", "for", "a", "an"):
        if not words.take(",", "and"):
            sleepers.append(character(words, state))
    words.take("for")
    if words and not words.remainder.isdigit():
        return do.Sleep(_length(words), tuple(sleepers))
    hours = words.number("length", 1, MAX_NUMBER) if words else NIGHTS_SLEEP_H
    return do.Sleep(do.Length(hours, "hour"), tuple(sleepers))


def _harm(words: Words, state: DicelessState) -> do.Harm:
    name = character(words, state)
    levels = words.number("levels", 1, MAX_NUMBER) if words.at_number() else 0
    handicap = _HANDICAPS[words.pick(_HANDICAPS, "Handicap", f"Choose from: {', '.join(Handicap)}.")]
    return do.Harm(name, handicap, levels or (words.number("levels", 1, MAX_NUMBER) if words else 1))


def _set(words: Words, state: DicelessState) -> Intent:
    if words.take(GM.casefold()):
        return edit(GM, words.pick(("luck",), "number of the GM's"), words)
    name, keys = (
        character(words, state),
        ("luck", "total", "name", "age", "gender", "away", "plural", *CONDITIONS, *_HANDICAPS),
    )
    key = words.pick(keys, "thing to set", "Type help set to list them.")
    return cast.Rename(name, words.new_name("new name")) if key == "name" else edit(name, key, words)


def edit(name: str, key: str, words: Words) -> cast.Edit:
    if handicap := _HANDICAPS.get(key):
        return cast.Edit(name, handicap, words.number("level", 0, handicap.most))
    if key in ("age", "gender"):
        return cast.Edit(name, key, checked_name(words.rest(key)) if words else "")
    if key == "total":
        return cast.Edit(name, key, None if words.take("off") else words.number(key, -MAX_NUMBER, MAX_NUMBER))
    if key == "luck":
        return cast.Edit(name, key, words.number("Luck" if name == GM else key, 0, MAX_NUMBER))
    return cast.Edit(name, key, is_on(words))


VERBS: tuple[Verb[DicelessState], ...] = (
    Verb(
        "adventure [start|pause|resume|hour|end]",
        "Run the clock that pays Luck by the hour. With hour, the next hour begins now.",
        lambda words, _: (
            do.RunClock(words.pick(get_args(do.ClockOrder), "choice")) if words else do.ReadClock()
        ),
        Query,
    ),
    Verb(
        "pass N minutes|hours|days|weeks|months|seasons | until dawn [in hospital] [awake]",
        "Let story time pass, and Handicaps mend. Days have their usual sleep, unless spent awake.",
        passing,
    ),
    Verb("a minute|day|week|month|season passes [in hospital]", "The same as pass.", passing),
    Verb(
        "sleep [NAME, NAME] [N hours | until dawn]",
        "Sleep: everyone, or those named while the rest keep watch.",
        sleep,
    ),
    Verb(
        "harm NAME bruised|wounded|tired|sleepy|drained|aches [LEVELS]",
        "Add a Handicap by the rules, with all that follows from it.",
        _harm,
    ),
    Verb(
        f"set NAME luck|total|HANDICAP N | {'|'.join(CONDITIONS)}|away|plural on|off | name|age|gender TEXT",
        "As the GM, edit anything on a sheet, with no rule applied. The pool is: set GM luck N",
        _set,
    ),
    cast.rename_verb(character),
    HOUSE_RULES.verb,
)
