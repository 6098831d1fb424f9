"""Choosing the sides of a conflict, and how they throw."""

from collections.abc import Collection
from functools import partial

from game.core.intents import Intent
from game.core.nodes import (
    Action,
    Node,
    Open,
    Run,
    Then,
    button,
    confirming,
    menu,
    numbered,
)
from game.core.prose import listed
from game.kit import cast
from game.rulesets.rps import intents as do
from game.rulesets.rps.contests import odds
from game.rulesets.rps.contests.muster import MAX_SIDE
from game.rulesets.rps.menus import characters
from game.rulesets.rps.menus.characters import making_a_foe, making_a_hero
from game.rulesets.rps.rules.characters import Character
from game.rulesets.rps.rules.conflict import Names
from game.rulesets.rps.rules.scores import summed
from game.rulesets.rps.rules.settings import PartyMode
from game.rulesets.rps.state import RpsState

TOGETHER_FROM = 3  # heroes
_MODES: dict[PartyMode, tuple[str, str]] = {
    "rotate": ("Take turns", "A round each, with their own scores"),
    "pooled": ("Pool their scores", "They stand or fall together"),
    "duels": ("Separate duels", "A rival each"),
    "together": ("All throw together", "One count for the whole party"),
}
SAMPLES = button("Ready-made characters", Open(characters.samples))


def starting(state: RpsState, wish: Intent, names: Collection[str]) -> Action:
    """Asks first if a conflict among these characters would end another, or bring a foe out of hiding."""
    hidden = [name for name in names if name in state.characters and state.characters[name].hidden]
    ended = [each for each in state.open_conflicts if any(name in names for name in each.characters)]
    if not ended:
        return cast.springing(hidden, Run(wish))
    which = ", and of ".join(" against ".join(map(listed, each.sides)) for each in ended)
    shown = [f"{listed(hidden)} will come out of hiding."] if hidden else []
    return confirming(f"End the conflict of {which}?", "End it and start the new one", Run(wish), *shown)


def choice(state: RpsState, who: Character, action: Action, doing: str = "") -> Node:
    return characters.with_scores(state, who.name + doing, action, who.name, who.full)


def first_side(chosen: Names, state: RpsState) -> Node:
    free = [each for each in (*state.heroes, *state.foes) if each.name not in chosen]
    items = [choice(state, each, Open(partial(_second_side, (*chosen, each.name), ()))) for each in free]
    if not chosen and 1 < len(party := state.party) <= MAX_SIDE:
        items.insert(0, button("The whole party", Open(partial(_second_side, party, ())), listed(party)))
    title = f"Who joins {listed(chosen)}?" if chosen else "Who is in it?"
    return menu(title, numbered((*items, making_a_hero(state), SAMPLES)))


def _rivals(state: RpsState, taken: Names) -> list[Character]:
    """The newest foe comes first, unless they are hidden."""
    foes = sorted(state.foes, key=lambda foe: not foe.hidden)
    return [each for each in (*reversed(foes), *state.heroes) if each.name not in taken]


def _second_side(first: Names, second: Names, state: RpsState) -> Node:
    def chosen(name: str) -> Action:
        if len(first) == 1 and not second:
            return starting(state, do.BeginConflict(first, (name,)), (*first, name))
        return Open(partial(ready, first, (*second, name)))

    rivals = _rivals(state, first + second)
    items = [*(choice(state, each, chosen(each.name)) for each in rivals), making_a_foe(state)]
    if rivals and not second:
        items.append(button("Add an ally", Open(partial(first_side, first))))
        items.append(button("Weigh up, or add rivals", Open(partial(_weighing, first)), "See the odds first"))
    title = f"Who joins {listed(second)}?" if second else f"{listed(first)} against whom?"
    return menu(title, numbered(items))


def _weighing(first: Names, state: RpsState) -> Node:
    items = (choice(state, each, Open(partial(ready, first, (each.name,)))) for each in _rivals(state, first))
    return menu(f"{listed(first)} against whom?", numbered(items))


def _modes(state: RpsState, side: Names) -> list[PartyMode]:
    """The house rule's comes first, except that a larger party does not wait its turn unless it asks to."""
    usual, heroes = state.rules.party_mode, sum(state.characters[name].is_hero for name in side)
    best = "together" if heroes >= TOGETHER_FROM and usual == "rotate" else usual
    offered = [mode for mode in _MODES if heroes > 1 or mode != "together"]
    return sorted(offered, key=lambda mode: (mode != best, mode != usual))


def ready(first: Names, second: Names, state: RpsState) -> Node:
    ours, theirs = ([state.characters[name] for name in side] for side in (first, second))
    party = len(ours) > 1 and all(each.is_hero for each in ours) and not any(each.is_hero for each in theirs)
    starts = []
    for mode in _modes(state, first):
        label, detail = _MODES[mode]
        if party and mode in ("together", "rotate") and not any(each.veiled for each in theirs):
            sides = tuple(each.full for each in ours), summed(each.full for each in theirs)
            detail += f": {odds.at_a_glance(*sides, together=mode == 'together')}"
        starts.append(
            button(label, starting(state, do.BeginConflict(first, second, mode), first + second), detail)
        )
    items = (
        *(
            starts
            if len(first + second) > 2
            else [button("Start", starting(state, do.BeginConflict(first, second), first + second))]
        ),
        button(
            "Odds", Run(cast.AskOdds(do.BeginConflict(first, second, _modes(state, first)[0])), Then.STAY)
        ),
        button("Add a rival", Open(partial(_second_side, first, second))),
    )
    return menu(f"{listed(first)} against {listed(second)}", numbered(items))
