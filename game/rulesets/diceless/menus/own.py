"""Pages for a screen of one's own: a player's for their hero, and the GM's shortcuts."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from game.core.nodes import Node, Open, Place, Role, Run, Spot, Then, at, button, menu
from game.kit.profiles import profile_buttons
from game.rulesets.diceless import intents as do
from game.rulesets.diceless.contests import bouts
from game.rulesets.diceless.menus import builder, characters, contests, sums
from game.rulesets.diceless.rules import totals
from game.rulesets.diceless.state import DicelessState


def for_player(name: str, state: DicelessState) -> Node:
    if (sheet := state.sheets.get(name)) is None:
        return characters.kinds(name, False, state)
    if sheet.health.dead:
        return menu(name, (), [f"{name} is dead."])
    aside = [*profile_buttons(name, sheet.profile, private=True)]
    if sheet.draft:
        page = builder.page(name, state)
    elif corner := bouts.corners(state).get(name):
        page = sums.own_page(state, corner)
    else:
        page = menu(name, ())
        buying = [] if state.adventure else [button("Buy Characteristics", Open(partial(builder.page, name)))]
        aside = [*sums.wielding(state, name), *buying, *aside, *builder.details(sheet)]
    return replace(page, children=(*page.children, *(at(Spot.ASIDE, each) for each in aside)))


def shortcuts(state: DicelessState) -> Iterator[Node]:
    """An action is a hero, a Difficulty and the GM's throw. The players tick what counts."""
    if not (bouts.due(state) or state.undecided):
        places: dict[str, Place] = {
            name: partial(contests.how_hard, name, ticking=False) for name in state.party
        }
        places |= {"The party": contests.how_hard_for_all} if len(places) > 1 else {}
        acting = (button(f"{name} acts", Open(partial(_how_hard, place))) for name, place in places.items())
        yield Node(Role.GROUP, "", children=tuple(acting))
        yield characters.new_npc(state, hidden=True)
    yield Node(Role.GROUP, "Ticked by the players", children=tuple(_strikes(state)))


def _how_hard(place: Place, state: DicelessState) -> Node:
    """The window gives each Difficulty's number as its key, and a phone has no keys."""
    page = place(state)
    opposed, *levels = page.controls
    numbered = (
        each if each.name[-1].isdigit() else replace(each, name=f"{each.name} {level}")
        for level, each in enumerate(levels)
    )
    return replace(page, children=(*numbered, opposed, *page.find(Role.CARD)))


def _strikes(state: DicelessState) -> Iterator[Node]:
    for name, corner in bouts.corners(state).items():
        for item, sign in totals.counting(corner.sheet, corner.side, corner.reckoning).items():
            if item in corner.side.ticks and sign:
                strike = Run(do.Tick(name, (do.Clause("without", item),)), Then.STAY)
                yield button(f"Strike {item}", strike, f"{name}, {sign * corner.reckoning.sizes[item]:+}")
