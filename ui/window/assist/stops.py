"""Where a switch can stop on the front screen: its controls, in rows that keep the way to each one short."""

import itertools
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial

import pygame

from game.core.nodes import Node, Run, Then, button
from game.core.view import Input, Thrower
from game.referee.intents import Press
from ui.window.screens.menu_screen import MenuScreen
from ui.window.screens.on_screen_keyboard import OnScreenKeyboard
from ui.window.shell.keys import key_down
from ui.window.shell.shell import Screen, Shell, doing

_FEW = 10  # so many controls are passed one by one, or make one row
_TABLE_LEADS = 4  # of the table's buttons, so many come singly, since they are the likely ones


@dataclass(frozen=True)
class ScanRow:
    name: str
    stops: tuple[Node, ...]


def rows_of(app: Shell) -> list[ScanRow]:
    screen = app.screen
    mine, others = _throws(app)
    controls = [each for each in screen.buttons if each.key != "Esc" or app.at_table]
    leads = _TABLE_LEADS if app.at_table else 0 if screen.groups else 1
    leads = len(controls) if len(controls) <= _FEW else leads
    hints = [hint for hint in screen.hints if hint.key != "Esc"]
    back = [] if app.at_table else [doing("Back", partial(_send, screen, pygame.K_ESCAPE))]
    return [
        *_singly([*mine, *controls[:leads]]),
        *_gathered(screen, controls[leads:]),
        *_singly([*others, *hints, *back]),
        ScanRow("More", tuple(_extras(app))),
    ]


def _singly(controls: Sequence[Node]) -> list[ScanRow]:
    return [ScanRow(control.name, (control,)) for control in controls]


def _gathered(screen: Screen, controls: Sequence[Node]) -> Iterator[ScanRow]:
    """A group is a row. Anything longer is cut into about as many rows as each has stops."""
    names = {id(control): group.name for group in screen.groups for control in group.controls}
    for name, each in itertools.groupby(controls, lambda control: names.get(id(control), "")):
        run = tuple(each)
        size = len(run) if name and len(run) <= _FEW else max(4, round(math.sqrt(len(run))))
        for part in (run[start : start + size] for start in range(0, len(run), size)):
            span = f"{_short(part[0])} to {_short(part[-1])}"
            yield ScanRow(name if part == run and name and not screen.app.at_table else span, part)


def _short(control: Node) -> str:
    return " ".join((control.name or control.value).partition(":")[0].split()[:4])


def _throws(app: Shell) -> tuple[list[Node], list[Node]]:
    """For those who use a switch, and for the rest. Choosing one is the first of the counted presses."""

    def stop(thrower: Thrower) -> Node:
        how = ", ".join(f"{shape.position + 1} {thrower.labels[shape.position]}" for shape in thrower.live)
        return button(f"Throw for {thrower.name}", Run(Press(thrower.name), Then.STAY), f"presses: {how}")

    now = app.referee.round
    if not app.at_table or now.under_way:
        return [], []
    due = [
        each
        for each in {each.name: each for each in now.throwers}.values()
        if each.name in now.waiting_for and len(each.live) > 1
    ]
    someone_does = any(each.input is Input.SWITCH for each in now.throwers)
    first = [each for each in due if each.input is Input.SWITCH or not someone_does]
    return [*map(stop, first)], [stop(each) for each in due if each not in first]


def _extras(app: Shell) -> Iterator[Node]:
    """What a keyboard can do that has no button."""
    screen = app.screen
    if screen.is_form:
        yield doing("Type", lambda: app.open(OnScreenKeyboard(app, screen)))
    if isinstance(screen, MenuScreen):
        yield doing("Search", screen.ask_for_a_search)
    for name, key in screen.other_keys().items():
        yield doing(name, partial(_send, screen, key))
    yield doing("Repeat", app.announcer.repeat)


def _send(screen: Screen, key: int) -> None:
    screen.handle(key_down(key))
