"""What Diceless keeps from the public: bids, hidden NPCs, their sheets, and perhaps the Difficulty."""

from msgspec.structs import replace

from game.core.events import Entry
from game.core.view import Thrower, View
from game.kit.ruleset import Sight
from game.rulesets.diceless.phrases import say
from game.rulesets.diceless.rules import totals
from game.rulesets.diceless.state import DicelessState

_VEILED = {"acts": "acts_veiled", "uses": "uses_veiled", "aims": "aims_veiled"}


def hidden(state: DicelessState) -> list[str]:
    return [name for name, sheet in state.sheets.items() if sheet.hidden]


def public(state: DicelessState, sight: Sight) -> DicelessState:
    sheets = {name: sheet for name, sheet in state.sheets.items() if not sheet.hidden}
    sealed = state.settings.luck_bids == "hidden" and bool(state.bids or state.sealed)
    state = replace(state, sheets=sheets, sealed=sealed, bids={} if sealed else state.bids)
    if not state.secret_difficulty:
        return state
    return replace(
        state, veiled=True, action=state.action and replace(state.action, difficulty=0)
    ).with_fight(
        aims={name: replace(aim, difficulty=0) for name, aim in state.fight.aims.items()},
        rituals=tuple(replace(ritual, difficulty=0) for ritual in state.fight.rituals),
    )


def without_npc_sheets(state: DicelessState, view: View) -> View:
    """An NPC keeps their name and their hurts, and until the reveal their sum is only a total."""
    npcs = {name for name, sheet in state.sheets.items() if sheet.npc}

    def summed(thrower: Thrower) -> Thrower:
        return replace(thrower, terms=()) if thrower.name in npcs else thrower

    cards = {
        n: replace(card, role="NPC", rows=()) if n in npcs else card for n, card in view.characters.items()
    }
    return replace(view, characters=cards, pairings=tuple((summed(a), summed(b)) for a, b in view.pairings))


def in_public(state: DicelessState, event: Entry, gm_screen: bool) -> Entry | None:
    facts, npcs = event.facts, {name for name, sheet in state.sheets.items() if sheet.npc and gm_screen}
    sums = event.what in ("sums", "open_bid")
    if sums and not state.numbers:
        return say("bid") if event.what == "open_bid" else None
    if event.what == "ticked" and not (state.numbers or facts["name"] in npcs):
        return say("counted", name=facts["name"], counts=totals.in_words(facts["terms"]))
    if event.what in ("hour", "adventure_began") and not state.numbers:
        return say("paid")
    if (state.secret_difficulty or not state.numbers) and not (facts.get("opponents") or facts.get("second")):
        if event.what in _VEILED:
            return say(
                _VEILED[event.what], **{key: fact for key, fact in facts.items() if key != "difficulty"}
            )
        if sums or event.what == "difficulty":
            return None
    on_a_sheet = event.what in ("npc", "ticked", "bought", "given", "dropped", "imposed", "lifted", "edited")
    whose = {facts["first"], facts["second"]} if sums else set()
    whose |= {facts["name"], *facts.get("names", ())} if on_a_sheet else set()
    return None if whose & npcs else event


def on_stage(state: DicelessState) -> DicelessState:
    """Whoever is named in an action or a fight is hidden no longer."""
    deeds = (*state.fight.rituals, *filter(None, [state.action]))
    named = {
        name for names in (*state.fight.sides, *state.last_sides, *(d.names for d in deeds)) for name in names
    }
    return state.with_sheets(
        *(replace(state.sheets[name], hidden=False) for name in hidden(state) if name in named)
    )
