"""What the public hears of an event. The GM's own screen gets the whole of it."""

from collections.abc import Collection, Iterable, Iterator

import msgspec

from game.core.events import Event
from game.core.intents import Actor, Intent
from game.play.table import Table


def screened(event: Event, before: Table, after: Table, gm_screen: bool) -> Event:
    """As it is saved: with its own sentence put by for the GM, if the public may not have that."""
    hidden = (
        {*before.hidden, *after.hidden} - after.view().characters.keys()
        if before.hidden or after.hidden
        else ()
    )
    public = None if _mentions(event, hidden) else after.ruleset.in_public(after.state, event, gm_screen)
    if public is event:
        return event
    return msgspec.structs.replace(public or Event(event.kind, ""), for_gm=event.for_gm or event.text)


def heard_by(viewer: Actor, events: Iterable[Event], table: Table) -> list[Event]:
    """A foe who is hidden now is left out of the past as well."""
    if viewer.sees_all:
        return [msgspec.structs.replace(each, text=each.for_gm or each.text, for_gm="") for each in events]
    public = (each for each in events if each.text and not _mentions(each, table.hidden))
    return [msgspec.structs.replace(each, for_gm="") if each.for_gm else each for each in public]


def hidden_in(intent: Intent, table: Table) -> bool:
    return bool(table.hidden) and any(word in table.hidden for word in _words(msgspec.to_builtins(intent)))


def _mentions(event: Event, names: Collection[str]) -> bool:
    return bool(names) and any(word in names for word in _words(msgspec.to_builtins(event.facts)))


def _words(facts: object) -> Iterator[str]:
    if isinstance(facts, str):
        yield facts
    elif isinstance(facts, dict | list | tuple):
        for part in facts.items() if isinstance(facts, dict) else facts:
            yield from _words(part)
