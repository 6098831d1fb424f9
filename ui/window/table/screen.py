"""The table screen: it hands input to the controls, and draws the moment."""

from dataclasses import replace

import pygame
from pygame import Event, Rect, Surface

from game.core.events import Kind
from game.core.nodes import Node, Role, note
from game.core.view import Result
from game.referee.intents import Cancel
from game.referee.reply import Reply
from ui.window.drawing import art, canvas
from ui.window.drawing.boxes import Sprite
from ui.window.drawing.repaint import Repainter
from ui.window.drawing.widgets import ENTER
from ui.window.screens.text_screens import ReadingScreen
from ui.window.shell.gamepads import PAD
from ui.window.shell.keys import LOCK_KEYS, Key
from ui.window.shell.shell import Screen, Shell
from ui.window.table import choosers, key_bar
from ui.window.table.animation import Animation
from ui.window.table.board import Board, Buttons, lay_out
from ui.window.table.camera_notice import CameraNotice
from ui.window.table.captions import caption, how_to_throw
from ui.window.table.close_ups import clickable
from ui.window.table.controls import PUT_AWAY, Controls
from ui.window.table.legend import legend
from ui.window.table.live import Monitor
from ui.window.table.moment import TableMoment, passage

_READINESS_STEPS = 20
_SKIPS = (pygame.KEYDOWN, pygame.MOUSEBUTTONDOWN, PAD)


