"""The page for switches."""

from game.core.nodes import Do, Node, Then, button, menu
from ui.window.pages.choices import choice, list_of, seconds
from ui.window.shell.keys import Key
from ui.window.shell.shell import Shell

_WAYS = {"scan": "one switch scans", "step": "two switches step", "off": "off"}


def switches(app: Shell, state: object) -> Node:
    chooses, steps = (app.devices.keymap.label(key) for key in (Key.SWITCH, Key.GO))
    how = {
        "scan": f"Scanning is on. Press the switch ({chooses}) when your choice is lit.",
        "step": f"One switch ({steps}) moves on, and the other ({chooses}) chooses.",
        "off": f"A switch ({chooses}) only chooses a throw, or goes on.",
    }
    items = (
        button("Done", Do(then=Then.BACK)),
        list_of(app, "Scan every", "scan_s", seconds(0.5, 0.75, 1, 1.5, 2, 3, 5, 10, 20)),
        list_of(app, "Menus by switch", "switches", _WAYS),
        choice(
            app,
            "A throw locks after",
            "switch_pause_s",
            seconds(1, 1.5, 2, 3, 5, 10, 30, 0, zero="the go key"),
        ),
        choice(
            app, "Ignore a repeated key for", "repeat_guard_s", seconds(0, 0.25, 0.5, 1, 2, zero="no time")
        ),
    )
    return menu("Switches", items, [how[app.devices.settings.switches]])
