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
    """Only an adventure's foes need it: those who were never met leave with their scene."""
    brought = (who for each in table.story.brought.values() for who in each.names) if table.story else ()
    new = [w for w in brought if w not in table.lore.met and table.name_of(w) not in ("", *table.hidden)]
    return replace(table, lore=replace(table.lore, met=(*table.lore.met, *new))) if new else table
