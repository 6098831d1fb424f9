"""Puts a ruleset's change on the table: ids follow their characters, and records and locks follow play."""

from dataclasses import replace as changed
from typing import Any

from msgspec.structs import replace

from game.core.events import Kind, Withheld
from game.core.view import Input, Result, Scene, Thrower
from game.kit.ruleset import Change
from game.play import identities
from game.play.events import LockDropped, Revealed
from game.play.lore import Lore, heroes_in
from game.play.records import Recorder
from game.play.stakes import StakesSettled, upshot
from game.play.table import Table


def absorb(table: Table, change: Change[Any], maker: str = "") -> Change[Table]:
    """`maker` is the id of the player whose step it is."""
    after = replace(table, states={**table.states, table.game: change.state})
    after = identities.settled(identities.renamed(after, change.renamed) if change.renamed else after, maker)
    results = tuple(_personal(table, after, result) for result in change.results)
    recorder = Recorder(after)
    recorder.follow(change.events, results, change.ruled)
    after = _with_reveal(table, replace(after, contests=recorder.contests), changed(change, results=results))
    after = replace(after, lore=replace(_lore_after(after, change), stakes=recorder.stakes))
    if results:
        after = replace(after, reveal=(results := _told_in_turn(after)))
    settled = (
        StakesSettled(said, each.names) for each in recorder.finished if (said := upshot(each.contest))
    )
    reveals = (Revealed(each, (each.sides[0].name, each.sides[1].name)) for each in results)
    after = _with_locks(table, after, change)
    events = (*settled, *reveals, *change.events, *recorder.finished, *_dropped(table, after, change))
    return Change(after, events, results, pictures=change.pictures)


def _personal(before: Table, after: Table, result: Result) -> Result:
    """With what the table knows of each side. A skipped action may have been due at no step."""
    throwers, were, are = before.throwers(), before.scene.characters, after.scene.characters
    first, second = (
        replace(side, colour=thrower.colour, plural=thrower.plural)
        for side in result.sides
        for thrower in [throwers.get(side.name) or before.seated(Thrower(side.name))]
    )
    names = (name for name in (first.name, second.name) if name in were and name in are)
    fell = tuple(name for name in names if are[name].out and not were[name].out)
    return replace(result, sides=(first, second), fell=fell)


def _lore_after(after: Table, change: Change[Any]) -> Lore:
    lore, kinds = after.lore, _kinds(change)
    if kinds & {Kind.CONTEST, Kind.NIGHT}:
        lore = replace(lore.moved_on(), night_is_over=Kind.NIGHT in kinds)
    if change.results:
        heroes = heroes_in(after.reveal, after.scene, after.contest)
        lore = lore.after_throw([key for name in heroes if (key := after.id_of(name))])
    return lore


def _told_in_turn(after: Table) -> tuple[Result, ...]:
    """The reveal, with the hero whose turn it is as its one narrator."""
    first = after.name_of(after.lore.to_describe[0]) if after.lore.to_describe else ""
    if not (theirs := heroes_in(after.reveal, after.scene, after.contest).get(first)):
        return after.reveal
    return tuple(replace(each, narrator=first if each is theirs else "") for each in after.reveal)


def _kinds(change: Change[Any]) -> set[Kind]:
    return {(each.event if isinstance(each, Withheld) else each).kind for each in change.events}


def _with_reveal(before: Table, after: Table, change: Change[Any]) -> Table:
    kinds = _kinds(change)
    if change.results:
        return replace(after, reveal=tuple(change.results), throws=before.throws + 1)
    if kinds & {Kind.CONTEST, Kind.NIGHT}:
        return replace(after, reveal=(), locks={})
    if ruled := change.ruled:
        amended = (
            replace(each, outcome=ruled.outcome, tone=ruled.tone)
            if (each.sides[0].name, each.sides[1].name) == ruled.names
            else each
            for each in after.reveal
        )
        return replace(after, reveal=tuple(amended))
    # A contest that ends without a throw, as by a concession, was not ended by the throw on show.
    if Kind.VERDICT in kinds or (before.reveal and _put_away(before, after)):
        return replace(after, reveal=())
    return replace(after, reveal=tuple(_under_new_names(each, change) for each in after.reveal))


def _under_new_names(result: Result, change: Change[Any]) -> Result:
    first, second = (replace(side, name=change.renamed.get(side.name, side.name)) for side in result.sides)
    return replace(result, sides=(first, second)) if change.renamed else result


def _put_away(before: Table, after: Table) -> bool:
    """The finished contest has left the table."""
    was, now = (each.view() for each in (before, after))
    cards_changed = _ids(before, was) != _ids(after, now) and not after.pairings
    return cards_changed or bool(was.verdict and not now.verdict)


def _ids(table: Table, scene: Scene) -> list[list[str]]:
    return [[table.id_of(name) for name in side] for side in scene.sides]


def _with_locks(before: Table, after: Table, change: Change[Any]) -> Table:
    """Whether a lock survives must not depend on its shape, or its going would give the shape away."""
    if not after.locks:
        return after
    were, are = before.throwers(), after.throwers()
    locks = {
        new: gesture
        for old, gesture in after.locks.items()
        if (new := change.renamed.get(old, old)) in are and are[new].live == were[old].live
    }
    return replace(after, locks=locks)


def _dropped(before: Table, after: Table, change: Change[Any]) -> list[LockDropped]:
    """Whoever had locked is told if it no longer stands, unless their contest is over."""
    if not (before.locks and after.pairings):
        return []
    people = (e.name for e in before.throwers().values() if e.locked and e.input is not Input.COMPUTER)
    return [LockDropped(name) for name in people if change.renamed.get(name, name) not in after.locks]
