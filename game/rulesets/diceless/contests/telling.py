"""A resolved throw in words: what came of it, who won the throw, and what that did to the sums."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from game.core.prose import agreeing, tone_for
from game.core.view import Result, Shown, Tone
from game.rulesets.diceless.phrases import in_words
from game.rulesets.diceless.rules import harm
from game.rulesets.diceless.rules.sheet import GM, TOP_LEVEL, Handicap, Sheet
from game.rulesets.diceless.state import DicelessState

_COUNTED = re.compile(r"\d+(?= (?:Wounds|Bruises|levels|past)\b)")


def told(result: Result, before: DicelessState, after: DicelessState, *, melee: bool) -> Result:
    names = [side.name for side in result.sides]
    pair = _sheets(after, names)
    outcome, tone = result.headline, Tone.EVEN
    if (winner := result.winner) is not None:
        tone = tone_of(after, names, winner)
        if melee:
            outcome = _blow(pair[winner], before.sheets[pair[1 - winner].name], pair[1 - winner])
    down = [
        each
        for name, each in after.sheets.items()
        if each.health.out not in ("", before.sheets[name].health.out)
    ]
    if down:
        outcome = ". ".join(map(harm.downfall, down))
        if any(
            not each.npc or each.health.dead or each.level(Handicap.WOUNDED) == TOP_LEVEL for each in down
        ):
            tone = Tone.GRAVE
    first, second = result.sides
    throw_winner, throw_line = None, "No throw is made"
    if first.gesture and second.gesture:
        throw_winner = {1: 0, -1: 1}.get(first.gesture.against(second.gesture))
        throw_line = f"Both throw {first.gesture}: the throw is tied"
        if throw_winner is not None:
            shape = (first.gesture, second.gesture)[throw_winner]
            throw_line = (
                f"{shape.title()} {shape.verb} {shape.victim}: {pair[throw_winner].does('wins')} the throw"
            )
    result = replace(result, outcome=outcome, tone=tone, throw_winner=throw_winner, throw_line=throw_line)
    against = "Difficulty" if second.name == GM else second.name
    if after.numbers:
        return replace(result, sums_line=f"{first.name} {first.total}, {against} {second.total}")
    ahead = "" if winner is None else "the Difficulty" if pair[winner].name == GM else pair[winner].name
    upset = "Even so" if throw_winner not in (None, winner) else "In all"
    verb = agreeing("comes", pair[winner or 0].plural)
    return replace(
        result,
        sides=(_bare(first), _bare(second)),
        lines=tuple(_COUNTED.sub(lambda found: in_words(int(found[0])), line) for line in result.lines),
        headline=outcome if melee else result.headline,
        sums_line=f"{upset}, {ahead} {verb} out ahead" if ahead else f"{upset}, it is dead even",
    )


def tone_of(state: DicelessState, names: Sequence[str], winner: int) -> Tone:
    pair = _sheets(state, names)
    if pair[1].name == GM and pair[0].npc:  # a foe's failure is the heroes' gain
        return Tone.GOOD if winner else Tone.BAD
    return tone_for(not pair[winner].npc, not pair[1 - winner].npc)


def _sheets(state: DicelessState, names: Sequence[str]) -> list[Sheet]:
    return [state.sheets.get(name) or Sheet(GM, npc=True) for name in names]


def _bare(side: Shown) -> Shown:
    return replace(side, terms=(), total=None)


def _blow(striker: Sheet, was: Sheet, victim: Sheet) -> str:
    for handicap, verb in ((Handicap.WOUNDED, "wounds"), (Handicap.BRUISED, "bruises")):
        if victim.level(handicap) > was.level(handicap):
            return f"{striker.does(verb)} {victim.name}"
    return f"{victim.whose} armour holds"
