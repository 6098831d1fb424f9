"""RPS-RPG as the table sees it: its verbs, scene and menus."""

from game.kit.commands import Verbs
from game.kit.ruleset import Mix, Ruleset
from game.rulesets.rps import (
    afterwards,
    conflict_verbs,
    edits,
    library,
    odds,
    party_verbs,
    scene,
    table_menus,
)
from game.rulesets.rps.state import State


def _vocabulary(state: State) -> list[str]:
    return [*state.genre.attributes, *state.genres, *library.samples(), *state.rules.__struct_fields__]


def _best_mix(state: State, name: str) -> Mix:
    conflict = conflict_verbs.running(state)
    pair = next(bout.names for bout in conflict.bouts if name in bout.names)
    me, rival = pair if pair[0] == name else pair[::-1]
    return odds.best_mix(conflict.fighters[me].left, conflict.fighters[rival].left)


RULESET = Ruleset(
    title="RPS-RPG",
    state_type=State,
    verbs=Verbs(party_verbs.VERBS, conflict_verbs.VERBS, afterwards.VERBS, edits.VERBS),
    scene=scene.scene,
    pairings=scene.pairings,
    resolve=conflict_verbs.resolve,
    offers=table_menus.offers,
    menu=table_menus.menu,
    quick_start=lambda state: ["showdown"],
    vocabulary=_vocabulary,
    best_mix=_best_mix,
)
