"""Pieces that several pages are made of."""

from collections.abc import Callable, Iterable, Sequence

from game.kit.menus import Action, Ask, Do, Item, Menu, Page, Run, Then
from game.rulesets.diceless import action, scene
from game.rulesets.diceless.sheet import Sheet
from game.rulesets.diceless.state import State
from game.rulesets.diceless.verbs.reading import OVERRULE

CLOSE = Do(lambda: None, Then.CLOSE)


def ruled(line: str, then: Then | Page = Then.STAY) -> Run:
    """A command that a rule may refuse, and the GM allow."""
    return Run(line, then, f"{line} {OVERRULE}")


def asked(question: str, line: str, initial: object = "", then: Then | Page = Then.STAY) -> Ask:
    """The answer finishes the line."""
    return Ask(question, lambda text: Run(f"{line} {text}", then), str(initial))


def switch(label: str, line: str, on: bool, detail: str = "") -> Item:
    return Item(label, Run(f"{line} {'off' if on else 'on'}", Then.STAY), detail, on)


def people(state: State, sheets: Iterable[Sheet], choose: Callable[[str], Action]) -> tuple[Item, ...]:
    """A character has the same digit in every list, whoever is left out of it."""
    book, keys = state.book, dict(zip((each.name for each in living(state)), "123456789", strict=False))
    return tuple(
        Item(each.name, choose(each.name), ", ".join(scene.tags(each, book)), key=keys.get(each.name, ""))
        for each in sheets
    )


def living(state: State, *, but: Sequence[str] = ()) -> list[Sheet]:
    return [sheet for sheet in state.sheets.values() if not sheet.health.dead and sheet.name not in but]


def standing(state: State, *, but: Sequence[str] = ()) -> list[Sheet]:
    return [sheet for sheet in living(state, but=but) if not sheet.health.out]


def who(title: str, state: State, sheets: Iterable[Sheet], choose: Callable[[str], Action]) -> Menu:
    items = people(state, sheets, choose)
    return Menu(
        title, items, () if items else ("Nobody can. Characters are made and changed under Characters.",)
    )


def difficulties(choose: Callable[[int], Action], hints: dict[int, str]) -> tuple[Item, ...]:
    """Each digit is its own Difficulty."""
    names = {level: name for name, level in action.DIFFICULTIES.items()}
    return tuple(
        Item(
            names.get(level, f"Difficulty {level}"),
            choose(level),
            hints.get(level, ""),
            key=str(level) if level < 10 else "+",
        )
        for level in range(action.MOST_DIFFICULT + 1)
    )
