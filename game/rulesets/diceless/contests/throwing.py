"""Resolving the throws that are due: Luck is charged, the margin found, and its consequences applied."""

from typing import NamedTuple

from msgspec.structs import replace

from game.core.events import Closing, Event, Kind, Resuming
from game.core.gestures import Gesture
from game.core.phrasing import worded
from game.core.prose import sentence
from game.core.view import Result, Shown, Term
from game.kit.narration import with_one_narrator
from game.kit.ruleset import Change, Context, Throws
from game.rulesets.diceless.contests import aftermath, bouts, fight, luck, records, telling
from game.rulesets.diceless.contests.bouts import Matchup
from game.rulesets.diceless.phrases import health
from game.rulesets.diceless.phrases import results as say
from game.rulesets.diceless.rules import action, gear, harm, melee, missiles, totals
from game.rulesets.diceless.rules.action import Action
from game.rulesets.diceless.rules.sheet import GM, Handicap, Sheet
from game.rulesets.diceless.rules.totals import Side
from game.rulesets.diceless.state import ACTION, FIGHT, MELEE_STAGE, DicelessState, FightTurn, Undecided


class _Effect(NamedTuple):
    state: DicelessState
    headline: str
    lines: list[str]


def resolve(state: DicelessState, throws: Throws, context: Context) -> Change[DicelessState]:
    before, results = state, []
    for bout, pair in zip(bouts.due(state), throws, strict=False):
        # A party's one rival has paid their Luck after the first of them.
        state, result = _throw(state, bout if bout.turn else bouts.due(state)[0], pair)
        results.append(result)
    return _rounded_off(before, state, results)


def skip(state: DicelessState) -> Change[DicelessState]:
    """The first throw that is due, and then the same action's other throws that cannot matter."""
    before, results = state, list[Result]()
    at_once = 1 + len(state.action.others) if state.action else 1
    while len(results) < at_once or bouts.skip_offered(state):
        state, result = _throw(state, bouts.due(state)[0], None)
        results.append(result)
    return _rounded_off(before, state, results)


def conclude(state: DicelessState, deed: Action, rival: str, succeeded: bool) -> _Effect:
    name = deed.actor.name
    phrases = (say.FAILS, say.SUCCEEDS) if rival == GM else (say.FAILS_AGAINST, say.SUCCEEDS_AGAINST)
    headline = phrases[succeeded].of(state.sheets[name], rival=rival)
    lines: list[str] = []
    if succeeded and deed.target:
        before = state
        if action.HEAL in deed.powers:
            patient = state.sheets[deed.target]
            mended = health.HEALED if patient.level(Handicap.WOUNDED) else health.UNWOUNDED
            lines = [
                {"wound": mended, "sickness": health.CURED, "aches": health.EASED}[deed.cure].of(patient)
            ]
            state = state.with_sheets(action.healed(patient, deed.cure, state.settings))
        elif action.LIGHTNING in deed.powers:
            struck = (state.sheets[each] for each in (deed.target, *deed.beside))
            state = state.with_sheets(*(action.thunderstruck(sheet, deed) for sheet in struck))
        lines += _befell(before, list(state.sheets.values()))
    return _Effect(replace(state, winner=name if succeeded else rival), headline, lines)


def _rounded_off(before: DicelessState, state: DicelessState, results: list[Result]) -> Change[DicelessState]:
    """What the end of a round brings is shown with its last throw."""
    events: list[Event] = []
    if records.acting(before) and not records.acting(state):
        # A throw of the fight drops an action that the GM has left undecided, and is no part of it.
        events += [*([] if before.action else [Resuming(key=FIGHT)]), Closing(key=ACTION)]
    settled = aftermath.settle(state)
    events += [event for event in settled.events if event.kind is not Kind.NOTE]
    notes = tuple(worded(event) for event in settled.events if event.kind is Kind.NOTE)
    results = with_one_narrator(results) if before.action else results
    last = replace(results[-1], lines=results[-1].lines + notes)
    return Change(aftermath.with_defeats(state, settled.state), events, (*results[:-1], last))


