"""The table screen: it hands input to the controls, and draws the moment."""

import math
from dataclasses import replace

import pygame
from pygame import Event, Rect, Surface

from game.core.nodes import Node, Role, note
from game.core.view import Input
from game.referee.intents import Cancel
from ui.window.drawing import art, canvas
from ui.window.drawing.theme import CHROMA, Type
from ui.window.drawing.widgets import ENTER, Pane, below, draw_chips
from ui.window.shell.keys import LOCK_KEYS, Key
from ui.window.shell.shell import Screen, Shell
from ui.window.table import choosers, key_bar
from ui.window.table.board import Board, Part, lay_out
from ui.window.table.captions import caption
from ui.window.table.controls import Controls
from ui.window.table.moment import Moment
from vision.core.calls import Picture

_DROP_S = 0.18  # a reveal drops into place; it is legible, and keys work, from its first frame
_DROP = 24
_READINESS_STEPS = 20
_HEADER_HEIGHT = 38
_CHROMA_CLEAR_SHARE = 0.35  # of the height, left for the stream to show through


class TableScreen(Screen):
    shows_notice = True
    announces_itself = True

    def __init__(self, app: Shell) -> None:
        super().__init__(app)
        self.focus = -1
        self.controls = Controls(app)
        self._pane = Pane()
        self._moment: Moment | None = None
        self._picture: Picture | None = None
        self._drawn_picture: Picture | None = None
        self._board: tuple[object, Board] | None = None
        self._revealed_s = -math.inf

    def build(self) -> Node:
        moment = self._now()
        now = Node(Role.GROUP, "Now", children=tuple(key_bar.moment_buttons(self.controls)))
        everyday = Node(Role.GROUP, "Always", children=tuple(key_bar.everyday_buttons(self.controls)))
        return Node(Role.PAGE, moment.view.title or "Throwdown", children=(*moment.nodes(), now, everyday))

    def introduction(self) -> str:
        """The cards are read out on request, since they seldom change."""
        return (
            f"{self._now().caption.value} {'' if self.app.referee.round.under_way else self.offers_spoken()}"
        )

    def offers_spoken(self) -> str:
        return " ".join(f"{button.key}: {button.name}." for button in key_bar.offer_buttons(self.controls))

    def handle(self, event: Event) -> None:
        app, now = self.app, self.app.referee.round
        if event.type == pygame.KEYDOWN:
            self._key_down(event)
        elif event.type in (pygame.JOYBUTTONDOWN, pygame.JOYHATMOTION):
            if lock := choosers.by_gamepad(now, event, [*app.devices.gamepads]):
                app.submit(lock)
            elif event.type == pygame.JOYBUTTONDOWN:
                self.controls.press(Key.SWITCH)
        elif event.type in (pygame.MOUSEWHEEL, pygame.MOUSEBUTTONDOWN):
            if event.type == pygame.MOUSEBUTTONDOWN and self.places.at(event.pos, self.buttons):
                super().handle(event)
                self.focus = -1
            elif lock := choosers.by_mouse(now, event):
                app.submit(lock)
            else:
                self._pane.handle(event)

    def update(self) -> bool:
        moment, picture, before = self._now(), self.app.camera.picture(), self._moment
        if before is None or (moment.view.throws, moment.round.phase) != (
            before.view.throws,
            before.round.phase,
        ):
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
            area = draw_chips(theme, self.buttons, self.focused, self.places, surface, area)
        else:
            area = draw_chips(
                theme, self.page.children[-2].children, self.focused, self.places, surface, area
            )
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
        everyday = self.page.children[-1].children
        draw_chips(theme, everyday, self.focused, self.places, surface, strip, canvas.RIGHT)
        width = max(theme.px(200), self.places[everyday[0]].left - area.left - theme.gap)
        title = canvas.text(theme, self.page.name, Type.HEADING, width=width)
        return below(surface, area, canvas.row([title, canvas.blank(0, strip.height)], 0), theme.px(10))

    def _now(self) -> Moment:
        app, now, seating = self.app, self.app.referee.round, self.app.watch.seating
        sightings, revealing = (
            app.camera.supervisor.sightings if app.camera.supervisor else {},
            self.controls.revealing,
        )
        by_hand = any(thrower.input is Input.HAND for thrower in now.throwers)
        camera_matters = by_hand and not (revealing or now.under_way or app.camera.starting)
        notice = f"{app.announcer.notice}\n{app.camera.message if camera_matters else ''}".strip()
        return Moment(
            theme=app.theme,
            view=app.referee.view,
            round=replace(now, readiness=round(now.readiness * _READINESS_STEPS) / _READINESS_STEPS),
            seating=seating,
            revealing=revealing,
            seen=frozenset(name for name, number in seating.numbers.items() if number in sightings),
            lock_keys=tuple(app.devices.keymap.shape_labels(LOCK_KEYS, side) for side in (0, 1)),
            evidence={
                name: each for name, each in app.watch.evidence.items() if revealing and name in now.by_hand
            },
            mirror=app.camera.profile.mirror,
            duel=self.controls.duel,
            caption=Node(Role.NOTE, caption(self.controls), caption(self.controls, spoken=True)),
            notice=note(notice, bad=app.announcer.problem),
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
        elif self.app.referee.round.under_way or self.app.referee.round.awaits_camera:
            self.app.submit(Cancel())
        elif self.focused:
            self.focus = -1
        else:
            self.controls.actions[Key.MENU]()
