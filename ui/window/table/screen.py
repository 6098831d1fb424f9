"""The table screen: it turns keys, clicks and buttons into commands, and draws the moment."""

import math
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

import pygame
from pygame import Event, Rect, Surface

from game.gestures import Gesture
from game.menus import Do, Item, Menu, Then
from game.round import Phase
from game.words import quote
from ui.window import art, canvas, menus, settings_menus
from ui.window.command_bar import CommandBar
from ui.window.keys import CORRECT_KEYS, LOCK_KEYS, OFFER_KEYS, Key
from ui.window.screen import Screen, below
from ui.window.table.board import Board, lay_out
from ui.window.table.captions import caption
from ui.window.table.choosers import Choosers
from ui.window.table.moment import Moment
from ui.window.theme import CHROMA, Type
from ui.window.widgets import ENTER, Button, Pane, draw_chips
from vision.calls import Picture

if TYPE_CHECKING:
    from ui.window.app import App

_RISE_S = 0.18  # a reveal slides into place; it is legible, and keys work, from its first frame
_RISE = 24
_READINESS_STEPS = 20


class TableScreen(Screen):
    shows_notice = True

    def __init__(self, app: "App") -> None:
        super().__init__(app)
        self.focus = -1
        self._choosers = Choosers(app)
        self._pane = Pane()
        self._duel = 0
        self._pressed_s: dict[Key, float] = {}
        self._moment: Moment | None = None
        self._picture: Picture | None = None
        self._board: tuple[object, Board] | None = None
        self._revealed_s = -math.inf
        self._actions: dict[Key, Callable[[], object]] = {
            Key.GO: self.go,
            Key.SWITCH: lambda: self._switch(0),
            Key.SECOND_SWITCH: lambda: self._switch(1),
            Key.NEXT_DUEL: self._next_duel,
            Key.UNDO: lambda: app.run_line("undo"),
            Key.REDO: lambda: app.run_line("redo"),
            Key.STATE: lambda: app.run_line("state"),
            Key.REPEAT: app.repeat,
            Key.MENU: lambda: app.show(partial(menus.main, app)),
            Key.PLAYERS: lambda: app.show(partial(menus.inputs, app)),
            Key.OVERLAY: lambda: menus.show_stream(app),
            Key.HELP: lambda: app.show(partial(settings_menus.keys, app)),
            Key.COMMAND: lambda: app.open(CommandBar(app)),
            Key.NARRATE: lambda: app.perform(menus.NARRATE),
            Key.SLOWER: lambda: settings_menus.nudge_tempo(app, 1),
            Key.FASTER: lambda: settings_menus.nudge_tempo(app, -1),
            Key.FULLSCREEN: app.desk.toggle_fullscreen,
            **{key: partial(self._lock, *meaning) for key, meaning in LOCK_KEYS.items()},
            **{key: partial(self._correct, *meaning) for key, meaning in CORRECT_KEYS.items()},
            **{key: partial(self._take_offer, number) for number, key in enumerate(OFFER_KEYS)},
        }

    def introduction(self) -> str:
        return f"{caption(self.app, spoken=True)} {'' if self.app.conductor.round else self.offers_spoken()}"

    def offers_spoken(self) -> str:
        return " ".join(f"{button.key}: {button.label}." for button in self._offer_buttons())

    def go(self) -> None:
        """The one key of play: count down, or else take the first offer."""
        if self._choosers.settle(at_once=True):
            return
        if self.app.conductor.seating.pairings:
            self.app.conductor.start()
        else:
            self._take_offer(0)

    def handle(self, event: Event) -> None:
        if event.type == pygame.KEYDOWN:
            self._key_down(event)
        elif event.type in (pygame.JOYBUTTONDOWN, pygame.JOYHATMOTION):
            if not self._choosers.by_gamepad(event) and event.type == pygame.JOYBUTTONDOWN:
                self._press(Key.SWITCH)
        elif event.type == pygame.MOUSEWHEEL:
            if not self._choosers.by_mouse(event):
                self._pane.handle(event)
        elif event.type == pygame.MOUSEBUTTONDOWN:
            on_a_button = any(button.rect.collidepoint(event.pos) for button in self.buttons)
            if on_a_button or not self._choosers.by_mouse(event):
                super().handle(event)
                self.focus = -1

    def update(self) -> bool:
        self._choosers.settle()
        moment, picture, before = self._now(), self.app.camera.picture(), self._moment
        if before is None or (moment.view.throws, moment.phase) != (before.view.throws, before.phase):
            self._pane.top = self._duel = 0
            fresh = before and moment.view.throws > before.view.throws and self.app.desk.settings.motion
            self._revealed_s = self.app.clock() if fresh else -math.inf
        changed = moment != before or (picture is not self._picture and not moment.revealing)
        self._moment, self._picture = moment, picture
        return changed or self.app.clock() - self._revealed_s < 2 * _RISE_S

    def refresh(self) -> None:
        self.buttons = self._buttons()
        self.focus = min(self.focus, len(self.buttons) - 1)

    def draw(self, surface: Surface, area: Rect) -> None:
        moment, picture = self._moment or self._now(), self._picture
        theme = moment.theme
        self.refresh()
        if self.app.desk.settings.chroma:
            surface.fill(CHROMA)
        else:
            area = draw_chips(theme, self.buttons, self.focused, surface, area)
            area = area if theme.large_text else below(surface, area, self._header(area.width), theme.gap)
        inputs = (moment, area.size, picture.size_wh if picture else None)
        if self._board is None or self._board[0] != inputs:
            self._board = (inputs, lay_out(*inputs))
        board = self._board[1]
        *parts, (stage, (x, y)) = board.parts
        if board.picture and picture:
            parts.append((art.photo(picture, board.picture.size, moment.mirror), board.picture.topleft))
        unrisen = max(0.0, 1 - (self.app.clock() - self._revealed_s) / _RISE_S)
        self._pane.draw(theme, [*parts, (stage, (x, y - round(theme.px(_RISE) * unrisen**2)))], surface, area)

    def _now(self) -> Moment:
        app, conductor, watcher = self.app, self.app.conductor, self.app.camera.watcher
        sightings, keymap = watcher.sightings if watcher else {}, app.desk.keymap
        revealed = conductor.phase is None
        return Moment(
            theme=app.theme,
            view=app.referee.view,
            seating=conductor.seating,
            phase=conductor.phase,
            count_words=conductor.round.countdown.words if conductor.round else (),
            beats=conductor.beats,
            seen=frozenset(name for name, number in conductor.seating.numbers.items() if number in sightings),
            choosing=self._choosers.choosing,
            lock_keys=tuple(keymap.shape_labels(LOCK_KEYS, side) for side in (0, 1)),
            evidence=conductor.evidence if revealed else {},
            mirror=app.camera.profile.mirror,
            duel=self._duel,
            caption=caption(app),
            notice=app.notice or app.camera.message,
            problem=app.problem,
            readiness=round(conductor.readiness * _READINESS_STEPS) / _READINESS_STEPS,
        )

    def _header(self, width: int) -> Surface:
        app, theme = self.app, self.app.theme
        title = canvas.text(theme, app.referee.view.title or "Throwdown", Type.HEADING, width=width)
        where = "   ·   ".join(filter(None, (app.referee.campaign.name, app.stream.address)))
        return canvas.spread(
            title, canvas.text(theme, where, Type.SMALL, theme.colours.muted, width), width, theme.gap
        )

    def _offers(self) -> list[Item]:
        table = self.app.referee.table
        return list(table.ruleset.offers(table.state))[: len(OFFER_KEYS)]

    def _button(self, key: Key, label: str) -> Button:
        return Button(label, self._actions[key], key=self.app.desk.keymap.label(key))

    def _offer_buttons(self) -> list[Button]:
        return [self._button(key, item.label) for key, item in zip(OFFER_KEYS, self._offers(), strict=False)]

    def _buttons(self) -> list[Button]:
        """The keys that work now. At large text there is room for few, and the menu has the rest."""
        conductor, offers = self.app.conductor, self._offer_buttons()
        if conductor.busy:
            return [Button("Cancel", conductor.cancel, key="Esc"), *self._everyday()]
        if conductor.seating.pairings:
            first = [self._button(Key.GO, "Throw again" if conductor.phase else "Count down")]
        else:
            first, offers = [self._button(Key.GO, each.label) for each in offers[:1]], offers[1:]
        if self.app.theme.large_text:
            return [*first, *self._everyday()]
        corrections = [
            Button(
                f"{'Enter' if conductor.phase else 'Correct'} {name}",
                partial(self._ask_shape, side, name),
                key=" ".join(self.app.desk.keymap.shape_labels(CORRECT_KEYS, side)),
            )
            for side in (0, 1)
            if (name := self._correctable(side))
        ]
        if conductor.phase is None and len(self.app.referee.view.reveal) > 1:
            corrections.append(self._button(Key.NEXT_DUEL, "Next duel"))
        return [*first, *([] if conductor.phase else offers), *corrections, *self._everyday()]

    def _everyday(self) -> list[Button]:
        labels = {
            Key.UNDO: "Undo",
            Key.PLAYERS: "Players",
            Key.COMMAND: "Command",
            Key.MENU: "Menu",
            Key.HELP: "Help",
        }
        buttons = [self._button(key, label) for key, label in labels.items()]
        return buttons[-2:] if self.app.theme.large_text else buttons

    def _key_down(self, event: Event) -> None:
        if event.key == pygame.K_TAB or (self.focused and event.key in ENTER):
            super().handle(event)
            self.focus = self.focus if event.key == pygame.K_TAB else -1
        elif event.key == pygame.K_ESCAPE:
            self._escape()
        elif not self._pane.handle(event) and not event.mod & (pygame.KMOD_ALT | pygame.KMOD_GUI):
            self.focus = -1
            if key := self.app.desk.keymap.key_at(event.scancode):
                self._press(key)

    def _escape(self) -> None:
        if self.app.conductor.round:
            self.app.conductor.cancel()
            self.app.tell("The throw is cancelled, at no cost.")
        elif self.focused:
            self.focus = -1
        else:
            self._actions[Key.MENU]()

    def _press(self, key: Key) -> None:
        now_s = self.app.clock()
        if now_s - self._pressed_s.get(key, -math.inf) >= self.app.desk.settings.repeat_guard_s:
            self._pressed_s[key] = now_s
            self._actions[key]()

    def _switch(self, number: int) -> None:
        if not self._choosers.by_switch(number):
            self.go()

    def _take_offer(self, number: int) -> None:
        for item in self._offers()[number : number + 1]:
            self.app.perform(item.action)

    def _lock(self, side: int, gesture: Gesture) -> None:
        if self.app.conductor.phase is Phase.UNREAD:
            self._correct(side, gesture)
        elif self.app.conductor.phase is None:
            self._choosers.by_keys(side, gesture)

    def _correctable(self, side: int) -> str:
        """Whose throw a side's correction keys would set, if anyone's."""
        current, reveal = self.app.conductor.round, self.app.referee.view.reveal
        if current:
            missing = current.missing if self.app.conductor.phase is Phase.UNREAD else []
            return next((p[side].name for p in current.pairings if p[side].name in missing), "")
        shown = reveal[self._duel % len(reveal)].sides[side] if reveal else None
        return shown.name if shown and shown.gesture else ""

    def _correct(self, side: int, gesture: Gesture) -> None:
        if name := self._correctable(side):
            if self.app.conductor.round:
                self.app.conductor.enter(name, gesture)
            else:
                self.app.run_line(f"correct {quote(name)} {gesture}")

    def _ask_shape(self, side: int, name: str) -> None:
        items = (
            Item(shape.title(), Do(partial(self._correct, side, shape), Then.CLOSE)) for shape in Gesture
        )
        menu = Menu(f"What did {name} throw?", tuple(items))
        self.app.show(lambda state: menu)

    def _next_duel(self) -> None:
        if reveal := self.app.referee.view.reveal:
            self._duel = (self._duel + 1) % len(reveal)
            self.app.say(" against ".join(side.name for side in reveal[self._duel].sides))
