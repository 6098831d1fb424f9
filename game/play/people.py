"""Who is who. A person and a character each have an id that never changes, and a name that is only a label.

Ids are random, so one that undo has taken back is never given to somebody else. No view holds one.
"""

import secrets
from collections.abc import Callable, Iterable, Mapping

from msgspec import Struct
from msgspec.structs import replace

from game.core.view import GM, Colour, Input
from game.core.words import fold

MOST_PEOPLE = 24
GM_ID = "gm"  # being the GM is having this id, whatever anyone is called
_FOR_PLAYERS = [colour for colour in Colour if colour is not Colour.GREY]


class Member(Struct, frozen=True, omit_defaults=True):
    """A person of the campaign. A new hero whom nobody claims brings one along, called after that hero."""

    name: str
    colour: Colour
    input: Input = Input.HAND
    characters: tuple[str, ...] = ()  # their ids, in every game
    named: bool = False  # they have a name of their own, which does not follow their hero's
    invited: bool = False  # they hold a key, so they are remembered even with no character


Members = dict[str, Member]  # by id
THE_GM = Member(GM, Colour.GREY, named=True)


def new_id(name: str = "") -> str:
    return secrets.token_hex(8)


def called(name: str, members: Members) -> str | None:
    """The id of the person with this name, however it is capitalised."""
    return next((key for key, each in members.items() if fold(each.name) == fold(name)), None)


def free_colour(taken: Iterable[Colour], start: int = 0) -> Colour:
    """The least used, looking from `start`."""
    start, taken = start % len(_FOR_PLAYERS), list(taken)
    return min(_FOR_PLAYERS[start:] + _FOR_PLAYERS[:start], key=taken.count)


def with_players(
    members: Members, heroes: Mapping[str, str], maker: str = "", make_id: Callable[[str], str] = new_id
) -> Members:
    """Every hero gets a player: their `maker`, or the person of the same name, or a new one.

    `heroes` has the id of each hero in the present game, by name.
    """
    claimed, here = {key for each in members.values() for key in each.characters}, set(heroes.values())
    for place, (name, hero) in enumerate(heroes.items()):
        if hero not in claimed:
            key = maker if maker in members else called(name, members) or make_id(name)
            seated = (e.colour for e in members.values() if e.named or here.intersection(e.characters))
            member = members.get(key) or Member(name, free_colour(seated, place))
            members = members | {key: replace(member, characters=(*member.characters, hero))}
    return members


def without(members: Members, characters: Iterable[str]) -> Members:
    """Nobody plays these characters. Whoever was only their player is forgotten."""
    gone = set(characters)
    left = {
        key: replace(each, characters=tuple(c for c in each.characters if c not in gone))
        for key, each in members.items()
    }
    return {key: each for key, each in left.items() if each.characters or each.named or each.invited}


def following(members: Members, character: str, old: str, new: str) -> Members:
    """A person who is called after their hero is renamed with them, unless that is another's name."""
    for key, each in members.items():
        is_theirs = character in each.characters and each.name == old and not each.named
        if is_theirs and called(new, members) in (None, key):
            return members | {key: replace(each, name=new)}
    return members
