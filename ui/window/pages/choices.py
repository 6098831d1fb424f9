"""Buttons that change a setting."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from game.core.nodes import Do, Node, Open, Then, button, menu
from ui.window.shell.shell import Shell, doing

ON_OFF = {True: "on", False: "off"}


def choice(app: Shell, label: str, field: str, options: Mapping[Any, str], detail: str = "") -> Node:
    """A setting that moves on to its next value when chosen."""
    values, value = list(options), getattr(app.devices.settings, field)
    following = values[(values.index(value) + 1) % len(values)] if value in options else values[0]
    change = partial(app.devices.change, **{field: following})
    return doing(f"{label}: {options.get(value, value)}", change, detail)


def list_of(app: Shell, label: str, field: str, options: Mapping[Any, str], detail: str = "") -> Node:
    """A setting chosen from a page, where passing through the other values could leave a player stranded."""
    now = getattr(app.devices.settings, field)
    values = [
        button(
            name[:1].upper() + name[1:],
            Do(partial(app.devices.change, **{field: value}), Then.BACK),
            ticked=value == now,
        )
        for value, name in options.items()
    ]
    return button(f"{label}: {options.get(now, now)}", Open(lambda state: menu(label, values)), detail)


def seconds(*values: float, zero: str = "") -> dict[float, str]:
    return {value: f"{value:g} s" if value else zero for value in values}
