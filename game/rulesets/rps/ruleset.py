"""RPS-RPG as the table sees it: its verbs, scene and menus."""

from dataclasses import replace

from game.core.intents import Intent
from game.core.words import find
from game.kit import cast
from game.kit.ruleset import Mix, Ruleset
from game.rulesets.rps.contests import odds
from game.rulesets.rps.grammar import verbs
from game.rulesets.rps.intents import Showdown
from game.rulesets.rps.menus import characters as character_menus
from game.rulesets.rps.menus import table
from game.rulesets.rps.phrases.commands import COMMANDS
from game.rulesets.rps.rules import library
from game.rulesets.rps.rules.characters import new_hero
from game.rulesets.rps.rules.settings import HOUSE_RULES
from game.rulesets.rps.state import RpsState
from game.rulesets.rps.steps import characters, contests, edits, upkeep
from game.rulesets.rps.views import scene, secrets

_READY_HEROES = {
    "Wren": (2, 2, 1),
    "Osric": (3, 1, 1),
    "Tamsin": (1, 2, 2),
    "Bram": (2, 1, 2),
    "Isolde": (1, 3, 1),
    "Pike": (1, 1, 3),
    "Sorrel": (2, 2, 1),
}


def _vocabulary(state: RpsState) -> list[str]:
    return [*state.genre.attributes, *state.genres, *library.samples(), *state.rules.__struct_fields__]


def _ready_hero(state: RpsState) -> Intent | None:
    free = (
        new_hero(name, scores) for name, scores in _READY_HEROES.items() if not find(name, state.characters)
    )
    return next(map(cast.Introduce, free), None)


def _best_mix(state: RpsState, name: str) -> Mix:
    conflict = state.under_way()
    pair = next(bout.names for bout in conflict.bouts if name in bout.names)
    me, rival = pair if pair[0] == name else pair[::-1]
    return odds.best_mix(conflict.fighters[me].left, conflict.fighters[rival].left)


RULESET = Ruleset(
    title="RPS-RPG",
    state_type=RpsState,
    verbs=verbs.VERBS,
    rules=characters.RULES | contests.RULES | upkeep.RULES | HOUSE_RULES.rules | {cast.Edit: edits.edit},
    scene=scene.scene,
    pairings=scene.pairings,
    resolve=contests.resolve,
    offers=table.offers,
    menu=table.main,
    quick_start=lambda state: [Showdown()],
    character=character_menus.character,
    is_hero=lambda state: {name: each.is_hero for name, each in state.characters.items()},
    about="A hero is three scores, one for each shape. Lose a throw, lose a point, and tell what happened.",
    topic=scene.topic,
    wind_up=(cast.WindUp(),),
    commands=COMMANDS,
    vocabulary=_vocabulary,
    best_mix=_best_mix,
    settle=lambda before, change: replace(change, state=secrets.on_stage(change.state)),
    public=secrets.public,
    for_player=character_menus.for_player,
    ready_hero=_ready_hero,
    set_away=lambda name, away: cast.Edit(name, "away", away),
    shortcuts=character_menus.shortcuts,
)
