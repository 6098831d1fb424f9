"""Diceless, as the table sees it."""

import dataclasses

from msgspec.structs import replace

from game.core.intents import Intent
from game.core.words import find
from game.kit import cast
from game.kit.ruleset import Change, Ruleset
from game.rulesets.diceless import intents as do
from game.rulesets.diceless.contests import aftermath, bouts, luck, records, throwing
from game.rulesets.diceless.grammar import verbs
from game.rulesets.diceless.menus import own, table
from game.rulesets.diceless.menus.characters import character as sheet_page
from game.rulesets.diceless.phrases.commands import COMMANDS
from game.rulesets.diceless.phrases.sums import BidsWithdrawn
from game.rulesets.diceless.rules import action, creation
from game.rulesets.diceless.rules.settings import HOUSE_RULES
from game.rulesets.diceless.rules.sheet import Handicap
from game.rulesets.diceless.state import DicelessState
from game.rulesets.diceless.steps import belongings, building, characters, contests, throws, upkeep
from game.rulesets.diceless.views import scene, secrets

_READY_HEROES = {
    "Hesper": "fighter",
    "Jory": "burglar",
    "Maud": "healer",
    "Lucan": "charmer",
    "Edda": "sorcerer",
    "Col": "fighter",
    "Fenn": "burglar",
}


def _settle(before: DicelessState, change: Change[DicelessState]) -> Change[DicelessState]:
    """Any step can end a round or a fight, or take away the throw that a bid was made for."""
    settled = aftermath.settle(change.state)
    after = aftermath.with_defeats(before, secrets.on_stage(settled.state)).with_digits()
    events = records.with_endings(before, after, [*change.events, *settled.events])
    if after.settings.luck_bids != before.settings.luck_bids:  # a secret bid must not come into the open
        after, events = replace(after, bids={}), [*events, BidsWithdrawn()]
    elif after.bids:
        were_due = {bout.names for bout in bouts.due(before)}
        still_due = {name for bout in bouts.due(after) if bout.names in were_due for name in bout.names}
        after = replace(after, bids={name: bid for name, bid in after.bids.items() if name in still_due})
    return _screened(dataclasses.replace(change, state=after, events=events))


def _screened(change: Change[DicelessState]) -> Change[DicelessState]:
    return dataclasses.replace(
        change, events=[secrets.screened(change.state, each) for each in change.events]
    )


def _due(state: DicelessState, now_s: float) -> Change[DicelessState] | None:
    paid = luck.due(state, now_s)
    return paid and _screened(paid)


def _quick_start(state: DicelessState) -> list[Intent]:
    """Two fighters in armour, since the first blow ends a fight between unequal pre-mades."""
    wishes: list[Intent] = [cast.End() for under_way in (state.action, state.fight.on) if under_way]
    fighters = []
    for npc, wanted in ((False, "Garth"), (True, "Brigand")):
        for name in (wanted, *(f"{wanted} {number}" for number in range(2, len(state.sheets) + 2))):
            known = find(name, state.sheets)
            if not known or not state.sheets[known].health.out:
                break
        wishes += [] if known else [cast.Introduce(do.Newcomer(name, npc, "fighter"))]
        fighters.append(do.Declared(known or name))
    return [*wishes, *([] if state.adventure else [do.RunClock("start")]), do.Melee((tuple(fighters),))]


def _ready_hero(state: DicelessState) -> Intent | None:
    free = (hero for hero in _READY_HEROES.items() if not find(hero[0], state.sheets))
    return next((cast.Introduce(do.Newcomer(name, premade=label)) for name, label in free), None)


def _vocabulary(state: DicelessState) -> list[str]:
    book, rules = state.book, state.settings.__struct_fields__
    held = [name for sheet in state.sheets.values() for name in (*sheet.traits, *sheet.gear)]
    traits = (trait.name for trait in creation.on_offer(book, state.settings))
    return [*held, *book.premades, *traits, *book.gear, *Handicap, *action.DIFFICULTIES, *rules]


RULESET = Ruleset(
    title="Diceless",
    state_type=DicelessState,
    verbs=verbs.VERBS,
    rules=building.RULES
    | characters.RULES
    | contests.RULES
    | throws.RULES
    | upkeep.RULES
    | belongings.RULES
    | HOUSE_RULES.rules,
    scene=scene.scene,
    pairings=scene.pairings,
    resolve=throwing.resolve,
    offers=table.offers,
    menu=table.main,
    quick_start=_quick_start,
    character=sheet_page,
    is_hero=lambda state: {name: not each.npc for name, each in state.sheets.items()},
    about="No numbers on the sheet: you are Tall, or Stubborn. "
    "Count what helps, and one throw tips it. Fights are deadly.",
    topic=scene.topic,
    wind_up=(cast.WindUp(),),
    commands=COMMANDS,
    vocabulary=_vocabulary,
    due=_due,
    settle=_settle,
    public=secrets.public,
    for_player=own.for_player,
    shortcuts=own.shortcuts,
    ready_hero=_ready_hero,
    set_away=lambda name, away: cast.Edit(name, "away", away),
    bids=lambda state: state.bids,
)
