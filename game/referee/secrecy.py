"""Who hears of an event. It goes by the event's audience and its subjects' ids, never by its words."""

from collections.abc import Iterable, Iterator

from msgspec.structs import asdict, replace

from game.core.events import Audience, Entry, Event, Withheld
from game.core.intents import Actor
from game.core.phrasing import worded
from game.play.records import Recorded
from game.play.table import Table


def entries(events: Iterable[Event], before: Table, after: Table) -> list[Entry]:
    """A step's events as they are saved. What is secret as it happens stays the GM's for good."""
    hidden = {*map(before.id_of, before.hidden), *map(after.id_of, after.hidden)}
    hidden -= {after.id_of(name) for name in after.is_hero if name not in after.hidden}
    found = []
    for entry in (entry for event in events for entry in _worded(event, before, after)):
        audience = _audience(entry, before, after)
        if hidden.intersection(entry.subjects) or (
            audience is Audience.BACKSTAGE and after.standing.gm_screen
        ):
            audience = Audience.GM
        if not (entry.stands_in and audience is Audience.GM):
            found.append(replace(entry, audience=audience))
    return found


def heard_by(viewer: Actor, said: Iterable[Entry], table: Table) -> Iterator[Entry]:
    """A foe who is hidden now is left out of the past as well."""
    if viewer.sees_all:
        return (entry for entry in said if not entry.stands_in)
    hidden = set(map(table.id_of, table.hidden))
    own = set(map(table.id_of, viewer.characters)) if viewer.private else set()

    def hears(entry: Entry) -> bool:
        audience = _audience(entry, table, table)
        if audience is Audience.BACKSTAGE:
            return not table.standing.gm_screen
        return (
            bool(own.intersection(entry.subjects))
            if audience is Audience.OWNERS
            else audience is Audience.TABLE
        )

    return (entry for entry in said if hears(entry) and not hidden.intersection(entry.subjects))


def _audience(entry: Entry, before: Table, after: Table) -> Audience:
    if entry.audience is not Audience.SHEET:
        return entry.audience
    foes = {
        table.id_of(name) for table in (before, after) for name, hero in table.is_hero.items() if not hero
    }
    return Audience.BACKSTAGE if foes.intersection(entry.subjects) else Audience.TABLE


def _worded(event: Event, before: Table, after: Table) -> Iterator[Entry]:
    if isinstance(event, Withheld):
        yield from (replace(each, audience=Audience.GM) for each in _worded(event.event, before, after))
        if event.instead:
            yield from (replace(each, stands_in=True) for each in _worded(event.instead, before, after))
    else:
        names = [name for field in event.subjects() for name in field]
        # A name means whoever has it after the step, or else had it before.
        ids = tuple(dict.fromkeys(filter(None, (after.id_of(name) or before.id_of(name) for name in names))))
        if isinstance(event, Recorded):
            yield Entry(event.kind, "", event.what(), {}, ids, event.audience, contest=event.contest)
        elif event.phrase:
            cards = before.scene.characters | after.scene.characters if event.phrase_of_many else {}
            plural = [name for name in names if name in cards and cards[name].plural]
            plural += [name for name, each in before.throwers().items() if each.plural]
            yield Entry(event.kind, worded(event, plural), event.what(), asdict(event), ids, event.audience)
