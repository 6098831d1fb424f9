"""The throws that are due, whatever the contest, each with the sums of its two sides."""

from typing import NamedTuple

from msgspec.structs import replace

from game.core.errors import Refusal
from game.core.view import Term
from game.rulesets.diceless.contests import fight
from game.rulesets.diceless.rules import action, melee, missiles, totals
from game.rulesets.diceless.rules.sheet import GM, Sheet
from game.rulesets.diceless.rules.totals import Reckoning, Side
from game.rulesets.diceless.state import MELEE_STAGE, DicelessState, FightTurn


class Contender(NamedTuple):
    """A character as they come to a throw."""

    sheet: Sheet
    side: Side
    reckoning: Reckoning


class Matchup(NamedTuple):
    first: Contender
    second: Contender | None  # None against a fixed Difficulty
    difficulty: int = 0
    turn: FightTurn | None = None  # None for an action

    @property
    def names(self) -> tuple[str, str]:
        return self.first.side.name, self.second.side.name if self.second else GM


def due(state: DicelessState) -> list[Matchup]:
    """Melee pairs with nobody in common are thrown on one countdown."""
    if deed := state.action:
        rival = actor_corner(state, deed.opponents[0]) if deed.opponents else None
        return [
            Matchup(actor_corner(state, side), rival, deed.difficulty) for side in (deed.actor, *deed.others)
        ]
    bouts: list[Matchup] = []
    for turn in fight.turns(state):
        if turn.stage != MELEE_STAGE:
            return [Matchup(shooter_corner(state, turn), None, state.fight.aims[turn.first].difficulty, turn)]
        if not any(name in bout.names for bout in bouts for name in (turn.first, turn.second)):
            bouts.append(Matchup(melee_corner(state, turn.first), melee_corner(state, turn.second), 0, turn))
    return bouts


def under_way(state: DicelessState) -> list[Matchup]:
    if found := due(state):
        return found
    raise Refusal("No throw is due. Start one first, with act, melee or shoot.")


def corner(state: DicelessState, name: str) -> Contender:
    under_way(state)
    if name not in (found := corners(state)):
        raise Refusal(f"{name} has no part in this throw. Name {' or '.join(found)}.")
    return found[name]


def actor_corner(state: DicelessState, side: Side) -> Contender:
    sheet = state.sheets[side.name]
    return Contender(
        sheet, side, action.reckoning(sheet, state.book, bool(state.action and state.action.important))
    )


def melee_corner(state: DicelessState, name: str) -> Contender:
    sheet = fight.sheet_at(state, name, FightTurn(MELEE_STAGE, 0, name))
    return Contender(
        sheet, state.fight.fighters[name], melee.reckoning(sheet, state.book, state.fight.situations)
    )


def shooter_corner(state: DicelessState, turn: FightTurn) -> Contender:
    sheet, aim = fight.sheet_at(state, turn.first, turn), state.fight.aims[turn.first]
    weapon = fight.weapon_of(state, aim) or state.book.item(aim.weapon)
    return Contender(
        sheet, aim.shooter, missiles.reckoning(sheet, state.book, weapon, aim.range, state.settings)
    )


def corners(state: DicelessState) -> dict[str, Contender]:
    """Everyone whose sum can be changed now. Someone who both shoots and fights has their next throw's."""
    if deed := state.action:
        return {side.name: actor_corner(state, side) for side in deed.sides}
    to_shoot = {turn.first: turn for turn in reversed(fight.turns(state)) if turn.stage != MELEE_STAGE}
    found = {name: melee_corner(state, name) for name in state.fight.fighters}
    for name in state.fight.aims:
        if name in to_shoot or name not in found:
            found[name] = shooter_corner(state, to_shoot.get(name, FightTurn(0, 0, name)))
    return found


def with_side(state: DicelessState, old: Side, new: Side) -> DicelessState:
    """`old` is the very Side that `corners` or `due` gave."""
    if deed := state.action:
        (actor,), others, opponents = (
            tuple(new if side is old else side for side in sides)
            for sides in ((deed.actor,), deed.others, deed.opponents)
        )
        return replace(state, action=replace(deed, actor=actor, others=others, opponents=opponents))
    if (aim := state.fight.aims.get(old.name)) and aim.shooter is old:
        return state.with_fight(aims={**state.fight.aims, old.name: replace(aim, shooter=new)})
    return state.with_fight(fighters={**state.fight.fighters, old.name: new})


def corner_terms(state: DicelessState, corner: Contender) -> tuple[Term, ...]:
    return totals.terms(corner.sheet, corner.side, corner.reckoning, state.settings)


def sums(
    state: DicelessState, bout: Matchup, *, revealed: bool = False
) -> tuple[tuple[Term, ...], tuple[Term, ...]]:
    """The only place where a bid reaches a sum."""
    bids = state.bids if revealed or state.settings.luck_bids == "open" else {}
    bids = {**bids, GM: state.action.raised} if state.action and state.action.raised else bids
    against = corner_terms(state, bout.second) if bout.second else (Term(totals.DIFFICULTY, bout.difficulty),)
    first, second = (
        (*terms, Term(totals.GMS_LUCK, bids[name])) if bids.get(name) else terms
        for name, terms in zip(bout.names, (corner_terms(state, bout.first), against), strict=True)
    )
    return first, second


def skip_offered(state: DicelessState) -> bool:
    """Judged on the sums that everyone can see. In combat the margin is damage, so every throw matters."""
    if not state.action or (state.veiled and not state.action.opponents):
        return False
    veiled = any(corner.sheet.veiled for corner in corners(state).values())
    if veiled or (state.settings.luck_bids == "hidden" and (state.bids or state.sealed)):
        return False  # the sums on show are not the real ones
    if is_held(state) and any(
        side == Side(side.name) and not state.sheets[side.name].npc for side in state.action.sides
    ):
        return False  # a hero has yet to tick anything
    swing = totals.swing(bool(state.action.opponents), state.settings)
    margins = (
        totals.total(first) - totals.total(second) for first, second in (sums(state, b) for b in due(state))
    )
    return all(action.foregone(margin, swing) for margin in margins)


def is_held(state: DicelessState) -> bool:
    """There may be more to tick. A table that skips by itself does not wait for that."""
    return bool(state.action and state.action.held and not state.settings.auto_skip)


def backed(bout: Matchup) -> str:
    """The side that the GM's bid goes to, unless another is named."""
    npc_first = bout.first.sheet.npc and not (bout.second and bout.second.sheet.npc)
    return bout.names[0 if npc_first else 1]
