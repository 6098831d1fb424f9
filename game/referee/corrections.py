"""Resolves the last throw again with one shape changed, and keeps what was said or prepared since."""

from dataclasses import dataclass
from typing import Any

from game.core.errors import Refusal
from game.core.events import Audience, Entry, Kind
from game.core.gestures import Gesture
from game.core.view import Input
from game.kit.ruleset import Context
from game.play import steps
from game.play.table import Table
from game.referee import secrecy
from game.referee.events import Corrected, LocksDropped
from game.store.campaign import Campaign, Step
from game.store.packing import plain, table_of

_PLAYED_ON = "Play has moved on since the last throw. Undo back to the throw, then correct it."
_ABSENT = object()


@dataclass(frozen=True)
class LastThrow:
    number: int  # of its step
    before: Table
    thrown: dict[str, Gesture]


def last_throw(campaign: Campaign) -> LastThrow:
    """Lines of the story, asides and the GM's secret preparations do not stand in the way."""
    for number in range(campaign.number, 0, -1):
        _, entries = campaign.told(number)
        if any(each.kind is Kind.REVEAL for each in entries):
            before, thrown = (
                campaign.table_at(number - 1, "prepared"),
                campaign.table_at(number, "state").thrown(),
            )
            if thrown and thrown.keys() <= before.throwers().keys():
                return LastThrow(number, before, thrown)
            break
        if not all(map(_leaves_the_throw_alone, entries)):
            break
    raise Refusal("The last step was not a throw. Undo back to the throw, then correct it.")


def corrected(
    campaign: Campaign, throw: LastThrow, name: str, gesture: Gesture, context: Context
) -> list[Step]:
    """The throw's step and each one since. Locks made since are dropped: they were chosen on wrong scores."""
    thrown = throw.thrown | {name: gesture}
    start = steps.chosen_afresh(throw.before, context)
    start = due.state if (due := steps.due(start, context)) else start
    throws = [(thrown[a.name], thrown[b.name]) for a, b in start.pairings if a.name in thrown]
    change = steps.reveal(start, throws, context)
    table, were_locked = change.state, (e for e in campaign.table.throwers().values() if e.locked)
    dropped = tuple(
        e.name for e in were_locked if e.input is not Input.COMPUTER and e.name not in table.locks
    )
    events = [Corrected(name, throw.thrown[name], gesture), *(due.events if due else ()), *change.events]
    said = secrecy.entries([*events, *([LocksDropped(dropped)] if dropped else [])], start, table)
    again = [Step(campaign.told(throw.number)[0], said, table)]
    for number in range(throw.number + 1, campaign.number + 1):
        base, later = campaign.table_at(number - 1, "prepared"), campaign.table_at(number, "state")
        ours = plain(table)
        its_own = {key: ours.get(key, type(getattr(table, key))()) for key in ("locks", "reveal")}
        merged = _merged(*(fields | its_own for fields in (plain(base), ours, plain(later))))
        table = table_of(merged, table.standing)
        again.append(Step(*campaign.told(number), table))
    return again


def _leaves_the_throw_alone(entry: Entry) -> bool:
    return entry.kind in (Kind.STORY, Kind.JOT, Kind.ASIDE) or (
        entry.audience in (Audience.GM, Audience.OWNERS) and entry.kind in (Kind.NOTE, Kind.EDIT)
    )


def _merged(base: Any, ours: Any, theirs: Any) -> Any:
    """`ours`, with the changes that lead from `base` to `theirs`. The two may not change one thing."""
    if theirs in (base, ours):
        return ours
    if ours == base:
        return theirs
    base = {} if base is _ABSENT else base
    if not all(isinstance(each, dict) for each in (base, ours, theirs)):
        raise Refusal(_PLAYED_ON)
    fields = {
        key: _merged(*(each.get(key, _ABSENT) for each in (base, ours, theirs))) for key in ours | theirs
    }
    return {key: each for key, each in fields.items() if each is not _ABSENT}
