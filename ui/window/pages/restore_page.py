"""The offer of a damaged campaign's latest good copy."""

from functools import partial

from game.core.nodes import Node, Open, Run, button, menu
from game.referee.intents import RestoreCampaign
from game.store.restoring import Restorable
from ui.window.pages import menus
from ui.window.shell.shell import Shell


def offer(app: Shell, damage: Restorable, state: object) -> Node:
    choices = (
        button("Restore the copy", Run(RestoreCampaign(str(damage.path))), "As a campaign of its own"),
        button("Open another campaign", Open(partial(menus.campaigns, app))),
        menus.quit_button(),
    )
    return menu("A damaged campaign", choices, [damage.finding])
