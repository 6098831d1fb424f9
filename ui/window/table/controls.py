"""The intent or page behind each of the table's keys."""

import math
from collections import defaultdict
from collections.abc import Callable
from functools import partial

from game.core.gestures import Gesture
from game.core.intents import AT_THE_TABLE, PUBLIC
from game.core.nodes import Node, Run, Then, button
from game.core.view import Input, View
from game.pages import memories, story
from game.pages import people as people_pages
from game.pages import story as story_pages
from game.play.intents import ReadOut
from game.referee import intents as do
from game.referee.round_intents import Accept, CorrectCall, PutAway, ShapeKey
from game.story.intents import ShowHandout
from ui.window.pages import help_page, lobby, menus, settings_menus, stream_menu
from ui.window.screens.command_bar import CommandBar
from ui.window.screens.text_screens import ReadingScreen
from ui.window.shell.keys import CORRECT_KEYS, LOCK_KEYS, OFFER_KEYS, Key
from ui.window.shell.shell import Shell
from ui.window.table.offer_keys import OfferKeys

PUT_AWAY = button("Put it away", Run(ShowHandout()))


class Controls:
    def __init__(self, app: Shell) -> None:
        self.app = app
        self.duel = 0  # of several just revealed, the one that the correction keys act on
        self._pressed_s: dict[Key, float] = {}
        # In a contest and between them, each game has other buttons.
        self._offer_keys: defaultdict[tuple[str, bool], OfferKeys] = defaultdict(OfferKeys)
        self._offers: tuple[View | None, list[Node], dict[Key, Node]] = (None, [], {})
        self.actions: dict[Key, Callable[[], object]] = {
            Key.GO: self._go,
            Key.ACCEPT: self._accept,
            Key.NOTES: lambda: app.show(partial(story_pages.notes, app.referee)),
            Key.JOURNAL: lambda: app.show(partial(memories.journal, app.referee, PUBLIC)),
            Key.SCENE: self._read_the_scene,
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
            Key.NARRATE: lambda: app.perform(story.NARRATE),
            Key.SLOWER: lambda: settings_menus.nudge_tempo(app, 1),
            Key.FASTER: lambda: settings_menus.nudge_tempo(app, -1),
            Key.OWN_COUNT: lambda: settings_menus.toggle_own_count(app),
            Key.FULLSCREEN: app.devices.toggle_fullscreen,
            **{key: partial(self._lock, *meaning) for key, meaning in LOCK_KEYS.items()},
            **{key: partial(self.correct, *meaning) for key, meaning in CORRECT_KEYS.items()},
            **{key: partial(self._take_offer, key) for key in OFFER_KEYS},
        }

    def offers(self) -> dict[Key, Node]:
        if (view := self.app.referee.view) is not self._offers[0]:
            offers = self.app.referee.offers(AT_THE_TABLE)
            self._offers = (view, offers, self._offer_keys[view.game, bool(view.pairings)].assign(offers))
        return self._offers[2]

    @property
    def way_on(self) -> Node | None:
        """The button that Space presses."""
        now = self.app.referee.round
        if self.app.referee.view.handout and not now.under_way:
            return PUT_AWAY
        return now.go if now.pairings or now.busy or not self.offers() else self._offers[1][0]

    def press(self, key: Key) -> None:
        now_s = self.app.clock()
        if now_s - self._pressed_s.get(key, -math.inf) >= self.app.devices.settings.repeat_guard_s:
            self._pressed_s[key] = now_s
            self.actions[key]()

    def correct(self, side: int, gesture: Gesture) -> None:
        self.app.submit(CorrectCall(side, gesture, self.duel))

    def _go(self) -> None:
        self._take(self.way_on)

    def _accept(self) -> None:
        offers = self.app.referee.round.offers
        self.app.perform(offers[0].action if offers and offers[0].action else Run(Accept(), Then.STAY))

    def _switch(self, number: int) -> None:
        """A switch that does not scan could not find its way through a menu, so it is not led into one."""
        way_on, people = self.way_on, self.app.referee.view.people
        if way_on is not PUT_AWAY and (wish := self.app.referee.round.by_switch(number)):
            self.app.submit(wish)
        elif (way_on and isinstance(way_on.action, Run)) or all(p.input is not Input.SWITCH for p in people):
            self._go()
        else:
            self.app.submit(PutAway())

    def _take_offer(self, key: Key) -> None:
        if self.way_on is not PUT_AWAY:  # under which they are out of sight
            self._take(self.offers().get(key))

    def _take(self, offer: Node | None) -> None:
        if offer and offer.action:
            self.app.perform(offer.action)

    def _lock(self, side: int, gesture: Gesture) -> None:
        self.app.submit(ShapeKey(side, gesture))

    def _read_the_scene(self) -> None:
        if (story := self.app.referee.view.story) and story.text:
            self.app.open(ReadingScreen(self.app, story.text, title=story.scene))
        else:
            self.app.tell("There is no scene to read. The menu's Story begins an adventure.")

    def _next_duel(self) -> None:
        if reveal := self.app.referee.view.reveal:
            self.duel = (self.duel + 1) % len(reveal)
            self.app.say(" against ".join(side.name for side in reveal[self.duel].sides))
