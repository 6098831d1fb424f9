"""Between naming a contest and throwing it: ticks, Luck, the GM's bid, and doing without the throw."""

from collections.abc import Sequence

from msgspec.structs import replace

from game.core.errors import Refusal
from game.core.events import Closing
from game.core.intents import Intent
from game.core.prose import sentence
from game.core.view import Odds, Tone
from game.core.words import quote
from game.kit import cast
from game.kit.phrases import IS_AWAY
from game.kit.ruleset import Answer, Change, Context, Rules, Ruling
from game.rulesets.diceless import intents as do
from game.rulesets.diceless.contests import bouts, fight, luck, records, telling, throwing
from game.rulesets.diceless.phrases import results as say
from game.rulesets.diceless.phrases.contests import ActionDecided, LeftFight, TableCleared
from game.rulesets.diceless.phrases.sums import BidMade, DifficultySet, Ticked, TickStruck, VeilSet
from game.rulesets.diceless.rules import melee, totals
from game.rulesets.diceless.state import ACTION, DicelessState
from game.rulesets.diceless.steps.clauses import Declarations, enforced
from game.rulesets.diceless.steps.contests import sums
from game.rulesets.diceless.views import scene

RULES: Rules[DicelessState] = Rules()


def _ticked(
    state: DicelessState, name: str, clauses: Sequence[do.Clause], wish: Intent, context: Context
) -> Change[DicelessState]:
    declared, side = Declarations(state, by_a_player=context.by_a_player), bouts.corner(state, name).side
    after = bouts.with_side(state, side, declared.applied(side, clauses))
    if declared.willed and after.action:
        after = replace(after, action=replace(after.action, important=True))
    corner = bouts.corner(after, name)
    struck = tuple(
        each for each in corner.side.ruled if side.ticks.get(each) and not corner.side.ticks.get(each)
    )
    told = [TickStruck(name, struck)] if struck else []
    return Change(
        after, [*enforced(declared.breaches, wish), *told, Ticked(name, bouts.corner_terms(after, corner))]
    )


@RULES.add(do.Tick)
def _tick(state: DicelessState, wish: do.Tick, context: Context) -> Change[DicelessState]:
    return _ticked(state, wish.name, wish.clauses, wish, context)


@RULES.add(do.Oppose)
def _oppose(state: DicelessState, wish: do.Oppose, context: Context) -> Change[DicelessState]:
    name, deed = state.sheet(wish.opponent.name).name, state.action
    if not deed or deed.target or deed.others:
        raise Refusal("There is no action to oppose. Start one with act.")
    if state.sheets[name].away:
        raise Refusal(IS_AWAY.of(state.sheets[name], typed=quote(name)))
    if name in deed.names:
        raise Refusal(f"This action has {name} in it already. Change their sum with tick.")
    after = replace(state, action=replace(deed, opponents=(*deed.opponents, totals.Side(name))))
    return _ticked(after, name, wish.opponent.clauses, wish, context)


@RULES.add(do.Bid)
def _bid(state: DicelessState, wish: do.Bid, context: Context) -> Change[DicelessState]:
    """It holds every bid and replaces the last, so that no refusal depends on a hidden one."""
    corners = (corner for bout in bouts.under_way(state) for corner in (bout.first, bout.second) if corner)
    spent = {corner.side.name: corner.side.luck for corner in corners if corner.sheet.npc}
    breaches = [*luck.over_cap(max(amount + spent.get(name, 0) for name, amount in wish.bids.items()))]
    breaches += luck.over_held("The GM", sum(wish.bids.values()), state.gm_luck)
    enforced(breaches, wish)  # recording an overrule now would give the size of the bid away
    after = replace(state, bids=wish.bids)
    return Change(after, [BidMade(), *(sums(after) if state.settings.luck_bids == "open" else [])])


@RULES.add(do.SetDifficulty)
def _set_difficulty(state: DicelessState, wish: do.SetDifficulty, context: Context) -> Change[DicelessState]:
    bout = bouts.under_way(state)[0]
    (name, rival), aims = bout.names, state.fight.aims
    if bout.second:
        raise Refusal(f"{rival}'s total is the Difficulty. Move it with: tick {rival} shift 1")
    if state.action:
        after = replace(state, action=replace(state.action, difficulty=wish.level))
    else:
        after = state.with_fight(aims={**aims, name: replace(aims[name], difficulty=wish.level)})
    return Change(after, [DifficultySet(wish.level)])


@RULES.add(do.HideDifficulty)
def _hide_difficulty(
    state: DicelessState, wish: do.HideDifficulty, context: Context
) -> Change[DicelessState]:
    return Change(replace(state, secret_difficulty=wish.on), [VeilSet(wish.on)])


