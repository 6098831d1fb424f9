"""RPS-RPG as the table sees it: its verbs, scene, menus and ready-made duel."""

from game.commands import Verbs
from game.menus import Item, Menu, Run
from game.rps import conflict_verbs, library, party_verbs, scene
from game.rps.state import State
from game.ruleset import Ruleset
from game.words import find, quote

_FIRST_DUEL = ("Lucky Larry", "Whiskey Joe")


def _quick_start(state: State) -> list[str]:
    lines = ["genre western"] if state.genre_name != "Western" else []
    for sample in _FIRST_DUEL:
        name = find(sample, state.characters)
        if name is None:
            lines.append(f"sample {quote(sample)}")
        elif state.characters[name].fate == "dead":
            lines.append(f"fate {quote(name)} none")
    return [*lines, "conflict " + " vs ".join(map(quote, _FIRST_DUEL))]


def _vocabulary(state: State) -> list[str]:
    return [*state.genre.attributes, *state.genres, *library.samples(), *state.rules.__struct_fields__]


RULESET = Ruleset(
    title="RPS-RPG",
    state_type=State,
    verbs=Verbs(party_verbs.VERBS, conflict_verbs.VERBS),
    scene=scene.scene,
    pairings=scene.pairings,
    resolve=conflict_verbs.resolve,
    offers=lambda state: [Item("Rematch", Run("rematch"))] if state.lineup and not state.running else [],
    menu=lambda state: Menu("RPS-RPG", (Item("Rematch", Run("rematch")),)),
    quick_start=_quick_start,
    vocabulary=_vocabulary,
)
