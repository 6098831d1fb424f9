"""What each of the table's keys does."""

import math
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from game.core.gestures import Gesture
from game.core.view import Input, View
from game.core.words import quote
from game.kit.menus import Item, Run
from game.referee.round import Phase
from ui.window import menus, settings_menus
from ui.window.command_bar import CommandBar
from ui.window.keys import CORRECT_KEYS, LOCK_KEYS, OFFER_KEYS, Key
from ui.window.table.choosers import Choosers

if TYPE_CHECKING:
    from ui.window.app import App


class Controls:
    def __init__(self, app: "App") -> None:
        self.choosers = Choosers(app)
        self.duel = 0  # of several just revealed, the one that the correction keys act on
        self._app = app
        self._pressed_s: dict[Key, float] = {}
        self._put_away: View | None = None  # the view whose reveal the players have gone on from
        self.actions: dict[Key, Callable[[], object]] = {
            Key.GO: self.go,
            Key.SWITCH: lambda: self._switch(0),
            Key.SECOND_SWITCH: lambda: self._switch(1),
            Key.NEXT_DUEL: self._next_duel,
            Key.UNDO: lambda: app.run_line("undo"),
            Key.REDO: lambda: app.run_line("redo"),
            Key.STATE: lambda: app.run_line("state"),
            Key.REPEAT: app.announcer.repeat,
            Key.MENU: lambda: app.show(partial(menus.main, app)),
            Key.PLAYERS: lambda: app.show(partial(menus.inputs, app)),
            Key.OVERLAY: lambda: menus.show_stream(app),
            Key.HELP: lambda: settings_menus.show_help(app),
            Key.COMMAND: lambda: app.open(CommandBar(app)),
            Key.NARRATE: lambda: app.perform(menus.NARRATE),
            Key.SLOWER: lambda: settings_menus.nudge_tempo(app, 1),
            Key.FASTER: lambda: settings_menus.nudge_tempo(app, -1),
            Key.FULLSCREEN: app.devices.toggle_fullscreen,
            **{key: partial(self._lock, *meaning) for key, meaning in LOCK_KEYS.items()},
            **{key: partial(self.correct, *meaning) for key, meaning in CORRECT_KEYS.items()},
            **{key: partial(self._take_offer, number) for number, key in enumerate(OFFER_KEYS)},
        }

    @property
    def revealing(self) -> bool:
        view = self._app.referee.view
        moved_on = self._app.conductor.round or self.choosers.choosing or view is self._put_away
        return bool(view.reveal) and not moved_on

    def offers(self) -> dict[Key, Item]:
        table = self._app.referee.table
        return dict(zip(OFFER_KEYS, table.ruleset.offers(table.state), strict=False))

    def press(self, key: Key) -> None:
        now_s = self._app.clock()
        if now_s - self._pressed_s.get(key, -math.inf) >= self._app.devices.settings.repeat_guard_s:
            self._pressed_s[key] = now_s
            self.actions[key]()

    def go(self, *, menus_too: bool = True) -> None:
        """The one key of play: count down, take the first offer, or put a reveal away.

        A switch or a remote button could not find its way through a menu, so it is not led into one.
        """
        app, offer = self._app, self.offers().get(Key.OFFER_1)
        if self.choosers.settle(at_once=True):
            return
        if app.conductor.seating.pairings and not (self.revealing and app.conductor.waiting_for):
            app.conductor.start()
        elif not app.conductor.seating.pairings and offer and (menus_too or isinstance(offer.action, Run)):
            app.perform(offer.action)
        else:
            self._put_away = app.referee.view
            app.say(app.table.introduction())

    def correctable(self, side: int) -> str:
        """Whose throw a side's correction keys would set, if anyone's."""
        conductor, reveal = self._app.conductor, self._app.referee.view.reveal
        if conductor.round and conductor.phase is Phase.UNREAD:
            names = (pairing[side].name for pairing in conductor.round.pairings)
            return next((name for name in names if name in conductor.round.missing), "")
        shown = reveal[self.duel % len(reveal)].sides[side] if self.revealing else None
        return shown.name if shown and shown.gesture and shown.name not in conductor.were_locked else ""

    def correct(self, side: int, gesture: Gesture) -> None:
        if name := self.correctable(side):
            if self._app.conductor.round:
                self._app.conductor.enter(name, gesture)
            else:
                self._app.run_line(f"correct {quote(name)} {gesture}")

    def _switch(self, number: int) -> None:
        if not self.choosers.by_switch(number):
            self.go(menus_too=Input.SWITCH not in self._app.referee.table.inputs.values())

    def _take_offer(self, number: int) -> None:
        if item := self.offers().get(OFFER_KEYS[number]):
            self._app.perform(item.action)

    def _lock(self, side: int, gesture: Gesture) -> None:
        if self._app.conductor.phase is Phase.UNREAD:
            self.correct(side, gesture)
        elif self._app.conductor.phase is None:
            self.choosers.by_keys(side, gesture)

    def _next_duel(self) -> None:
        if reveal := self._app.referee.view.reveal:
            self.duel = (self.duel + 1) % len(reveal)
            self._app.say(" against ".join(side.name for side in reveal[self.duel].sides))
