"""Turning the characters that the GM names into fighters: summed, taking turns, or paired off."""

from collections.abc import Callable, Mapping, Sequence
from itertools import count

from msgspec.structs import replace

from game.core.errors import Refusal
from game.core.wording import listed
from game.core.words import MAX_NAME_CHARS, fold
from game.rulesets.rps.characters import Character
from game.rulesets.rps.conflict import Bout, Conflict, Fighter, Lineup, settled
from game.rulesets.rps.scores import summed

MAX_SIDE = 12


def muster(lineup: Lineup, characters: Mapping[str, Character]) -> Conflict:
    _check(lineup, characters)
    taken = set(map(fold, characters))

    def unused(name: str) -> str:
        options = (name if number == 1 else f"{name} ({number})" for number in count(1))
        free = next(option for option in options if fold(option) not in taken)
        taken.add(fold(free))
        return free

    sides = []
    for names, rivals in (lineup.sides, lineup.sides[::-1]):
        side = [characters[name] for name in names]
        if lineup.mode == "duels":
            sides.append(_split(side, len(rivals), unused))
        elif len(side) > 1 and (lineup.mode == "pooled" or not any(each.is_hero for each in side)):
            sides.append([_fighter(unused(_group_name(side)), side)])
        else:
            sides.append([_fighter(each.name, [each]) for each in side])
    first, second = (tuple(fighter.name for fighter in side) for side in sides)
    fighters = {fighter.name: fighter for side in sides for fighter in side}
    duels = lineup.mode == "duels" and len(fighters) > 2
    return settled(
        Conflict(fighters, (first, second), duels, () if duels else (Bout((first[0], second[0])),))
    )


def _check(lineup: Lineup, characters: Mapping[str, Character]) -> None:
    names = lineup.sides[0] + lineup.sides[1]
    if max(map(len, lineup.sides)) > MAX_SIDE:
        raise Refusal(f"A side can have {MAX_SIDE} characters at most. Make the small fry one mob.")
    for name in names:
        if names.count(name) > 1:
            raise Refusal(f"{name} is named twice. Put each character on one side, once.")
        if characters[name].fate == "dead":
            raise Refusal(f"{name} is dead. Choose someone else, or change their fate to none.")


def _group_name(side: Sequence[Character]) -> str:
    if len(side) > 2 and all(each.is_hero for each in side):
        return f"{side[0].name}'s party"
    name = listed([each.name for each in side])
    return name if len(name) <= MAX_NAME_CHARS else f"{side[0].name} and company"


def _fighter(name: str, group: Sequence[Character]) -> Fighter:
    full = summed(each.full for each in group)
    is_hero = any(each.is_hero for each in group)
    members = 1 if is_hero else sum(each.members for each in group)
    return Fighter(name, tuple(each.name for each in group), is_hero, full, full, members)


def _split(side: Sequence[Character], rivals: int, unused: Callable[[str], str]) -> list[Fighter]:
    """Mobs break up evenly, as far as is needed to give every rival a duel."""
    fighters = []
    spare = max(0, rivals - len(side))
    for character in side:
        parts = min(character.members, 1 + spare)
        spare -= parts - 1
        for part in range(parts):
            share = replace(character, members=len(range(part, character.members, parts)))
            name = unused(f"{character.name} {part + 1}") if parts > 1 else character.name
            fighters.append(_fighter(name, [share]))
    return fighters