def _throw(
    state: DicelessState, bout: Matchup, pair: tuple[Gesture, Gesture] | None
) -> tuple[DicelessState, Result]:
    first, second = bouts.sums(state, bout, revealed=True)
    if pair:
        won = pair[0].against(pair[1])
        first += (Term(say.THROW_TERMS[won], won),)
        if totals.swing(bool(bout.second), state.settings) > 1:
            second += (Term(say.THROW_TERMS[-won], -won),)
    margin = totals.total(first) - totals.total(second)
    before, state = state, _charged(replace(state, margin=margin, winner=None, verdict=""), bout)
    if bout.turn is None:
        effect = _act(state, bout.names[1], margin)
    else:
        effect = (_strike if bout.turn.stage == MELEE_STAGE else _shoot)(
            replace(state, undecided=()), bout.turn, margin
        )
    left, right = (
        Shown(name, shape, shape.title() if shape else "", terms, totals.total(terms))
        for name, shape, terms in zip(bout.names, pair or (None, None), (first, second), strict=True)
    )
    winner = None if margin == 0 else int(margin < 0)
    spent = telling.spending(before, (bout.first.side, bout.second.side if bout.second else Side(GM)))
    result = Result((left, right), winner, effect.headline, (*effect.lines, *spent))
    return effect.state, telling.told(result, before, effect.state, melee=bool(bout.turn and bout.second))


def _charged(state: DicelessState, bout: Matchup) -> DicelessState:
    for corner in filter(None, (bout.first, bout.second)):
        state, side = luck.charge(state, corner.side)
        state = bouts.with_side(state, corner.side, side)
    if bout.second:
        return state
    state, paid = luck.charge(state, Side(GM))
    deed = state.action
    return (
        replace(state, action=replace(deed, raised=paid.luck))
        if deed and deed.others and paid.luck
        else state
    )


def _befell(before: DicelessState, sheets: list[Sheet]) -> list[str]:
    return [
        line for sheet in sheets for line in health.hurts(before.sheets[sheet.name], sheet, before.numbers)
    ]


def _act(state: DicelessState, rival: str, margin: int) -> _Effect:
    deed = state.action
    assert deed
    for side in (deed.actor, *deed.opponents[:1]):
        sheet = state.sheets[side.name]
        state = state.with_sheets(replace(sheet, habits=action.habits_after(sheet, side, state.book)))
    rest = replace(deed, opponents=deed.opponents[1:]) if deed.opponents[1:] else None
    rest = replace(deed, actor=deed.others[0], others=deed.others[1:]) if deed.others else rest
    tried, faced = state.last_sides if deed.begun else ((), ())
    left = tuple(dict.fromkeys((*tried, deed.actor.name)))
    right = tuple(
        name for name in dict.fromkeys((*faced, *deed.names[1 + len(deed.others) :])) if name not in left
    )
    state = replace(state, action=rest and replace(rest, begun=True), last_sides=(left, right))
    if action.outcome(margin) == "gm_decides":
        undecided = (*state.undecided, Undecided(replace(deed, others=()), rival))
        effect = _Effect(replace(state, undecided=undecided), say.DEAD_EVEN, [])
    else:
        effect = conclude(state, deed, rival, margin > 0)
    if deed.actor.name in tried:
        return effect
    actor = action.strained(effect.state.sheets[deed.actor.name], deed, state.settings)
    return _Effect(
        effect.state.with_sheets(actor), effect.headline, effect.lines + _befell(effect.state, [actor])
    )


def _strike(state: DicelessState, turn: FightTurn, margin: int) -> _Effect:
    book, pair = state.book, (state.sheets[turn.first], state.sheets[turn.second])
    hurt = [
        harm.strike(
            victim, melee.blow(lead, gear.weapon(striker, book), gear.armour(victim, book)), state.settings
        )
        for (striker, victim), lead in ((pair, margin), (pair[::-1], -margin))
    ]
    headline = say.WINS_ROUND.of(pair[margin < 0], margin=abs(margin)) if margin else say.EVEN_ROUND
    unharmed = sentence(say.ARMOUR_HOLDS.of(pair[margin > 0])) if margin else say.NOBODY_HURT
    return _Effect(fight.taken(state, turn, hurt), headline, _befell(state, hurt) or [unharmed])


def _shoot(state: DicelessState, turn: FightTurn, margin: int) -> _Effect:
    name, aim = turn.first, state.fight.aims[turn.first]
    weapon, target = fight.weapon_of(state, aim), fight.target_of(state, turn)
    assert weapon and target
    victim = state.sheets[target]
    blow = missiles.blow(margin, weapon, aim.range, gear.armour(victim, state.book), state.settings)
    hurt = [harm.strike(victim, blow, state.settings)]
    after = fight.taken(state, turn, hurt).with_fight(
        aims={**state.fight.aims, name: replace(aim, shooter=replace(aim.shooter, luck=0, paid=0))},
        fired_slow=state.fight.fired_slow + ((name,) if weapon.rate == "slow" else ()),
    )
    if margin > 0:
        return _Effect(
            after,
            say.HITS.of(state.sheets[name], target=target),
            _befell(state, hurt) or [sentence(say.ARMOUR_HOLDS.of(victim))],
        )
    lines = [] if margin else [say.NEAR_THING]
    return _Effect(after, say.MISSES.of(state.sheets[name], target=target), lines)
