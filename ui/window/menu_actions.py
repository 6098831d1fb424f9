"""Carrying out what a menu item asks for, and going where it leads."""

from typing import TYPE_CHECKING

from game.kit.menus import Action, Ask, Do, Item, Menu, Open, Run, Then
from ui.window.screen import Screen
from ui.window.text_screens import AskScreen

if TYPE_CHECKING:
    from ui.window.app import App


def carry_out(app: "App", action: Action, answering: Screen | None) -> None:
    """A screen that asked for text stays until its answer is accepted."""
    if isinstance(action, Run) and not app.run_line(action.line):
        if action.overrule:
            _offer_overrule(app, action, answering)
    elif not isinstance(action, Do) or app.attempt(action.effect):
        if answering is app.screen:
            app.close_screen()
        _go_on_from(app, action)


def _go_on_from(app: "App", action: Action) -> None:
    match action:
        case Open(page):
            app.show(page)
        case Ask():
            app.open(AskScreen(app, action))
        case Run(then=Then.CLOSE) | Do(then=Then.CLOSE):
            app.to_table()
        case Run(then=Then.BACK) | Do(then=Then.BACK):
            app.close_screen()
        case Run(then=page) if not isinstance(page, Then):
            app.close_screen()
            app.show(page)


def _offer_overrule(app: "App", refused: Run, answering: Screen | None) -> None:
    def overrule() -> None:
        app.close_screen()
        app.perform(Run(refused.overrule, refused.then), answering)

    items = (Item("Leave it", Do(lambda: None, Then.BACK)), Item("The GM overrules it", Do(overrule)))
    menu = Menu("Refused", items, (app.announcer.notice,))
    app.announcer.clear()
    app.show(lambda state: menu)
