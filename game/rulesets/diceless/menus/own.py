"""Pages for a screen of one's own: a player's for their hero, and the GM's shortcuts."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from game.core.nodes import Node, Open, Place, Role, Spot, at, button, greyed, menu
from game.kit.profiles import profile_buttons
from game.rulesets.diceless.contests import bouts
from game.rulesets.diceless.menus import builder, characters, contests, sums, ticks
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
    """One that is struck keeps its place, so that a second tap does not strike the next."""
    for name, corner in bouts.corners(state).items():
        signs = totals.counting(corner.sheet, corner.side, corner.reckoning)
        for item in filter(corner.reckoning.sizes.get, corner.side.ticks):
            worth = f"{signs[item] * corner.reckoning.sizes[item]:+}" if item in signs else "not counted"
            strike = button(f"Strike {item}", ticks.tick(name, "without", item), f"{name}, {worth}")
            yield greyed(strike, item not in signs)