@RULES.add(do.SetSituation)
def _set_situation(state: DicelessState, wish: do.SetSituation, context: Context) -> Change[DicelessState]:
    if wish.situation == "important":
        if not state.action:
            raise Refusal("No action is due, and a fight always matters. Start one with act.")
        after = replace(state, action=replace(state.action, important=wish.on))
    elif state.fight.pairs:
        now = {each: each in state.fight.situations for each in melee.SITUATIONS} | {wish.situation: wish.on}
        after = state.with_fight(situations=tuple(each for each, on in now.items() if on))
    else:
        raise Refusal("Nobody is in a melee. Start one first.")
    return Change(after, sums(after))


@RULES.add(do.Skip)
def _skip(state: DicelessState, wish: do.Skip, context: Context) -> Change[DicelessState]:
    bouts.under_way(state)
    return throwing.skip(state)


@RULES.add(do.Decide)
def _decide(state: DicelessState, wish: do.Decide, context: Context) -> Change[DicelessState]:
    if not state.undecided:
        raise Refusal("There is nothing to decide: that is for an action that ends at a margin of zero.")
    asked, state = state.undecided[0], replace(state, undecided=state.undecided[1:])
    actor, party = state.sheets[asked.action.actor.name], len(state.last_sides[0]) > 1
    headline = say.NEITHER_FOR_ONE.format(name=actor.name) if party else say.NEITHER
    lines, tone = list[str](), Tone.EVEN
    if wish.choice == "neither":
        state = replace(state, winner=None)
    else:
        won = wish.choice == "success"
        state, headline, lines = throwing.conclude(state, asked.action, asked.rival, won)
        tone = telling.tone_of(state, (actor.name, asked.rival), winner=0 if won else 1)
    # One hero's part is no verdict on the whole party's try, which the reveal sums up.
    after = replace(state, verdict="", winner=None) if party else replace(state, verdict=sentence(headline))
    decided = ActionDecided(tuple(asked.action.names), sentence(headline), tuple(lines))
    ending = [] if records.acting(after) else [Closing(key=ACTION)]
    return Change(after, [decided, *ending], ruled=Ruling((actor.name, asked.rival), headline, tone))


@RULES.add(do.ReadOrder)
def _read_order(state: DicelessState, wish: do.ReadOrder, context: Context) -> Answer:
    return Answer("\n".join(scene.order(state)) or "Nobody is fighting.")


@RULES.add(cast.AskOdds)
def _odds(state: DicelessState, wish: cast.AskOdds[None], context: Context) -> Answer:
    """No way of throwing beats a random one, so a win, a tie and a loss have a third each."""
    due = bouts.under_way(state)
    found = [_chances(state, bout) for bout in (due if state.action else due[:1])]
    return Answer("\n".join(each.text for each in found), found[0].odds)


def _chances(state: DicelessState, bout: bouts.Matchup) -> Answer:
    if state.veiled and not bout.second:
        raise Refusal("The Difficulty is secret, so these odds are too. Ask on the GM's page.")
    if any(corner and corner.sheet.veiled for corner in (bout.first, bout.second)):
        raise Refusal("An NPC's sum is secret, so these odds are too. Ask on the GM's page.")
    first, second = map(totals.total, bouts.sums(state, bout))
    swing = totals.swing(bool(bout.second), state.settings)
    won, tied, lost = margins = [first - second + throw * swing for throw in (1, 0, -1)]
    ahead, level = sum(margin > 0 for margin in margins) / 3, margins.count(0) / 3
    text = (
        f"{bout.names[0]} comes out ahead {ahead:.0%} of the time, and level {level:.0%}. "
        f"The margin is {won} on a won throw, {tied} on a tie and {lost} on a lost one."
    )
    return Answer(text, Odds(ahead, ahead, level))


@RULES.add(cast.Leave)
def _leave(state: DicelessState, wish: cast.Leave, context: Context) -> Change[DicelessState]:
    if not any(wish.name in side for side in state.fight.sides):
        raise Refusal(say.NOT_IN.of(state.sheet(wish.name)))
    return Change(fight.without(state, wish.name), [LeftFight(wish.name)])


@RULES.add(cast.End)
def _end(state: DicelessState, wish: cast.End, context: Context) -> Change[DicelessState]:
    """Like any step that drops a contest, it is given its ending by `records`."""
    if state.action:
        return Change(state.afresh())
    if not (state.fight.on or state.verdict or state.undecided):
        raise Refusal("There is no action or fight to end.")
    return Change(state.at_peace(), [] if state.fight.on else [TableCleared()])
