"""Keeps every id with its character and its person, as a game's cast changes."""

from collections.abc import Callable, Mapping
from typing import TypeVar

from msgspec.structs import replace

from game.play import people
from game.play.people import Member
from game.play.table import Standing, Table

_Value = TypeVar("_Value")


def renamed(table: Table, names: Mapping[str, str]) -> Table:
    """What is kept by a character's name goes with them. `names` is from old to new."""

    def moved(by_name: dict[str, _Value]) -> dict[str, _Value]:
        kept = {name: each for name, each in by_name.items() if name in names or name not in names.values()}
        return {names.get(name, name): each for name, each in kept.items()}

    members = table.members
    for old, new in names.items():
        members = people.following(members, table.id_of(old), old, new)
    # A person's way of playing by computer is kept under their name, which may be a hero's too.
    theirs = {each.name: table.styles[each.name] for each in members.values() if each.name in table.styles}
    return replace(
        table,
        ids=table.ids | {table.game: moved(table.ids.get(table.game, {}))},
        members=members,
        inputs=moved(table.inputs),
        styles=theirs | moved(table.styles),
        tallies=moved(table.tallies),
    )


def settled(table: Table, maker: str = "", make_id: Callable[[str], str] = people.new_id) -> Table:
    """Each newcomer gets an id, and each hero a player. What belonged to those who are gone is dropped.

    `maker` is the id of the person whose step this is, if they are a player.
    """
    known = table.ids.get(table.game, {})
    ids = {name: known.get(name) or people.new_id() for name in table.is_hero}
    gone = {*known.values()} - {*ids.values()}
    heroes = {name: key for name, key in ids.items() if table.is_hero[name]}
    members = people.without(table.members, gone) if gone else table.members
    members = people.with_players(members, heroes, maker, make_id)
    if ids == known and members is table.members:
        return table
    portraits = {key: picture for key, picture in table.portraits.items() if key not in gone}
    return replace(table, ids=table.ids | {table.game: ids}, members=members, portraits=portraits)


def under(table: Table, standing: Standing) -> Table:
    """A step's table with what stands now. Whoever holds a key is at it, even at a step before they came."""
    members = {
        key: replace(each, invited=key in standing.guests)
        if each.invited != (key in standing.guests)
        else each
        for key, each in table.members.items()
    }
    for key, name in standing.guests.items():
        if key not in members and key not in table.departed and not people.called(name, members):
            members[key] = Member(name, people.free_colour(e.colour for e in members.values()), invited=True)
    return replace(table, standing=standing, members=members)
