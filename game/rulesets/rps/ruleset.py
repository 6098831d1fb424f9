"""RPS-RPG as the table sees it: its verbs, scene and menus."""

from dataclasses import replace

from game.kit import cast
from game.kit.ruleset import Mix, Ruleset
from game.rulesets.rps import (
    afterwards,
    cast_menus,
    edits,
    grammar,
    library,
    odds,
    party,
    scene,
    secrets,
    steering,
    table_menus,
)
from game.rulesets.rps.intents import Recover, Showdown
from game.rulesets.rps.phrases import COMMANDS
from game.rulesets.rps.settings import HOUSE_RULES
from game.rulesets.rps.state import State


def _vocabulary(state: State) -> list[str]:
    return [*state.genre.attributes, *state.genres, *library.samples(), *state.rules.__struct_fields__]


def _best_mix(state: State, name: str) -> Mix:
    conflict = state.under_way()
    pair = next(bout.names for bout in conflict.bouts if name in bout.names)
    me, rival = pair if pair[0] == name else pair[::-1]
    return odds.best_mix(conflict.fighters[me].left, conflict.fighters[rival].left)


RULESET = Ruleset(
    title="RPS-RPG",
    state_type=State,
    verbs=grammar.VERBS,
    rules=party.RULES | steering.RULES | afterwards.RULES | HOUSE_RULES.rules | {cast.Edit: edits.edit},
    scene=scene.scene,
    pairings=scene.pairings,
    resolve=steering.resolve,
    offers=table_menus.offers,
    menu=table_menus.main,
    quick_start=lambda state: [Showdown()],
    character=cast_menus.character,
    is_hero=lambda state: {name: each.is_hero for name, each in state.characters.items()},
    about="A hero is three scores, one for each shape. Lose a throw, lose a point, and tell what happened.",
    topic=scene.topic,
    wind_up=(cast.End(), Recover()),
    commands=COMMANDS,
    vocabulary=_vocabulary,
    best_mix=_best_mix,
    settle=lambda before, change: replace(change, state=secrets.on_stage(change.state)),
    public=secrets.public,
    hidden=secrets.hidden,
    without_npc_sheets=secrets.without_npc_sheets,
    in_public=secrets.in_public,
    for_player=cast_menus.for_player,
    shortcuts=cast_menus.shortcuts,
)
