"""The table screen: it hands input to the controls, and draws the moment."""

import math
from typing import TYPE_CHECKING

import pygame
from pygame import Event, Rect, Surface

from game.core.view import Input
from ui.window import art, canvas
from ui.window.keys import LOCK_KEYS, Key
from ui.window.screen import Screen, below
from ui.window.table import key_bar
from ui.window.table.board import Board, Part, lay_out
from ui.window.table.captions import caption
from ui.window.table.controls import Controls
from ui.window.table.moment import Moment
from ui.window.theme import CHROMA, Type
from ui.window.widgets import ENTER, Button, Pane, draw_chips
from vision.core.calls import Picture

if TYPE_CHECKING:
    from ui.window.app import App

_DROP_S = 0.18  # a reveal drops into place; it is legible, and keys work, from its first frame
_DROP = 24
_READINESS_STEPS = 20
_HEADER_HEIGHT = 38
_CHROMA_CLEAR_SHARE = 0.35  # of the height, left for the stream to show through


class TableScreen(Screen):
    shows_notice = True

    def __init__(self, app: "App") -> None:
        super().__init__(app)
        self.focus = -1
        self.controls = Controls(app)
        self._everyday: list[Button] = []
        self._pane = Pane()
        self._moment: Moment | None = None
        self._picture: Picture | None = None
        self._drawn_picture: Picture | None = None
        self._board: tuple[object, Board] | None = None
        self._revealed_s = -math.inf

    def introduction(self) -> str:
        return f"{caption(self.app, spoken=True)} {'' if self.app.conductor.round else self.offers_spoken()}"

    def offers_spoken(self) -> str:
        return " ".join(f"{button.key}: {button.label}." for button in key_bar.offer_buttons(self.app))

    def handle(self, event: Event) -> None:
        choosers = self.controls.choosers
        if event.type == pygame.KEYDOWN:
            self._key_down(event)
        elif event.type in (pygame.JOYBUTTONDOWN, pygame.JOYHATMOTION):
            if not choosers.by_gamepad(event) and event.type == pygame.JOYBUTTONDOWN:
                self.controls.press(Key.SWITCH)
        elif event.type == pygame.MOUSEWHEEL:
            if not choosers.by_mouse(event):
                self._pane.handle(event)
        elif event.type == pygame.MOUSEBUTTONDOWN:
            on_a_button = any(button.rect.collidepoint(event.pos) for button in self.buttons)
            if on_a_button or not choosers.by_mouse(event):
                super().handle(event)
                self.focus = -1

    def refresh(self) -> None:
        self._everyday = key_bar.everyday_buttons(self.app)
        self.buttons = [*key_bar.moment_buttons(self.app), *self._everyday]
        self.focus = min(self.focus, len(self.buttons) - 1)

    def update(self) -> bool:
        self.controls.choosers.settle()
        moment, picture, before = self._now(), self.app.camera.picture(), self._moment
        if before is None or (moment.view.throws, moment.phase) != (before.view.throws, before.phase):
            self._pane.top = self.controls.duel = 0
            fresh = before and moment.view.throws > before.view.throws and self.app.devices.settings.motion
            self._revealed_s = self.app.clock() if fresh else -math.inf
        reshaped = (picture and picture.size_wh) != (self._picture and self._picture.size_wh)
        changed = moment != before or reshaped
        self._moment, self._picture = moment, picture
        if changed:
            self.refresh()
        return changed or self.app.clock() - self._revealed_s < 2 * _DROP_S

    def draw(self, surface: Surface, area: Rect) -> None:
        moment, picture = self._moment or self._now(), self._picture
        theme = moment.theme
        if self.app.devices.settings.chroma:
            surface.fill(CHROMA)
            if not theme.large_text:
                area = below(surface, area, canvas.blank(1, area.height * _CHROMA_CLEAR_SHARE), 0)
        elif theme.large_text:
            area = draw_chips(theme, self.buttons, self.focused, surface, area)
        else:
            area = draw_chips(theme, self.buttons[: -len(self._everyday)], self.focused, surface, area)
            area = self._draw_header(surface, area)
        inputs = (moment, area.size, picture.size_wh if picture else None)
        if self._board is None or self._board[0] != inputs:
            self._board = (inputs, lay_out(*inputs))
        board = self._board[1]
        parts = [*board.parts, *self._live_part(board, moment)]
        to_drop = max(0.0, 1 - (self.app.clock() - self._revealed_s) / _DROP_S)
        stage, (x, y) = board.stage
        self._pane.draw(theme, [*parts, (stage, (x, y - round(theme.px(_DROP) * to_drop**2)))], surface, area)

    def draw_new_picture(self, surface: Surface) -> bool:
        """Most frames change only the live picture, so only it and the seats over it are drawn again."""
        if not (self._board and self._moment) or self._picture is self._drawn_picture:
            return False
        board = self._board[1]
        for photo, place in self._live_part(board, self._moment):
            self._pane.redraw([(photo, place), board.stage], photo.get_rect(topleft=place), surface)
        return board.picture is not None

    def _live_part(self, board: Board, moment: Moment) -> list[Part]:
        self._drawn_picture = picture = self._picture
        if not (board.picture and picture):
            return []
        return [(art.photo(picture, board.picture.size, moment.mirror), board.picture.topleft)]

    def _draw_header(self, surface: Surface, area: Rect) -> Rect:
        theme = self.app.theme
        strip = Rect(area.topleft, (area.width, theme.text_px(_HEADER_HEIGHT)))
        draw_chips(theme, self._everyday, self.focused, surface, strip, canvas.RIGHT)
        width = max(theme.px(200), self._everyday[0].rect.left - area.left - theme.gap)
        title = canvas.text(theme, self.app.referee.view.title or "Throwdown", Type.HEADING, width=width)
        return below(surface, area, canvas.row([title, canvas.blank(0, strip.height)], 0), theme.px(10))

    def _now(self) -> Moment:
        app, conductor, supervisor = self.app, self.app.conductor, self.app.camera.supervisor
        sightings, revealing = supervisor.sightings if supervisor else {}, self.controls.revealing
        by_hand = any(thrower.input is Input.HAND for thrower in conductor.seating.throwers)
        camera_matters = by_hand and not (revealing or conductor.round or app.camera.starting)
        return Moment(
            theme=app.theme,
            view=app.referee.view,
            seating=conductor.seating,
            phase=conductor.phase,
            revealing=revealing,
            count_words=conductor.round.countdown.words if conductor.round else (),
            beats=conductor.beats,
            seen=frozenset(name for name, number in conductor.seating.numbers.items() if number in sightings),
            choosing=self.controls.choosers.choosing,
            lock_keys=tuple(app.devices.keymap.shape_labels(LOCK_KEYS, side) for side in (0, 1)),
            evidence=conductor.evidence if revealing else {},
            mirror=app.camera.profile.mirror,
            duel=self.controls.duel,
            caption=caption(app),
            notice=f"{app.announcer.notice}\n{app.camera.message if camera_matters else ''}".strip(),
            problem=app.announcer.problem,
            readiness=round(conductor.readiness * _READINESS_STEPS) / _READINESS_STEPS,
        )

    def _key_down(self, event: Event) -> None:
        if event.key == pygame.K_TAB or (self.focused and event.key in ENTER):
            super().handle(event)
            self.focus = self.focus if event.key == pygame.K_TAB else -1
        elif event.key == pygame.K_ESCAPE:
            self._escape()
        elif not self._pane.handle(event) and not event.mod & (pygame.KMOD_ALT | pygame.KMOD_GUI):
            self.focus = -1
            if key := self.app.devices.keymap.key_at(event.scancode):
                self.controls.press(key)

    def _escape(self) -> None:
        if self.app.leave_by_escape:
            self.app.leave_by_escape()
        elif self.app.conductor.round:
            self.app.conductor.cancel()
            self.app.tell("The throw is cancelled, at no cost.")
        elif self.focused:
            self.focus = -1
        else:
            self.controls.actions[Key.MENU]()
