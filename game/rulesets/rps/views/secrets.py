"""What RPS-RPG keeps from the public: hidden foes, warnings, and the scores of foes at rest."""

from msgspec.structs import replace

from game.core.events import Entry
from game.core.view import Card, View
from game.kit.ruleset import Sight
from game.rulesets.rps.state import RpsState


def hidden(state: RpsState) -> list[str]:
    return [name for name, each in state.characters.items() if each.hidden]


def public(state: RpsState, sight: Sight) -> RpsState:
    return replace(
        state, characters={name: each for name, each in state.characters.items() if not each.hidden}
    )


def without_npc_sheets(state: RpsState, view: View) -> View:
    resting = _resting_foes(state)
    return replace(
        view, characters={n: Card(n, c.role) if n in resting else c for n, c in view.characters.items()}
    )


def in_public(state: RpsState, event: Entry, gm_screen: bool) -> Entry | None:
    on_a_sheet = event.what in ("introduced", "edited") and event.facts["name"] in _resting_foes(state)
    return None if gm_screen and (on_a_sheet or event.what in ("hopeless", "loaded")) else event


def on_stage(state: RpsState) -> RpsState:
    """Whoever is in the conflict is hidden no longer, and it takes the place of those who were only shown."""
    if not (conflict := state.conflict):
        return state
    shown = (
        replace(state.characters[name], hidden=False) for name in hidden(state) if conflict.involves(name)
    )
    return replace(state.with_characters(*shown), present=() if state.running else state.present)


def _resting_foes(state: RpsState) -> set[str]:
    foes = (name for name, each in state.characters.items() if not each.is_hero)
    return set(foes).difference(*(each.characters for each in state.fighters.values()))
