"""A resolved throw in words: what came of it, who won the throw, and what that did to the sums."""

from collections.abc import Sequence

from msgspec.structs import replace

from game.core.prose import tone_for
from game.core.view import Result, Shown, Tone
from game.kit.narration import narrating_side
from game.rulesets.diceless.phrases import health
from game.rulesets.diceless.phrases import results as say
from game.rulesets.diceless.rules import totals
from game.rulesets.diceless.rules.sheet import GM, TOP_LEVEL, Handicap, Sheet
from game.rulesets.diceless.rules.totals import Side
from game.rulesets.diceless.state import DicelessState


def told(result: Result, before: DicelessState, after: DicelessState, *, melee: bool) -> Result:
    pair, winner = _sheets(after, [side.name for side in result.sides]), result.winner
    outcome, tone = _outcome(result, pair, before, after, melee=melee)
    throw_winner, throw_line = _throw(result, pair)
    first, second = result.sides
    side = 0 if second.name == GM else narrating_side(not pair[0].npc, not pair[1].npc, winner)
    result = replace(
        result,
        outcome=outcome,
        tone=tone,
        throw_winner=throw_winner,
        throw_line=throw_line,
        narrator=pair[side].name,
        cue=_cue(result, side),
    )
    if after.numbers:
        against = "Difficulty" if second.name == GM else second.name
        sums = say.SUMS.format(
            first=first.name, first_total=first.total, second=against, second_total=second.total
        )
        return replace(result, sums_line=sums)
    upset = throw_winner not in (None, winner)
    if winner is None:
        sums = say.LEVEL_EVEN_SO if upset else say.LEVEL
    else:
        ahead = Sheet(say.THE_DIFFICULTY) if pair[winner].name == GM else pair[winner]
        sums = (say.AHEAD_EVEN_SO if upset else say.AHEAD).of(ahead)
    headline = outcome if melee else result.headline
    return replace(result, sides=(_bare(first), _bare(second)), headline=headline, sums_line=sums)


def spending(state: DicelessState, sides: Sequence[Side]) -> list[str]:
    """The Luck that this throw is about to take, the GM's bid included."""
    lines = [
        say.SPENT.format(name=side.name, luck=health.figure(side.luck - side.paid, state.numbers))
        for side in sides
        if side.luck > side.paid
    ]
    return lines + [
        (say.BID if side.name == GM else say.BID_FOR).format(
            name=side.name, luck=health.figure(bid, state.numbers)
        )
        for side in sides
        if (bid := state.bids.get(side.name))
    ]


def tone_of(state: DicelessState, names: Sequence[str], winner: int) -> Tone:
    pair = _sheets(state, names)
    if pair[1].name == GM and pair[0].npc:  # a foe's failure is the heroes' gain
        return Tone.GOOD if winner else Tone.BAD
    return tone_for(not pair[winner].npc, not pair[1 - winner].npc)


def verdict_tone(state: DicelessState) -> Tone:
    heroic = {
        not state.sheets[name].npc for side in state.last_sides for name in side if name in state.sheets
    }
    if not (state.verdict and state.winner and True in heroic):
        return Tone.EVEN
    if state.winner not in state.sheets or state.sheets[state.winner].npc:
        return Tone.BAD
    return Tone.GOOD if False in heroic or not state.last_sides[1] else Tone.EVEN


def _outcome(
    result: Result, pair: Sequence[Sheet], before: DicelessState, after: DicelessState, *, melee: bool
) -> tuple[str, Tone]:
    winner = result.winner
    tone = Tone.EVEN if winner is None else tone_of(after, [each.name for each in pair], winner)
    if down := [
        each
        for name, each in after.sheets.items()
        if each.health.out not in ("", before.sheets[name].health.out)
    ]:
        grave = any(each.health.dead or each.level(Handicap.WOUNDED) == TOP_LEVEL for each in down)
        return ". ".join(map(health.downfall, down)), Tone.GRAVE if grave else tone
    if not melee:
        return result.headline, tone
    if winner is not None:
        return _blow(pair[winner], before.sheets[pair[1 - winner].name], pair[1 - winner]), tone
    bruised = [
        each.name
        for each in pair
        if each.level(Handicap.BRUISED) > before.sheets[each.name].level(Handicap.BRUISED)
    ]
    if not bruised:
        return result.headline, tone
    return say.BOTH_BRUISED if bruised[1:] else say.ONE_BRUISED.format(name=bruised[0]), tone


def _throw(result: Result, pair: Sequence[Sheet]) -> tuple[int | None, str]:
    first, second = (side.gesture for side in result.sides)
    if not (first and second):
        return None, say.NO_THROW
    if first is second:
        return None, say.THROW_TIED.format(shape=first)
    winner, shape = (0, first) if first.victim is second else (1, second)
    return winner, say.THROW_WON.of(pair[winner], shape=shape.title(), verb=shape.verb, victim=shape.victim)


def _cue(result: Result, narrator: int) -> str:
    """What did most to bring the result about, on the narrator's own sheet or else on their rival's."""
    lost = result.winner == 1 - narrator
    unnamed = (*say.THROW_TERMS.values(), *totals.UNNAMED)
    for side, sign in ((narrator, -1 if lost else 1), (1 - narrator, 1 if lost else -1)):
        terms = [
            each for each in result.sides[side].terms if sign * each.value > 0 and each.label not in unnamed
        ]
        if terms:
            return max(terms, key=lambda each: abs(each.value)).label
    return ""


def _sheets(state: DicelessState, names: Sequence[str]) -> list[Sheet]:
    return [state.sheets.get(name) or Sheet(GM, npc=True) for name in names]


def _bare(side: Shown) -> Shown:
    return replace(side, terms=(), total=None)


def _blow(striker: Sheet, was: Sheet, victim: Sheet) -> str:
    for handicap, phrase in ((Handicap.WOUNDED, say.WOUNDS), (Handicap.BRUISED, say.BRUISES)):
        if victim.level(handicap) > was.level(handicap):
            return phrase.of(striker, rival=victim.name)
    return say.ARMOUR_HOLDS.of(victim)
