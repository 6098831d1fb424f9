"""Pieces that several pages are made of."""

from collections.abc import Callable, Iterable, Sequence

from game.core.intents import Intent
from game.core.nodes import Action, Do, Node, Run, Then, button, confirming, menu
from game.core.prose import listed
from game.kit import cast
from game.rulesets.diceless.rules import action
from game.rulesets.diceless.rules.sheet import Sheet
from game.rulesets.diceless.state import DicelessState
from game.rulesets.diceless.views import scene

CLOSE = Do(then=Then.CLOSE)


def switch(label: str, setting: Callable[[bool], Intent], on: bool, detail: str = "") -> Node:
    return button(label, Run(setting(not on), Then.STAY), detail, on)


def people(state: DicelessState, sheets: Iterable[Sheet], choose: Callable[[str], Action]) -> list[Node]:
    """A character has the same digit in every list, whoever is left out of it."""
    book, keys = state.book, {name: str(digit) for digit, name in enumerate(state.with_digits().digits, 1)}

    def about(sheet: Sheet) -> str:
        return ", ".join((*(["Hidden"] if sheet.hidden else []), *scene.tags(sheet, book)))

    return [button(each.name, choose(each.name), about(each), key=keys.get(each.name, "")) for each in sheets]


def starting(state: DicelessState, names: Iterable[str], run: Run, *, ends_fight: bool = False) -> Action:
    """Asks before a step that would drop the contest under way, or bring these characters out of hiding."""
    hidden = [name for name in names if state.sheets[name].hidden]
    if ends_fight and state.fight.on:
        return confirming("End the fight that is under way?", "End it and go on", run)
    if state.action:
        shown = [f"{listed(hidden)} will come out of hiding."] if hidden else []
        return confirming("Call off the action that is due?", "Call it off and go on", run, *shown)
    return cast.springing(hidden, run)


def living(state: DicelessState, *, but: Sequence[str] = ()) -> list[Sheet]:
    return [sheet for sheet in state.sheets.values() if not sheet.health.dead and sheet.name not in but]


def present(state: DicelessState, *, but: Sequence[str] = ()) -> list[Sheet]:
    return [sheet for sheet in living(state, but=but) if not (sheet.defeated or sheet.away)]


def standing(state: DicelessState, *, but: Sequence[str] = ()) -> list[Sheet]:
    return [sheet for sheet in present(state, but=but) if not sheet.health.out]


def who(title: str, state: DicelessState, sheets: Iterable[Sheet], choose: Callable[[str], Action]) -> Node:
    found = people(state, sheets, choose)
    return menu(
        title, found, [] if found else ["Nobody can. Characters are made and changed under Characters."]
    )


def difficulties(choose: Callable[[int], Action], hints: dict[int, str]) -> list[Node]:
    """Each digit is its own Difficulty."""
    names = {level: name for name, level in action.DIFFICULTIES.items()}
    return [
        button(names.get(n, f"Difficulty {n}"), choose(n), hints.get(n, ""), key=str(n) if n < 10 else "+")
        for n in range(action.MOST_DIFFICULT + 1)
    ]
