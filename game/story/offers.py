"""The story's buttons for this moment. A public screen gets the GM's plans only if the GM has no page."""

from game.adventure.forms import forms_of
from game.adventure.progress import Bookmark
from game.core.nodes import Action, Do, Node, Open, Run, Then, button, menu, numbered
from game.play.table import Table
from game.story import intents as do

_CLOSE = Do(then=Then.CLOSE)
LOOK_AWAY = "The notes give the story away, to anyone who can see or hear this screen or a capture of it."


def offers(table: Table, *, secrets: bool = False) -> list[Node]:
    """What comes next, whenever the table is free. `secrets` is for the GM's own page."""
    if table.pairings or table.scene.prompt:
        return []
    if table.lore.ending:
        return _at_the_end(table)
    if not (here := table.bookmark):
        return []
    if may_show_plans(table, secrets):
        steps = [step(table, number, here.scene.step[number - 1].name) for number in here.next_steps]
    else:
        steps = [step(table, number, "Go on") for number in here.next_steps[:1]]
    return [*steps, onward(here)]


def may_show_plans(table: Table, secrets: bool) -> bool:
    return secrets or not table.standing.gm_screen


def step(table: Table, number: int, label: str) -> Node:
    wish, cards = do.TakeStep(number), table.scene.characters
    heroes = [name for name in table.heroes() if name in table.is_hero and not cards[name].away]
    action: Action = Run(wish)
    if len(heroes) > 1 and table.bookmark and table.bookmark.scene.step[number - 1].needs_a_hero:
        items = numbered(button(name, Run(do.TakeStep(number, name))) for name in heroes)
        action = Open(lambda state: menu(f"{label}: who?", items), otherwise=wish)
    return button(label, action)


def onward(here: Bookmark) -> Node:
    if here.is_last:
        return button("The end", Run(do.EndStory()))
    return button(
        "Skip the lesson" if here.scene.teaches and here.next_steps else "Next scene", Run(do.OpenScene())
    )


def peek(table: Table) -> list[Node]:
    """For a GM with no screen of their own."""
    if table.standing.gm_screen or not ((here := table.bookmark) and here.scene.notes):
        return []
    notes = menu(f"The GM's notes: {here.scene.name}", [button("Put them away", _CLOSE)], here.scene.notes)
    return [button("The GM's notes", Open(lambda state: look_away(Open(lambda state: notes, instead=True))))]


def look_away(showing: Open) -> Node:
    """Secrets take a second press at the laptop, since the table can see it."""
    return menu(
        "Players, look away", numbered((button("Not now", _CLOSE), button("Show them", showing))), [LOOK_AWAY]
    )


def _at_the_end(table: Table) -> list[Node]:
    forms = None if table.lore.night_is_over else forms_of(table.game)
    closing = (
        button(form.label, Run(do.LeaveEnding(n))) for n, form in enumerate(forms.closing if forms else ())
    )
    return [*closing, button("Back to the table", Run(do.LeaveEnding()))]
