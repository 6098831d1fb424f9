"""The adventure's clock, story time, harm outside a fight, and the GM's edits."""

from msgspec.structs import replace

from game.core.errors import Refusal
from game.core.events import Event, Kind
from game.core.words import Words, checked_name
from game.kit import house_rules
from game.kit.commands import Verbs
from game.kit.ruleset import Answer, Change, Context, Handler
from game.rulesets.diceless import harm, luck, recovery
from game.rulesets.diceless.recovery import Span
from game.rulesets.diceless.sheet import GM, MAX_NUMBER, TOP_LEVEL, Handicap, Sheet
from game.rulesets.diceless.state import State
from game.rulesets.diceless.verbs import reading
from game.rulesets.diceless.verbs.characters import forgotten
from game.rulesets.diceless.verbs.reading import told
from game.rulesets.diceless.verbs.throws import at_peace

VERBS: Verbs[Handler[State]] = Verbs()
# What `set` can switch, and the field of Health behind each.
CONDITIONS = {
    "hospital": "hospital",
    "aid": "first_aid",
    "knockout": "knocked_out",
    "eased": "eased",
    "madness": "madness",
    "dead": "dead",
}
NIGHTS_SLEEP_H = 8
_UNITS = f"Choose from: {', '.join(recovery.MINUTES)}."
_HANDICAPS = {handicap.value: handicap for handicap in Handicap}
_HANDICAPS |= dict.fromkeys(("wound", "wounds"), Handicap.WOUNDED)
_HANDICAPS |= dict.fromkeys(("bruise", "bruises"), Handicap.BRUISED)


@VERBS.add(
    "adventure [start|pause|resume|hour|end]",
    "Run the clock that pays Luck by the hour. With hour, the next hour begins now.",
)
def _adventure(state: State, words: Words, context: Context) -> Change[State] | Answer:
    order = words.pick(("start", "pause", "resume", "hour", "end"), "choice") if words else ""
    adventure, now_s = state.adventure, context.now_s
    if order == "start":
        if adventure:
            raise Refusal("An adventure is under way. Finish it first: adventure end")
        after = luck.begin(state, now_s)
        each = state.settings.start_luck + state.settings.hourly_luck
        return told(after, f"The adventure begins: {each} Luck each. The GM has {after.gm_luck}.")
    if not adventure:
        raise Refusal("No adventure is under way. Begin one: adventure start")
    played_s, paused = luck.played_s(adventure, now_s), adventure.since_s is None
    match order:
        case "pause" | "resume":
            clock = replace(adventure, played_s=played_s, since_s=None if order == "pause" else now_s)
            text = "The clock is paused." if order == "pause" else "The clock is running."
            return told(replace(state, adventure=clock), text, Kind.ASIDE)
        case "hour":
            clock = replace(
                adventure, played_s=adventure.hours_paid * luck.HOUR_S, since_s=None if paused else now_s
            )
            return luck.next_hour(replace(state, adventure=clock))
        case "end":
            after = replace(at_peace(state), adventure=None, gm_luck=0)
            return told(after, "The adventure ends. Saved Luck can now buy Characteristics.", Kind.NIGHT)
    minutes = round((adventure.hours_paid * luck.HOUR_S - played_s) / 60)
    return Answer(
        f"Hour {adventure.hours_paid}{', paused' * paused}. More Luck after {minutes} minutes of play."
    )


def _length(state: State, words: Words) -> tuple[int, str]:
    """In story minutes, and in words."""
    if words.take("until", "to", "till") or words.peek() == "dawn":
        words.pick(("dawn",), "time")
        return recovery.until_dawn_min(state.story_min), "The time until dawn"
    count = 1 if words.take("a", "an") or not words.at_number() else words.number("length", 1, MAX_NUMBER)
    unit = words.pick(
        [name + ending for name in recovery.MINUTES for ending in ("", "s")], "length of time", _UNITS
    )
    unit = unit.removesuffix("s")
    one = "An hour" if unit == "hour" else f"A {unit}"
    return count * recovery.MINUTES[unit], one if count == 1 else f"{count} {unit}s"


def _elapse(state: State, minutes: int, text: str, sleepers: list[str], sleepless: bool) -> Change[State]:
    span = Span(minutes, recovery.dawns(state.story_min, minutes), sleepless=sleepless)
    sheets = [
        recovery.after(sheet, span._replace(asleep=name in sleepers), state.settings)
        for name, sheet in state.sheets.items()
    ]
    lines = [line for sheet in sheets for line in recovery.changes(state.sheets[sheet.name], sheet)]
    after = replace(at_peace(state).with_sheets(*sheets), story_min=state.story_min + minutes)
    return told(after, "\n".join((text, *lines)))


@VERBS.add(
    "pass N minutes|hours|days|weeks|months|seasons | until dawn [in hospital] [awake]",
    "Let story time pass, and Handicaps mend. Days have their usual sleep, unless spent awake.",
)
def _pass(state: State, words: Words, context: Context) -> Change[State]:
    minutes, length = _length(state, words)
    words.take("passes", "pass")
    words.take("in")
    if hospital := words.take("hospital"):
        wounded = (
            sheet for sheet in state.sheets.values() if sheet.level(Handicap.WOUNDED) and not sheet.npc
        )
        state = state.with_sheets(*(sheet.with_health(hospital=True) for sheet in wounded))
    text = f"{length} {'pass' if length[0].isdigit() else 'passes'}{' in hospital' * hospital}."
    return _elapse(state, minutes, text, [], words.take("awake"))


