"""Any step of play: the story's own, or one of the game's."""

from dataclasses import replace as changed

from msgspec.structs import replace

from game.core.intents import Intent
from game.kit.ruleset import Answer, Change, Context
from game.play import steps
from game.play.table import Table
from game.story import drafting, playing, telling

_RULES = playing.RULES | telling.RULES | drafting.RULES


def step(table: Table, intent: Intent, context: Context) -> Change[Table] | Answer:
    outcome = _RULES.get(type(intent), steps.step)(table, intent, context)
    return outcome if isinstance(outcome, Answer) else changed(outcome, state=_with_those_met(outcome.state))


def _with_those_met(table: Table) -> Table:
    """A foe is met by being on the stage or in a contest. One who is only on file has not been."""
    staged = (table.id_of(name) for side in table.scene.on_stage for name in side)
    entrants = (each.id for each in table.contest.entrants) if table.contest else ()
    unmet = (key for key in dict.fromkeys((*staged, *entrants)) if key and key not in table.lore.met)
    foes = {table.id_of(name) for name, hero in table.is_hero.items() if not hero}
    new = [key for key in unmet if key in foes and table.name_of(key) not in table.hidden]
    return replace(table, lore=replace(table.lore, met=(*table.lore.met, *new))) if new else table
