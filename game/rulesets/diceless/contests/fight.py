"""The rounds of a fight: first shots by wits, second shots, melee, then tiring.

The turns left in a round are worked out from the standing orders each time, so anyone can join, leave or
change target between two throws.
"""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from game.rulesets.diceless.rules import gear, missiles
from game.rulesets.diceless.rules.catalogue import Gear
from game.rulesets.diceless.rules.missiles import Aim
from game.rulesets.diceless.rules.sheet import Sheet
from game.rulesets.diceless.rules.totals import Side
from game.rulesets.diceless.state import MELEE_STAGE, DicelessState, Fight, FightTurn, Pair


def sheet_at(state: DicelessState, name: str, turn: FightTurn) -> Sheet:
    """As they stood when this turn's moment began."""
    fight, sheet = state.fight, state.sheets[name]
    if name in fight.unhurt and fight.done and fight.done[-1].moment == turn.moment:
        return replace(sheet, health=fight.unhurt[name])
    return sheet


def weapon_of(state: DicelessState, aim: Aim) -> Gear | None:
    """None once it is no longer carried."""
    weapons = gear.missile_weapons(state.sheets[aim.shooter.name], state.book)
    return next((weapon for weapon in weapons if weapon.name == aim.weapon), None)


def target_of(state: DicelessState, turn: FightTurn) -> str | None:
    """A shooter whose target is down turns on whoever is shooting at them."""
    aims = state.fight.aims
    candidates = (aims[turn.first].target, *(name for name, aim in aims.items() if aim.target == turn.first))
    return next((name for name in candidates if not sheet_at(state, name, turn).health.out), None)


def turns(state: DicelessState) -> list[FightTurn]:
    """Those left in this round, in order."""
    fight = state.fight
    shots = [
        FightTurn(stage, -missiles.wits(state.sheets[name]), name)
        for name, aim in fight.aims.items()
        if (weapon := weapon_of(state, aim))
        for stage in range(1, missiles.shots(weapon, name in fight.reloading) + 1)
    ]
    shots = [turn for turn in sorted(shots, key=lambda turn: turn.moment) if target_of(state, turn)]
    done = {turn.key for turn in fight.done}
    return [
        turn
        for turn in (*shots, *(FightTurn(MELEE_STAGE, 0, *pair) for pair in fight.pairs))
        if turn.key not in done
        and not any(sheet_at(state, name, turn).health.out for name in (turn.first, turn.second) if name)
    ]


def taken(state: DicelessState, turn: FightTurn, hurt: Iterable[Sheet]) -> DicelessState:
    """After a turn that left these sheets as they now are."""
    fight, changed = state.fight, list(hurt)
    same_moment = fight.done and fight.done[-1].moment == turn.moment
    unhurt = {sheet.name: state.sheets[sheet.name].health for sheet in changed}
    unhurt |= fight.unhurt if same_moment else {}
    return state.with_sheets(*changed).with_fight(done=(*fight.done, turn), unhurt=unhurt)


def busy(state: DicelessState) -> set[str]:
    """Those in a melee whose enemy is still standing."""
    live = (pair for pair in state.fight.pairs if not any(state.sheets[name].health.out for name in pair))
    return {name for pair in live for name in pair}


def enlisted(fight: Fight, first: str, second: str) -> Fight:
    """Puts a newcomer's card opposite their enemy's."""
    left, right = fight.sides
    if first not in left + right:
        left, right = (left, (*right, first)) if second in left else ((*left, first), right)
    if second not in left + right:
        left, right = ((*left, second), right) if first in right else (left, (*right, second))
    return replace(fight, sides=(left, right))


def engage(state: DicelessState, pairs: Sequence[Pair], *, joining: bool) -> DicelessState:
    """Set these pairs fighting, in place of the others unless they are joining them."""
    fight = state.fight
    named = {name for pair in pairs for name in pair}
    aims = {name: aim for name, aim in fight.aims.items() if name not in named}
    others = tuple(pair for pair in fight.pairs if not _among(pair, pairs))
    resumed = {name for pair in pairs if _among(pair, state.unfinished) for name in pair}
    # Nobody rests by felling one enemy and turning to the next.
    unrested = {name for side in fight.sides for name in side} - busy(state)
    if joining or all(_among(pair, fight.pairs) for pair in pairs):
        unrested |= fight.fighters.keys()
        fight = replace(fight, pairs=(*others, *pairs) if joining else (*pairs, *others), aims=aims)
    elif aims:
        fight = replace(fight, pairs=tuple(pairs), aims=aims)
    else:
        fought = max((state.rounds_fought.get(name, 0) for name in resumed), default=0)
        rituals = tuple(
            replace(each, after_round=each.after_round + fought + 1 - fight.round) for each in fight.rituals
        )
        fight = Fight(round=fought + 1, pairs=tuple(pairs), rituals=rituals)
    for pair in pairs:
        fight = enlisted(fight, *pair)
    fighters = {name: fight.fighters.get(name, Side(name)) for pair in fight.pairs for name in pair}
    rested = named - resumed - unrested
    return replace(
        state,
        fight=replace(fight, fighters=fighters),
        rounds_fought={name: count for name, count in state.rounds_fought.items() if name not in rested},
        unfinished=(*(pair for pair in state.unfinished if not _among(pair, pairs)), *pairs),
    )


def without(state: DicelessState, name: str) -> DicelessState:
    """Nobody fights, or aims at, this character any more."""
    fight = state.fight
    pairs = tuple(pair for pair in fight.pairs if name not in pair)
    left, right = (tuple(other for other in side if other != name) for side in fight.sides)
    return replace(state, unfinished=tuple(pair for pair in state.unfinished if name not in pair)).with_fight(
        pairs=pairs,
        fighters={other: fight.fighters[other] for pair in pairs for other in pair},
        aims={other: aim for other, aim in fight.aims.items() if name not in (other, aim.target)},
        rituals=tuple(ritual for ritual in fight.rituals if name not in ritual.names),
        sides=(left, right),
    )


def _among(pair: Pair, pairs: Sequence[Pair]) -> bool:
    return pair in pairs or pair[::-1] in pairs
