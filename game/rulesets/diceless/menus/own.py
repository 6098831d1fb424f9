"""Pages for a screen of one's own: a player's for their hero, and the GM's shortcuts."""

from collections.abc import Iterator
from functools import partial

from game.core.nodes import Node, Open, Run, Then, button, menu
from game.kit import cast
from game.rulesets.diceless import bouts, totals
from game.rulesets.diceless import intents as do
from game.rulesets.diceless.menus import builder, characters, contests, parts, sums
from game.rulesets.diceless.state import State


def for_player(name: str, state: State) -> Node:
    if name not in state.sheets:
        return characters.kinds(name, False, state)
    if state.sheets[name].draft:
        return builder.page(name, state)
    if corner := bouts.corners(state).get(name):
        return sums.own_page(state, corner)
    buying = [] if state.adventure else [button("Buy Characteristics", Open(partial(builder.page, name)))]
    return menu(name, (*sums.wielding(state, name), *buying, *builder.details(state.sheets[name])))


def shortcuts(state: State) -> Iterator[Node]:
    """An action is a hero, a Difficulty and the count. The players tick what counts."""
    if not (bouts.due(state) or state.undecided):
        for sheet in parts.standing(state):
            if not (sheet.npc or sheet.away or sheet.draft):
                yield button(
                    f"{sheet.name} acts", Open(partial(contests.how_hard, sheet.name, ticking=False))
                )
        if len(state.party) > 1:
            yield button("The party acts", Open(contests.how_hard_for_all))
        yield characters.NEW_HIDDEN_NPC
    yield from (button(f"Show {n}", Run(cast.Show(n))) for n, each in state.sheets.items() if each.hidden)
    for name, corner in bouts.corners(state).items():
        for item, sign in totals.counting(corner.sheet, corner.side, corner.reckoning).items():
            if item in corner.side.ticks:
                strike = Run(do.Tick(name, (do.Clause("without", item),)), Then.STAY)
                yield button(f"Strike {item}", strike, f"{name}, {sign * corner.reckoning.sizes[item]:+}")
