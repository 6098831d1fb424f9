"""How a conflict comes off the table: it is decided, cut short, set aside, or loses one of its people."""

from collections.abc import Collection, Sequence

from msgspec.structs import replace

from game.core.contests import Close
from game.core.events import Event
from game.core.prose import listed, tone_for
from game.core.view import Result, Tone
from game.kit.phrases import jointly
from game.kit.ruleset import Change
from game.rulesets.rps.contests.muster import parted
from game.rulesets.rps.phrases import results as say
from game.rulesets.rps.phrases.contests import ConflictCutShort, ConflictEnded, ConflictSetAside, LeftConflict
from game.rulesets.rps.rules.conflict import Conflict, Fighter, Lineup, SetAside, settled
from game.rulesets.rps.rules.scores import NOTHING
from game.rulesets.rps.state import RpsState


def moved_on(
    state: RpsState, conflict: Conflict, events: Sequence[Event], results: Sequence[Result] = ()
) -> Change[RpsState]:
    """If that was the end of the conflict, give the verdict. The GM chooses a defeated hero's fate."""
    conflict = settled(conflict) if not conflict.over else conflict
    if not conflict.over:
        return Change(replace(state, conflict=conflict), events, results)
    after = replace(_with_defeats(state, conflict), conflict=replace(conflict, questions=()))
    return Change(after, [*events, _ending(conflict)], results)


def verdict(conflict: Conflict) -> str:
    standing = conflict.standing(0) + conflict.standing(1)
    if not conflict.over:
        return ""
    if conflict.winner:
        return say.WINS.of(jointly(_winners(conflict)))
    if not standing:
        return say.DRAW
    return say.DUELS_OVER.format(names=listed(standing)) if conflict.duels else say.NO_WINNER


def verdict_tone(conflict: Conflict) -> Tone:
    if not conflict.winner:
        return Tone.EVEN
    heroic = [any(conflict.fighters[name].is_hero for name in side) for side in conflict.sides]
    return tone_for(*(heroic if conflict.standing(0) else heroic[::-1]))


def cut_short(state: RpsState, characters: Collection[str]) -> Change[RpsState]:
    """Ends every open conflict that has any of these characters in it."""
    ended = [each for each in state.open_conflicts if any(name in characters for name in each.characters)]
    for conflict in ended:
        state = _with_defeats(state, conflict)
    waiting = tuple(each for each in state.set_aside if each.conflict not in ended)
    after = replace(state, conflict=None if state.conflict in ended else state.conflict, set_aside=waiting)
    return Change(
        after,
        [
            ConflictCutShort(each.characters, *each.sides, how=Close.BROKEN_OFF, key=each.key)
            for each in ended
        ],
    )


def cleared(state: RpsState) -> Change[RpsState]:
    """Makes room on the table. A conflict that is under way is set aside."""
    if not (conflict := state.running):
        return Change(replace(state, conflict=None))
    assert state.lineup
    paused = conflict.with_fighters(*(replace(each, lost=NOTHING) for each in conflict.fighters.values()))
    after = replace(state, conflict=None, set_aside=(*state.set_aside, SetAside(paused, state.lineup)))
    return Change(after, [ConflictSetAside(conflict.characters, *conflict.sides)])


def withdrawn(state: RpsState, name: str, *, away: bool = False) -> Change[RpsState]:
    """Takes a character out of whichever open conflict they are standing in, if any.

    If they were the last on their side it is lost, unless their player is only `away`: then it breaks off.
    """
    who, left = state.character(name), LeftConflict(name)
    if state.running and state.running.still_in(name):
        assert state.lineup
        rest = parted(state.running, who, state.characters)
        if rest.over and away:
            return cut_short(state, [name])
        return moved_on(
            state if rest.over else replace(state, lineup=lined_up(state.lineup, name)), rest, [left]
        )
    if not ((waiting := state.waiting_with(name)) and waiting.conflict.still_in(name)):
        return Change(state)
    rest = parted(waiting.conflict, who, state.characters)
    if rest.over:
        ended = cut_short(state, [name])
        return Change(ended.state, [left, *ended.events])
    smaller = SetAside(rest, lined_up(waiting.lineup, name))
    return Change(
        replace(state, set_aside=tuple(smaller if each is waiting else each for each in state.set_aside)),
        [left],
    )


def lined_up(lineup: Lineup, name: str, ally: str = "") -> Lineup:
    """A rematch is between the sides as they last stood: less this character, unless beside an ally."""
    first, second = (
        (*(each for each in side if each != name), *([name] if ally in side else [])) for side in lineup.sides
    )
    return replace(lineup, sides=(first, second))


def _with_defeats(state: RpsState, conflict: Conflict) -> RpsState:
    fighters = conflict.fighters.values()
    spared = {name for each in fighters if any(each.left) or each.drew for name in each.characters}
    down = [state.characters[name] for name in conflict.characters if name not in spared]
    fallen = tuple(dict.fromkeys((*state.fallen, *(each.name for each in down if each.is_hero))))
    beaten = (replace(each, fate=each.fate or "defeated") for each in down if not each.is_hero)
    return replace(state.with_characters(*beaten), fallen=fallen)


def _winners(conflict: Conflict) -> list[Fighter]:
    side = conflict.sides[0 if conflict.standing(0) else 1] if conflict.winner else ()
    return [conflict.fighters[name] for name in side]


def _ending(conflict: Conflict) -> ConflictEnded:
    duel_won = conflict.duels and not all(each.standing for each in conflict.fighters.values())
    unsettled = conflict.standing(0) and conflict.standing(1) and not duel_won
    return ConflictEnded(
        conflict.characters,
        verdict(conflict),
        how=Close.BROKEN_OFF if unsettled else Close.DECIDED,
        winners=tuple(dict.fromkeys(name for each in _winners(conflict) for name in each.characters)),
        tone=verdict_tone(conflict),
        key=conflict.key,
    )
