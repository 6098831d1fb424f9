"""Help: the rules of what is happening now, and the way to the keys."""

from dataclasses import replace
from functools import partial
from typing import Any

from game.core.nodes import Node, Open, button
from game.pages.rules import rules_page
from ui.window.pages import settings_menus
from ui.window.shell.shell import Shell

_KEYS = "The keys"


def show_help(app: Shell) -> None:
    if not any(control.name == _KEYS for control in app.screen.buttons):
        app.show(partial(_page, app))


def _page(app: Shell, state: Any) -> Node:
    rules = rules_page(app.referee, state)
    keys = button(_KEYS, Open(partial(settings_menus.keys, app)), "See or change them", key="0")
    return replace(rules, children=(keys, *rules.children))