class TableScreen(Screen):
    shows_notice = True
    announces_itself = True

    def __init__(self, app: Shell) -> None:
        super().__init__(app)
        self.focus = -1
        self.controls = Controls(app)
        self.board: Board | None = None
        self._animation, self._monitor, self._repainter = Animation(app), Monitor(), Repainter()
        self._moment: TableMoment | None = None
        self._drawn: TableMoment | None = None
        self._laid_out_for: object = None
        self._behind: tuple[object, list[Sprite]] = (None, [])
        self._view = app.referee.view
        self._fresh_scene = not self._view.reveal
        self._ring: list[Sprite] = []
        self._camera_notice = CameraNotice(app.camera)
        self._bars: tuple[tuple[Node, ...], tuple[Node, ...]] = ((), ())

    def build(self) -> Node:
        """The buttons come before the cards, so that Tab and a switch reach them first."""
        moment = self._moment = self._now()
        self._bars = (
            tuple(key_bar.moment_buttons(self.controls)),
            tuple(key_bar.everyday_buttons(self.controls)),
        )
        bars = [
            Node(Role.GROUP, name, children=bar)
            for name, bar in zip(("Now", "Always"), self._bars, strict=True)
        ]
        cards = [clickable(self.controls, node) for node in moment.card_nodes()]
        short = [node for node in moment.notes() if node.subject is None]
        long = [clickable(self.controls, node) for node in moment.notes() if node.subject]
        return Node(Role.PAGE, moment.title.name, children=(*short, *bars, *cards, *long))

    def hear(self, reply: Reply) -> None:
        view, before, self._view = reply.view, self._view, reply.view
        here, was = (each.story and (each.story.number, each.story.text) for each in (view, before))
        if here != was or view.throws != before.throws or (view.verdict and not before.verdict):
            self._fresh_scene = here != was
        self._animation.hear(view, revisited=reply.has(Kind.MOVE))

    def introduction(self, *, offers_again: bool = True) -> str:
        """The cards are read out on request, since they seldom change."""
        caption, brief = self._now().caption.value, self.app.devices.settings.brief_speech
        if self.app.referee.round.under_way:
            return caption
        if self.controls.way_on is PUT_AWAY:
            return f"{self.app.devices.keymap.label(Key.GO)}: {PUT_AWAY.name}."
        offers = self._offers_spoken()
        wanted = self.app.announcer.is_news("offers", offers) or offers_again
        keys = offers if not self.app.referee.view.pairings or (wanted and not brief) else ""
        return " ".join(filter(None, (caption, self.round_offer(), "" if brief else legend(self.app), keys)))

    def round_offer(self) -> str:
        return "".join(f"{each.key}: {each.name}." for each in key_bar.round_buttons(self.controls)[:1])

    def way_on(self) -> str:
        """Spoken after a result."""
        view = self.app.referee.view
        if view.prompt or not view.pairings:
            return self._offers_spoken()
        return "" if self.app.devices.settings.brief_speech else how_to_throw(self.app)

    def _offers_spoken(self) -> str:
        return " ".join(f"{button.key}: {button.name}." for button in key_bar.offer_buttons(self.controls))

    def handle(self, event: Event) -> None:
        app, now = self.app, self.app.referee.round
        if event.type in _SKIPS and now.revealing:
            self._animation.skip()
        if event.type == pygame.KEYDOWN:
            self._key_down(event)
        elif event.type in (pygame.MOUSEWHEEL, pygame.MOUSEBUTTONDOWN):
            # While someone is choosing by mouse, the pointer may rest on a card.
            lock = choosers.by_mouse(now, event)
            targets = [*self._bars[0], *self._bars[1]] if lock else self.buttons
            if event.type == pygame.MOUSEBUTTONDOWN and self.places.at(event.pos, targets):
                super().handle(event)
                self.focus = -1
            elif lock:
                app.submit(lock)

    def update(self) -> bool:
        view, before, picture = self.app.referee.view, self._moment, self.app.camera.picture()
        if before and (view.throws, self.app.referee.round.phase) != (before.view.throws, before.round.phase):
            self.controls.duel = 0
        shown = self._monitor.picture
        resized = (picture and picture.size_wh) != (shown and shown.size_wh)
        if changed := self._now() != before:
            self.refresh()
        # A new layout and a new picture are too much for one frame, so the picture waits for the next.
        if resized or self._moment is self._drawn:
            self._monitor.picture = picture
        return changed or resized

    def draw(self, surface: Surface, area: Rect) -> None:
        moment, picture = self._moment or self._now(), self._monitor.picture
        buttons = Buttons(*self._bars, self.focused)
        inputs = (moment, buttons, area, picture and picture.size_wh)
        if self.board is None or inputs != self._laid_out_for:
            self.board = lay_out(moment, buttons, self._monitor, surface.get_size(), area)
            self._laid_out_for = inputs
        self._drawn = moment
        self.places.update(self.board.box.places)
        self._ring = self._focus_ring()
        self._repainter.paint(surface, self._sprites())

    def draw_behind(self, surface: Surface, area: Rect) -> None:
        """The form in front has the keys and the notice, and the result stays in sight above it."""
        moment = replace(self._now(), caption=note(""), notice=note(""))
        if (moment, area) != self._behind[0]:
            board = lay_out(moment, Buttons((), (), None), self._monitor, surface.get_size(), area)
            self._behind = ((moment, area), board.box.sprites())
        surface.fblits(self._behind[1])

    def draw_changes(self, surface: Surface) -> bool:
        """Most frames change only the live picture or what is moving, so only that is drawn again."""
        theme = self.app.theme
        return self._repainter.patch(
            surface, art.backdrop(theme, surface.get_size(), bool(theme.look.key)), self._sprites()
        )

    def _sprites(self) -> list[Sprite]:
        return [*self.board.box.sprites(self._animation.age_s), *self._ring] if self.board else []

    def _focus_ring(self) -> list[Sprite]:
        """A button shows the focus by itself."""
        theme, focused = self.app.theme, self.focused
        if focused is None or focused.subject is None or focused not in self.places:
            return []
        rect = self.places[focused].inflate(theme.px(10), theme.px(10))
        ring = canvas.blank(*rect.size)
        pygame.draw.rect(ring, theme.colours.text, ring.get_rect(), theme.px(5), theme.gap)
        return [(ring, rect.topleft)]

    def _now(self) -> TableMoment:
        app, now, seating = self.app, self.app.referee.round, self.app.watch.seating
        sightings = app.camera.supervisor.sightings if app.camera.supervisor else {}
        revealing = now.revealing
        self._animation.follow(now)
        notice = f"{app.announcer.notice}\n{self._camera_notice.text(now, revealing)}".strip()
        crowded = app.announcer.problem and app.theme.large_text and not now.under_way
        # The camera often loses a pumping fist for a moment, which is no news.
        still_there = self._moment.seen if self._moment and now.busy else frozenset()
        return TableMoment(
            theme=app.theme,
            view=app.referee.view,
            round=replace(now, readiness=round(now.readiness * _READINESS_STEPS) / _READINESS_STEPS),
            seating=seating,
            revealing=revealing,
            seen=frozenset(name for name, number in seating.numbers.items() if number in sightings)
            | still_there,
            lock_keys=tuple(app.devices.keymap.shape_labels(LOCK_KEYS, side) for side in (0, 1)),
            evidence={
                name: each for name, each in app.watch.evidence.items() if revealing and name in now.by_hand
            },
            mirror=app.camera.profile.mirror,
            duel=self.controls.duel,
            fresh_scene=self._fresh_scene,
            caption=Node(
                Role.NOTE, "" if crowded else caption(self.controls), caption(self.controls, spoken=True)
            ),
            notice=passage(notice, bad=app.announcer.problem),
        )

    def _key_down(self, event: Event) -> None:
        if event.key == pygame.K_TAB or (self.focused and event.key in ENTER):
            super().handle(event)
            self.focus = self.focus if event.key == pygame.K_TAB else -1
        elif event.key == pygame.K_PAGEDOWN:
            results = [node.value for node in self.page.find(Role.CARD) if isinstance(node.subject, Result)]
            if passages := [*results, *(node.subject for node in self.page.find(Role.NOTE) if node.subject)]:
                self.app.open(ReadingScreen(self.app, "\n".join(passages)))
        elif event.key == pygame.K_ESCAPE:
            self._escape()
        elif not event.mod & (pygame.KMOD_ALT | pygame.KMOD_GUI):
            self.focus = -1
            if key := self.app.devices.keymap.key_at(event.scancode):
                self.controls.press(key)

    def _escape(self) -> None:
        if self.app.leave_by_escape:
            self.app.leave_by_escape()
        elif self.app.referee.round.under_way or self.app.referee.round.awaits_camera:
            self.app.submit(Cancel())
        elif self.controls.way_on is PUT_AWAY:
            self.press(PUT_AWAY)
        elif self.focused:
            self.focus = -1
        else:
            self.controls.actions[Key.MENU]()
