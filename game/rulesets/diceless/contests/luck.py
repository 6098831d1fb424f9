"""Luck: paid by the adventure and the hour, and spent at most two at a time."""

from collections.abc import Iterator

from msgspec.structs import replace

from game.core.events import Event
from game.kit.ruleset import Change
from game.rulesets.diceless.phrases.upkeep import HourBegan
from game.rulesets.diceless.rules.creation import Breach
from game.rulesets.diceless.rules.sheet import Sheet
from game.rulesets.diceless.rules.totals import Side
from game.rulesets.diceless.state import DicelessState, LuckClock

MOST_PER_THROW = 2
HOUR_S = 3600


def players(state: DicelessState) -> list[Sheet]:
    return [sheet for sheet in state.sheets.values() if not (sheet.npc or sheet.away or sheet.health.dead)]


def played_s(adventure: LuckClock, now_s: float) -> float:
    # After a crash the campaign's clock can be a few seconds behind the one that was noted.
    return adventure.played_s + (0 if adventure.since_s is None else max(0, now_s - adventure.since_s))


def begin(state: DicelessState, now_s: float) -> DicelessState:
    kept, grant = state.settings.luck_carryover, state.settings.start_luck
    paid = (replace(sheet, luck=sheet.luck + grant if kept else grant) for sheet in players(state))
    return next_hour(replace(state.with_sheets(*paid), adventure=LuckClock(since_s=now_s))).state


def next_hour(state: DicelessState) -> Change[DicelessState]:
    assert state.adventure
    hour, grant = state.adventure.hours_paid + 1, state.settings.hourly_luck
    paid = [replace(sheet, luck=sheet.luck + grant) for sheet in players(state)]
    pool = (state.gm_luck if state.settings.gm_luck_carryover else 0) + grant * len(paid)
    after = replace(
        state.with_sheets(*paid), gm_luck=pool, adventure=replace(state.adventure, hours_paid=hour)
    )
    return Change(after, [HourBegan(hour, grant, pool)])


def due(state: DicelessState, now_s: float) -> Change[DicelessState] | None:
    events: list[Event] = []
    while state.adventure and played_s(state.adventure, now_s) >= state.adventure.hours_paid * HOUR_S:
        paid = next_hour(state)
        state, events = paid.state, [*events, *paid.events]
    return Change(state, events) if events else None


def over_cap(amount: int) -> Iterator[Breach]:
    """Like `over_held`, it never repeats the amount, which may be the GM's secret."""
    if amount > MOST_PER_THROW:
        yield Breach("luck_cap", f"At most {MOST_PER_THROW} Luck may be spent on one action, round or shot.")


def over_held(who: str, amount: int, held: int) -> Iterator[Breach]:
    if amount > max(0, held):
        yield Breach("luck_held", f"{who} has {f'only {held}' if held > 0 else 'no'} Luck to spend.")


def pledged(state: DicelessState, name: str) -> int:
    """Declared for throws that are still to come."""
    actions = (*state.fight.rituals, *([state.action] if state.action else []))
    sides = [side for action in actions for side in action.sides]
    sides += [*state.fight.fighters.values(), *(aim.shooter for aim in state.fight.aims.values())]
    return sum(side.luck - side.paid for side in sides if side.name == name)


def charge(state: DicelessState, side: Side) -> tuple[DicelessState, Side]:
    """At the reveal: the player's Luck is taken, and the GM's bid for this side comes into the open."""
    bid = state.bids.get(side.name, 0)
    if sheet := state.sheets.get(side.name):
        state = state.with_sheets(replace(sheet, luck=max(0, sheet.luck - side.luck + side.paid)))
    bids = {name: amount for name, amount in state.bids.items() if name != side.name}
    spent = side.luck + bid
    return replace(state, bids=bids, gm_luck=max(0, state.gm_luck - bid)), replace(
        side, luck=spent, paid=spent
    )