VERBS.add("a minute|day|week|month|season passes [in hospital]", "The same as pass.")(_pass)


@VERBS.add(
    "sleep [NAME, NAME] [N hours | until dawn]", "Sleep: everyone, or those named while the rest keep watch."
)
def _sleep(state: State, words: Words, context: Context) -> Change[State]:
    sleepers = []
    while words and not words.at_number() and words.peek() not in ("until", "till", "for", "a", "an"):
        if not words.take(",", "and"):
            sleepers.append(reading.character(state, words).name)
    words.take("for")
    if not words or words.remainder.isdigit():
        words = Words(f"{words.word('length') if words else NIGHTS_SLEEP_H} hours")
    minutes, length = _length(state, words)
    text = f"{length} of sleep for {', '.join(sleepers) or 'everyone'}."
    return _elapse(state, minutes, text, sleepers or list(state.sheets), sleepless=False)


@VERBS.add(
    "harm NAME bruised|wounded|tired|sleepy|drained|aches [LEVELS]",
    "Add a Handicap by the rules, with all that follows from it.",
)
def _harm(state: State, words: Words, context: Context) -> Change[State]:
    sheet = reading.character(state, words)
    levels = words.number("levels", 1, MAX_NUMBER) if words.at_number() else 0
    handicap = _HANDICAPS[words.pick(_HANDICAPS, "Handicap", f"Choose from: {', '.join(Handicap)}.")]
    levels = levels or (words.number("levels", 1, MAX_NUMBER) if words else 1)
    after = harm.gain(sheet, handicap, levels, state.settings)
    text = " ".join(harm.changes(sheet, after)) or f"{sheet.name} cannot be more {handicap}."
    return told(state.with_sheets(after), text)


@VERBS.add(
    f"set NAME luck|total|HANDICAP N | {'|'.join(CONDITIONS)}|away on|off | name|age|gender TEXT",
    "As the GM, edit anything on a sheet, with no rule applied. The pool is: set GM luck N",
)
def _set(state: State, words: Words, context: Context) -> Change[State]:
    if words.take(GM.casefold()):
        words.pick(("luck",), "number of the GM's")
        pool = words.number("Luck", 0, MAX_NUMBER)
        return told(replace(state, gm_luck=pool), f"The GM's Luck is set to {pool}.", Kind.EDIT)
    sheet = reading.character(state, words)
    keys = ("luck", "total", "name", "age", "gender", "away", *CONDITIONS, *_HANDICAPS)
    key = words.pick(keys, "thing to set", "Type help set to list them.")
    if key == "name":
        return _renamed(state, sheet, words.new_name("new name"))
    after, shown = _edited(sheet, key, words)
    unhurt = {name: health for name, health in state.fight.unhurt.items() if name != sheet.name}
    text = f"The GM sets {sheet.name}'s {_HANDICAPS.get(key, key)} to {shown}."
    return told(state.with_sheets(after).with_fight(unhurt=unhurt), text, Kind.EDIT)


def _edited(sheet: Sheet, key: str, words: Words) -> tuple[Sheet, object]:
    if handicap := _HANDICAPS.get(key):
        level = words.number("level", 0, handicap.most)
        return sheet.at(handicap, level), level
    if key in ("age", "gender"):
        text = checked_name(words.rest(key)) if words else ""
        return replace(sheet, **{key: text}), text or "nothing"
    if key == "total" and words.take("off"):
        return replace(sheet, total=None), "off"
    if key in ("luck", "total"):
        number = words.number(key, -MAX_NUMBER * (key == "total"), MAX_NUMBER)
        return replace(sheet, **{key: number}), number
    shown = words.pick(("on", "off"), "setting") if words else "on"
    on = shown == "on"
    if key == "aid" and on and sheet.level(Handicap.WOUNDED) < TOP_LEVEL:
        raise Refusal(f"First aid buys a day for a mortal wound, and {sheet.name} has none.")
    return (replace(sheet, away=on) if key == "away" else sheet.with_health(**{CONDITIONS[key]: on})), shown


@VERBS.add("rename NAME [to] NEW", "Give a character another name.")
def _rename(state: State, words: Words, context: Context) -> Change[State]:
    sheet = reading.character(state, words)
    words.take("to")
    return _renamed(state, sheet, words.new_name("new name"))


def _renamed(state: State, sheet: Sheet, typed: str) -> Change[State]:
    if state.action or state.fight.on:
        raise Refusal("A name cannot change during an action or a fight. End it first.")
    others = forgotten(state, sheet.name)
    name = others.unused_name(typed)
    sheets = (replace(each, name=name) if each is sheet else each for each in state.sheets.values())
    after = replace(at_peace(others), sheets={each.name: each for each in sheets})
    return Change(
        after, [Event(Kind.EDIT, f"{sheet.name} is now called {name}.")], renamed=(sheet.name, name)
    )


@VERBS.add(house_rules.USAGE, house_rules.SUMMARY)
def _rule(state: State, words: Words, context: Context) -> Change[State] | Answer:
    if not words:
        return Answer(house_rules.describe(state.settings))
    settings, event = house_rules.change(state.settings, words)
    if settings.luck_bids == state.settings.luck_bids:
        return Change(replace(state, settings=settings), [event])
    # A bid made in secret must not come into the open.
    return Change(
        replace(state, settings=settings, bids={}), [event, Event(Kind.ASIDE, "Any bid is withdrawn.")]
    )
