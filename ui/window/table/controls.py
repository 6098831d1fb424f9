"""The intent or page behind each of the table's keys."""

import math
from collections.abc import Callable
from functools import partial

from game.core.gestures import Gesture
from game.core.intents import AT_THE_TABLE
from game.core.nodes import Node, Run
from game.core.view import SIDES, Input, Result, View
from game.pages import people as people_pages
from game.pages import shared
from game.play.intents import Lock, ReadOut
from game.referee import intents as do
from game.referee.round_phases import Phase
from ui.window.pages import help_page, lobby, menus, settings_menus, stream_menu
from ui.window.screens.command_bar import CommandBar
from ui.window.shell.keys import CORRECT_KEYS, LOCK_KEYS, OFFER_KEYS, Key
from ui.window.shell.shell import Shell
from ui.window.table import choosers


class Controls:
    def __init__(self, app: Shell) -> None:
        self.app = app
        self.duel = 0  # of several just revealed, the one that the correction keys act on
        self._pressed_s: dict[Key, float] = {}
        self._put_away: tuple[Result, ...] = ()  # the reveal that the players have gone on from
        self._offers: tuple[View | None, dict[Key, Node]] = (None, {})
        self.actions: dict[Key, Callable[[], object]] = {
            Key.GO: self._go,
            Key.SWITCH: lambda: self._switch(0),
            Key.SECOND_SWITCH: lambda: self._switch(1),
            Key.NEXT_DUEL: self._next_duel,
            Key.UNDO: lambda: app.submit(do.Undo()),
            Key.REDO: lambda: app.submit(do.Redo()),
            Key.STATE: lambda: app.submit(ReadOut()),
            Key.REPEAT: app.announcer.repeat,
            Key.MENU: lambda: menus.show_main(app),
            Key.PLAYERS: lambda: app.show(partial(people_pages.inputs, app.referee)),
            Key.OVERLAY: lambda: stream_menu.show(app),
            Key.HIDE_OVERLAY: lambda: stream_menu.hide_or_show(app),
            Key.PHONES: lambda: lobby.show_lobby(app),
            Key.HELP: lambda: help_page.show_help(app),
            Key.COMMAND: lambda: app.open(CommandBar(app)),
            Key.NARRATE: lambda: app.perform(shared.NARRATE),
            Key.SLOWER: lambda: settings_menus.nudge_tempo(app, 1),
            Key.FASTER: lambda: settings_menus.nudge_tempo(app, -1),
            Key.OWN_COUNT: lambda: settings_menus.toggle_own_count(app),
            Key.FULLSCREEN: app.devices.toggle_fullscreen,
            **{key: partial(self._lock, *meaning) for key, meaning in LOCK_KEYS.items()},
            **{key: partial(self.correct, *meaning) for key, meaning in CORRECT_KEYS.items()},
            **{key: partial(self._take_offer, key) for key in OFFER_KEYS},
        }

    @property
    def revealing(self) -> bool:
        view, now = self.app.referee.view, self.app.referee.round
        return bool(view.reveal) and not (now.under_way or now.choosing or view.reveal is self._put_away)

    def offers(self) -> dict[Key, Node]:
        if (view := self.app.referee.view) is not self._offers[0]:
            self._offers = (view, dict(zip(OFFER_KEYS, self.app.referee.offers(AT_THE_TABLE), strict=False)))
        return self._offers[1]

    def press(self, key: Key) -> None:
        now_s = self.app.clock()
        if now_s - self._pressed_s.get(key, -math.inf) >= self.app.devices.settings.repeat_guard_s:
            self._pressed_s[key] = now_s
            self.actions[key]()

    def correctable(self, side: int, duel: int | None = None) -> str:
        """Whose throw a side's correction keys would set. A slipped key must not "correct" a lock."""
        now, reveal = self.app.referee.round, self.app.referee.view.reveal
        duel = self.duel if duel is None else duel
        shown = reveal[duel % len(reveal)].sides[side] if self.revealing else None
        return (
            shown.name if shown and shown.gesture and shown.name not in now.by_lock else now.unread_on(side)
        )

    def correct(self, side: int, gesture: Gesture) -> None:
        if self.correctable(side):
            self.app.submit(do.Amend(side, gesture, self.duel))
        elif not self.app.referee.round.busy:
            self.app.tell(self._why_not_correctable(side))

    def _why_not_correctable(self, side: int) -> str:
        reveal, label = self.app.referee.view.reveal, self.app.devices.keymap.label
        if self.app.referee.round.under_way:
            return f"Nobody on the {SIDES[side]} is waiting for a shape."
        if not self.revealing:
            return "That key corrects a throw, and none is on show."
        shown = reveal[self.duel % len(reveal)].sides[side]
        why = f"{shown.name} locked that throw" if shown.gesture else "That throw was skipped"
        return f"{why}, so there is no call to correct. {label(Key.UNDO)} takes it back."

    def _go(self, *, pages_too: bool = True) -> None:
        """The referee's Go, except where the window has a page to open or a reveal to put away first."""
        now, offer = self.app.referee.round, self.offers().get(Key.OFFER_1)
        if now.choosing or (now.pairings and not (self.revealing and now.waiting_for)):
            self.app.submit(do.Go())
        elif not now.pairings and offer and (pages_too or isinstance(offer.action, Run)):
            self._take_offer(Key.OFFER_1)
        else:
            self._put_away = self.app.referee.view.reveal
            self.app.announcer.clear()
            self.app.say(self.app.screens[0].introduction())

    def _switch(self, number: int) -> None:
        """A switch that does not scan could not find its way through a menu, so it is not led into one."""
        if press := choosers.by_switch(self.app.referee.round, number):
            self.app.submit(press)
        else:
            self._go(pages_too=Input.SWITCH not in self.app.referee.table.inputs.values())

    def _take_offer(self, key: Key) -> None:
        if (offer := self.offers().get(key)) and offer.action:
            self.app.perform(offer.action)

    def _lock(self, side: int, gesture: Gesture) -> None:
        now = self.app.referee.round
        if now.phase is Phase.UNREAD:
            self.correct(side, gesture)
        elif now.phase is not Phase.READING and (thrower := choosers.next_at_the_keys(now, side)):
            self.app.submit(Lock(thrower.name, gesture))

    def _next_duel(self) -> None:
        if reveal := self.app.referee.view.reveal:
            self.duel = (self.duel + 1) % len(reveal)
            self.app.say(" against ".join(side.name for side in reveal[self.duel].sides))
