"""Turning the characters that the GM names into fighters: summed, taking turns, or paired off."""

from collections.abc import Callable, Mapping, Sequence
from itertools import count

from msgspec.structs import replace

from game.core.errors import Refusal
from game.core.prose import listed
from game.core.words import MAX_NAME_CHARS, fold, quote
from game.kit.phrases import IS_AWAY
from game.rulesets.rps.rules.characters import Character
from game.rulesets.rps.rules.conflict import Bout, Conflict, Fighter, Lineup, settled
from game.rulesets.rps.rules.scores import NOTHING, summed

MAX_SIDE = 12


def muster(lineup: Lineup, characters: Mapping[str, Character]) -> Conflict:
    _check(lineup, characters)
    taken = {fold(name) for name, each in characters.items() if not each.hidden or name in lineup.names}

    def unused(name: str) -> str:
        options = (name if number == 1 else f"{name} ({number})" for number in count(1))
        free = next(option for option in options if fold(option) not in taken)
        taken.add(fold(free))
        return free

    together, (near, far) = lineup.mode == "together", lineup.sides
    if together and not any(characters[name].is_hero for name in near):
        near, far = far, near  # the many throw first
    sides: list[list[Fighter]] = []
    for names, rivals in ((near, far), (far, near)):
        side = [characters[name] for name in names]
        pooled = lineup.mode == "pooled" or (together and sides) or not any(each.is_hero for each in side)
        if lineup.mode == "duels":
            sides.append(_split(side, len(rivals), unused))
        elif len(side) > 1 and pooled:
            sides.append([_fighter(unused(_group_name(side)), side)])
        else:
            sides.append([_fighter(each.name, [each]) for each in side])
    first, second = (tuple(fighter.name for fighter in side) for side in sides)
    fighters = {fighter.name: fighter for side in sides for fighter in side}
    duels = lineup.mode == "duels" and len(fighters) > 2
    bouts = () if duels else (Bout((first[0], second[0])),)
    return settled(Conflict(fighters, (first, second), duels, bouts, together=together))


def joined(conflict: Conflict, who: Character, side: int) -> Conflict:
    """A newcomer is fresh, and has a card and scores of their own. Whoever left comes back as they were."""
    if len(conflict.sides[side]) >= MAX_SIDE:
        raise Refusal(f"A side can have {MAX_SIDE} characters at most. Let someone leave first.")
    fighter = conflict.fighters.get(who.name) or _fighter(who.name, [who])
    others = (tuple(name for name in names if name != who.name) for names in conflict.sides)
    first, second = ((*names, who.name) if n == side else names for n, names in enumerate(others))
    back = replace(fighter, gone=False, conceded=False, fought=False, lost=NOTHING)
    return replace(conflict.with_fighters(back), sides=(first, second))


def parted(conflict: Conflict, who: Character, characters: Mapping[str, Character]) -> Conflict:
    """Someone who was summed with others takes their share of the losses away."""
    leaving = []
    for group in [
        each for each in conflict.fighters.values() if who.name in each.characters and each.standing
    ]:
        if not (rest := [characters[name] for name in group.characters if name != who.name]):
            leaving.append(replace(group, gone=True))
            continue
        name = rest[0].name if len(rest) == 1 else _group_name(rest)
        name = group.name if name in conflict.fighters or (rest[1:] and name in characters) else name
        stays, goes = (_worn(each, group) for each in (_fighter(name, rest), _fighter(who.name, [who])))
        conflict = _replaced(conflict, group.name, stays).with_fighters(replace(goes, gone=True))
    conflict = settled(conflict.with_fighters(*leaving))
    first, second = (
        tuple(n for n in names if not conflict.fighters[n].gone) or names for names in conflict.sides
    )
    return replace(conflict, sides=(first, second))


def _worn(part: Fighter, whole: Fighter) -> Fighter:
    rock, paper, scissors = (
        -(-share * left // max(1, full))
        for share, left, full in zip(part.full, whole.left, whole.full, strict=True)
    )
    return replace(part, left=(rock, paper, scissors))


def _replaced(conflict: Conflict, old: str, fighter: Fighter) -> Conflict:
    def named(name: str) -> str:
        return fighter.name if name == old else name

    first, second = (tuple(map(named, names)) for names in conflict.sides)
    bouts = tuple(
        replace(bout, names=(named(bout.names[0]), named(bout.names[1]))) for bout in conflict.bouts
    )
    fighters = {name: each for name, each in conflict.fighters.items() if name != old} | {
        fighter.name: fighter
    }
    return replace(conflict, fighters=fighters, sides=(first, second), bouts=bouts, questions=())


def _check(lineup: Lineup, characters: Mapping[str, Character]) -> None:
    names = lineup.sides[0] + lineup.sides[1]
    if max(map(len, lineup.sides)) > MAX_SIDE:
        raise Refusal(f"A side can have {MAX_SIDE} characters at most. Make the small fry one mob.")
    for name in names:
        if names.count(name) > 1:
            raise Refusal(f"{name} is named twice. Put each character on one side, once.")
        check_able(characters[name])


def check_able(who: Character) -> None:
    if who.fate == "dead":
        raise Refusal(f"{who.name} is dead. Choose someone else, or change their fate to none.")
    if who.away:
        raise Refusal(IS_AWAY.of(who, typed=quote(who.name)))


def _is_a_party(side: Sequence[Character]) -> bool:
    return len(side) > 2 and all(each.is_hero for each in side)


def _group_name(side: Sequence[Character]) -> str:
    if _is_a_party(side):
        return f"{side[0].name}'s party"
    name = listed([each.name for each in side])
    return name if len(name) <= MAX_NAME_CHARS else f"{side[0].name} and company"


def _fighter(name: str, group: Sequence[Character]) -> Fighter:
    full = summed(each.full for each in group)
    is_hero = any(each.is_hero for each in group)
    members = 1 if is_hero else sum(each.members for each in group)
    plural = group[0].plural if len(group) == 1 else not _is_a_party(group)
    return Fighter(name, tuple(each.name for each in group), is_hero, full, full, members, plural=plural)


def _split(side: Sequence[Character], rivals: int, unused: Callable[[str], str]) -> list[Fighter]:
    """Mobs break up evenly, as far as is needed to give every rival a duel."""
    fighters = []
    spare = max(0, rivals - len(side))
    for character in side:
        parts = min(character.members, 1 + spare)
        spare -= parts - 1
        for part in range(parts):
            members = len(range(part, character.members, parts))
            share = replace(character, members=members, plural_name=character.plural and parts == 1)
            name = unused(f"{character.name} {part + 1}") if parts > 1 else character.name
            fighters.append(_fighter(name, [share]))
    return fighters
