"""Diceless, as the table sees it."""

from functools import partial

from msgspec.structs import replace

from game.core.words import Words, find, quote
from game.kit.commands import Verbs
from game.kit.ruleset import Answer, Change, Context, Handler, Ruleset
from game.rulesets.diceless import action, bouts, creation, fight, luck, scene, throwing
from game.rulesets.diceless.menus import table
from game.rulesets.diceless.sheet import Handicap
from game.rulesets.diceless.state import State
from game.rulesets.diceless.verbs import belongings, characters, contests, throws, upkeep


def _settled(handler: Handler[State], state: State, words: Words, context: Context) -> Change[State] | Answer:
    """Any command can end a round or a fight, or take away the throw that a bid was made for."""
    outcome = handler(state, words, context)
    if isinstance(outcome, Answer):
        return outcome
    settled = fight.settle(outcome.state)
    after = settled.state
    if after.bids:
        before = {bout.names for bout in bouts.due(state)}
        still_due = {name for bout in bouts.due(after) if bout.names in before for name in bout.names}
        after = replace(after, bids={name: bid for name, bid in after.bids.items() if name in still_due})
    return Change(after, (*outcome.events, *settled.events), outcome.results, outcome.renamed)


def _verbs() -> Verbs[Handler[State]]:
    verbs: Verbs[Handler[State]] = Verbs()
    for verb in Verbs(characters.VERBS, contests.VERBS, throws.VERBS, upkeep.VERBS, belongings.VERBS):
        verbs.add(verb.usage, verb.summary, secret=verb.secret)(partial(_settled, verb.handler))
    return verbs


def _quick_start(state: State) -> list[str]:
    """Two fighters in armour, since the first blow ends a fight between unequal pre-mades."""
    lines, names = ["end"] * (state.action is not None) + ["end"] * state.fight.on, []
    for verb, wanted in (("hero", "Garth"), ("foe", "Brigand")):
        for name in (wanted, *(f"{wanted} {number}" for number in range(2, len(state.sheets) + 2))):
            known = find(name, state.sheets)
            if not known or not state.sheets[known].health.out:
                break
        lines += [] if known else [f"{verb} {quote(name)} premade fighter"]
        names.append(quote(name))
    return [*lines, *([] if state.adventure else ["adventure start"]), f"melee {' vs '.join(names)}"]


def _vocabulary(state: State) -> list[str]:
    book = state.book
    own = [name for sheet in state.sheets.values() for name in (*sheet.traits, *sheet.gear)]
    traits = (trait.name for trait in creation.on_offer(book, state.settings))
    return [
        *own,
        *book.premades,
        *traits,
        *book.gear,
        *Handicap,
        *action.DIFFICULTIES,
        *state.settings.__struct_fields__,
    ]


RULESET = Ruleset(
    title="Diceless",
    state_type=State,
    verbs=_verbs(),
    scene=scene.scene,
    pairings=scene.pairings,
    resolve=throwing.resolve,
    offers=table.offers,
    menu=table.main,
    quick_start=_quick_start,
    vocabulary=_vocabulary,
    due=luck.due,
)
