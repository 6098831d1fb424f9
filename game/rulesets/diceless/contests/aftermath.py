"""What follows a step: tiring and the next round, the end of a fight, and who stays down."""

from msgspec.structs import replace

from game.core.events import Closing, Event
from game.core.prose import listed
from game.kit.phrases import jointly
from game.kit.ruleset import Change
from game.rulesets.diceless.contests import records, telling
from game.rulesets.diceless.contests.fight import target_of, turns, weapon_of
from game.rulesets.diceless.phrases import health
from game.rulesets.diceless.phrases import results as say
from game.rulesets.diceless.phrases.contests import FightEnded, GrewTired, Reloading, VeiledPowerUsed
from game.rulesets.diceless.rules import harm, melee
from game.rulesets.diceless.rules.action import LIGHTNING
from game.rulesets.diceless.rules.sheet import Handicap
from game.rulesets.diceless.rules.totals import Side
from game.rulesets.diceless.state import ACTION, FIGHT, MELEE_STAGE, DicelessState, Fight, FightTurn, Pair


def settle(state: DicelessState) -> Change[DicelessState]:
    """Follows every step: ends a round that has no turns left, and a fight that has no enemies left."""
    events: list[Event] = []
    while state.fight.on and not turns(state):
        state, tiring = _tire(state)
        state = _next_round(state)
        events += tiring
        if not state.fight.on:
            state, ending = _concluded(state)
            events.append(ending)
        elif reloading := [name for name in state.fight.reloading if name in state.fight.aims]:
            events.append(Reloading(tuple(reloading), state.fight.round))
    waiting, state = state, _release_ritual(state)
    if (deed := state.action) and not waiting.action:
        call = (deed.actor.name, LIGHTNING, deed.target)
        # The throws so far are settled first, so that none is taken for the lightning's.
        events += [Closing(key=ACTION), VeiledPowerUsed(*call, sides=records.sides_of(deed), key=ACTION)]
    if not state.fight.on:
        state = replace(
            state, fight=Fight(rituals=tuple(replace(r, after_round=0) for r in state.fight.rituals))
        )
    return Change(state, events)


def with_defeats(before: DicelessState, state: DicelessState) -> DicelessState:
    """An NPC is back once the GM lifts what put them down or has them act, and not by time alone."""
    waited = state.story_min != before.story_min
    marked = []
    for name, sheet in state.sheets.items():
        mended = name in before.sheets and before.sheets[name].health.out and not waited
        busy = name in (
            *state.fight.fighters,
            *state.fight.aims,
            *(state.action.names if state.action else ()),
        )
        defeated = sheet.npc and (bool(sheet.health.out) or (sheet.defeated and not (mended or busy)))
        marked += [replace(sheet, defeated=defeated)] if defeated != sheet.defeated else []
    return state.with_sheets(*marked) if marked else state


def _tire(state: DicelessState) -> tuple[DicelessState, list[GrewTired]]:
    blows = (turn for turn in state.fight.done if turn.stage == MELEE_STAGE)
    lines = []
    for name in dict.fromkeys(name for turn in blows for name in (turn.first, turn.second)):
        sheet, count = state.sheets.get(name), state.rounds_fought.get(name, 0) + 1
        if sheet and not sheet.health.dead:
            tired = harm.gain(
                sheet, Handicap.TIRED, melee.tires(sheet, count, state.settings), state.settings
            )
            state = replace(state.with_sheets(tired), rounds_fought={**state.rounds_fought, name: count})
            lines += [GrewTired(name, line) for line in health.hurts(sheet, tired, state.numbers)]
    return state, lines


def _next_round(state: DicelessState) -> DicelessState:
    fight = state.fight
    state = state.with_fight(done=(), unhurt={})
    standing = {name for name, sheet in state.sheets.items() if not sheet.health.out}
    pairs = tuple(pair for pair in fight.pairs if standing.issuperset(pair))
    aims = {
        name: replace(aim, target=target)
        for name, aim in fight.aims.items()
        if name in standing and weapon_of(state, aim) and (target := target_of(state, FightTurn(1, 0, name)))
    }
    pairs = _paired_off(pairs, fight, standing - aims.keys()) if fight.brawl else pairs
    unfinished = tuple(pair for pair in state.unfinished if standing.issuperset(pair))
    return replace(state, unfinished=unfinished).with_fight(
        round=fight.round + 1,
        pairs=pairs,
        fighters={
            name: replace(fight.fighters.get(name, Side(name)), luck=0, paid=0)
            for pair in pairs
            for name in pair
        },
        aims=aims,
        fired_slow=(),
        reloading=fight.fired_slow,
    )


def _paired_off(pairs: tuple[Pair, ...], fight: Fight, free: set[str]) -> tuple[Pair, ...]:
    """Whoever has no enemy takes on the one who has the fewest."""
    left, right = ([name for name in side if name in free] for side in fight.sides)
    for name in (*left, *right) if left and right else ():
        engaged = [each for pair in pairs for each in pair]
        if name not in engaged:
            enemy = min(right if name in left else left, key=engaged.count)
            pairs += ((name, enemy) if name in left else (enemy, name),)
    return pairs


def _concluded(state: DicelessState) -> tuple[DicelessState, FightEnded]:
    left, right = state.fight.sides
    standing = [name for name in (*left, *right) if not state.sheets[name].health.out]
    winners = standing if set(standing) <= set(left) or set(standing) <= set(right) else []
    if winners:
        verdict = say.WINS_FIGHT.of(jointly([state.sheets[name] for name in winners]))
    else:
        verdict = say.BOTH_STAND.format(names=listed(standing)) if standing else say.DRAW
    waiting = {name for pair in state.unfinished for name in pair}
    fought = {name: count for name, count in state.rounds_fought.items() if name in waiting}
    after = replace(
        state,
        winner=next(iter(winners), None),
        verdict=verdict,
        last_sides=(left, right),
        rounds_fought=fought,
    )
    tone = telling.verdict_tone(after)
    return after, FightEnded((*left, *right), verdict, winners=tuple(winners), tone=tone, key=FIGHT)


def _release_ritual(state: DicelessState) -> DicelessState:
    fight = state.fight
    rituals = [ritual for ritual in fight.rituals if not state.sheets[ritual.actor.name].health.out]
    ripe = next((ritual for ritual in rituals if not fight.on or ritual.after_round < fight.round), None)
    if ripe and not state.action:
        rituals.remove(ripe)
        state = replace(state, action=ripe)
    return state.with_fight(rituals=tuple(rituals))
