"""The adventure's clock, story time, harm outside a fight, and the GM's edits."""

from collections.abc import Collection
from itertools import chain

from msgspec.structs import replace

from game.core.errors import Refusal
from game.kit import cast
from game.kit.ruleset import Answer, Change, Context, Rules
from game.rulesets.diceless import intents as do
from game.rulesets.diceless.contests import fight, luck
from game.rulesets.diceless.phrases import health
from game.rulesets.diceless.phrases.characters import SheetEdited
from game.rulesets.diceless.phrases.upkeep import (
    ClockEnded,
    ClockSet,
    ClockStarted,
    Harmed,
    PoolSet,
    Slept,
    TimePassed,
)
from game.rulesets.diceless.rules import harm, recovery
from game.rulesets.diceless.rules.recovery import Span
from game.rulesets.diceless.rules.sheet import CONDITIONS, GM, TOP_LEVEL, Handicap
from game.rulesets.diceless.state import DicelessState, LuckClock

RULES: Rules[DicelessState] = Rules()


def _under_way(state: DicelessState) -> LuckClock:
    if not state.adventure:
        raise Refusal("No adventure is under way. Begin one: adventure start")
    return state.adventure


@RULES.add(do.RunClock)
def _run_clock(state: DicelessState, wish: do.RunClock, context: Context) -> Change[DicelessState]:
    if wish.order == "start":
        if state.adventure:
            raise Refusal("An adventure is under way. Finish it first: adventure end")
        after, each = luck.begin(state, context.now_s), state.settings.start_luck + state.settings.hourly_luck
        return Change(after, [ClockStarted(each, after.gm_luck)])
    clock = _under_way(state)
    if wish.order == "end":
        return Change(replace(state.at_peace(), adventure=None, gm_luck=0), [ClockEnded()])
    if wish.order == "hour":
        since_s = None if clock.since_s is None else context.now_s
        clock = replace(clock, played_s=clock.hours_paid * luck.HOUR_S, since_s=since_s)
        return luck.next_hour(replace(state, adventure=clock))
    paused = wish.order == "pause"
    clock = replace(
        clock, played_s=luck.played_s(clock, context.now_s), since_s=None if paused else context.now_s
    )
    return Change(replace(state, adventure=clock), [ClockSet(paused)])


@RULES.add(do.ReadClock)
def _read_clock(state: DicelessState, wish: do.ReadClock, context: Context) -> Answer:
    clock = _under_way(state)
    minutes = round((clock.hours_paid * luck.HOUR_S - luck.played_s(clock, context.now_s)) / 60)
    paused = ", paused" if clock.since_s is None else ""
    return Answer(f"Hour {clock.hours_paid}{paused}. More Luck after {minutes} minutes of play.")


def _elapse(
    state: DicelessState, length: do.Length, sleepers: Collection[str], sleepless: bool
) -> tuple[DicelessState, tuple[str, tuple[str, ...], tuple[str, ...]]]:
    """And for its event: how long it was, what it changed, and for whom."""
    count, unit = length
    minutes = recovery.until_dawn_min(state.story_min) if unit == "dawn" else count * recovery.MINUTES[unit]
    span = Span(minutes, recovery.dawns(state.story_min, minutes), sleepless=sleepless)
    sheets = [
        recovery.after(each, span._replace(asleep=each.name in sleepers), state.settings)
        for each in state.sheets.values()
    ]
    changes = {
        sheet.name: lines
        for sheet in sheets
        if not sheet.hidden and (lines := health.mending(state.sheets[sheet.name], sheet, state.numbers))
    }
    one = {"dawn": "The time until dawn", "hour": "An hour"}.get(unit, f"A {unit}")
    facts = (one if count == 1 else f"{count} {unit}s", tuple(chain(*changes.values())), tuple(changes))
    return replace(state.at_peace().with_sheets(*sheets), story_min=state.story_min + minutes), facts


@RULES.add(do.Pass)
def _pass(state: DicelessState, wish: do.Pass, context: Context) -> Change[DicelessState]:
    if wish.hospital:
        wounded = (each for each in state.sheets.values() if each.level(Handicap.WOUNDED) and not each.npc)
        state = state.with_sheets(*(sheet.with_health(hospital=True) for sheet in wounded))
    after, facts = _elapse(state, wish.length, (), wish.awake)
    return Change(after, [TimePassed(*facts, wish.length.count_of > 1, wish.hospital)])


@RULES.add(do.Sleep)
def _sleep(state: DicelessState, wish: do.Sleep, context: Context) -> Change[DicelessState]:
    after, facts = _elapse(state, wish.length, wish.sleepers or state.sheets, sleepless=False)
    return Change(after, [Slept(*facts, wish.sleepers)])


@RULES.add(do.Harm)
def _harm(state: DicelessState, wish: do.Harm, context: Context) -> Change[DicelessState]:
    after = harm.gain(sheet := state.sheet(wish.name), wish.handicap, wish.levels, state.settings)
    event = Harmed(wish.name, wish.handicap, tuple(health.hurts(sheet, after, state.numbers)))
    return Change(state.with_sheets(after), [event])


@RULES.add(cast.Edit)
def _edit(state: DicelessState, wish: cast.Edit, context: Context) -> Change[DicelessState]:
    field, value = wish.field, wish.value
    if wish.name == GM:
        return Change(replace(state, gm_luck=value), [PoolSet(value)])
    sheet = state.sheet(wish.name)
    if field == "aid" and value and sheet.level(Handicap.WOUNDED) < TOP_LEVEL:
        raise Refusal(f"First aid buys a day for a mortal wound, and {sheet.name} has none.")
    if isinstance(field, Handicap):
        after = sheet.at(field, value)
    else:
        after = (
            sheet.with_health(**{CONDITIONS[field]: value})
            if field in CONDITIONS
            else replace(sheet, **{field: value})
        )
    shown = "on" if value is True else "off" if value is False or value is None else str(value) or "nothing"
    unhurt = {name: health for name, health in state.fight.unhurt.items() if name != sheet.name}
    event = SheetEdited(wish.name, field, shown)
    state = state.with_sheets(after).with_fight(unhurt=unhurt)
    return Change(_sitting_out(state, sheet.name) if field == "away" and value else state, [event])


def _sitting_out(state: DicelessState, name: str) -> DicelessState:
    """The rest of a party go on with their action. Any other that needs this character is called off."""
    if (deed := state.action) and name in deed.names:
        party = [side for side in (deed.actor, *deed.others) if side.name != name]
        goes_on = 0 < len(party) <= len(deed.others)
        state = replace(
            state, action=replace(deed, actor=party[0], others=tuple(party[1:])) if goes_on else None
        )
    return fight.without(state, name)
