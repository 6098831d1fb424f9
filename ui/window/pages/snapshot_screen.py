"""A portrait from the table's camera: frame a face, count down, and keep it or not."""

import math

import pygame
from PIL import Image, ImageOps
from pygame import Event, Rect, Surface

from game.core.nodes import Node, note
from game.kit.pictures import portrait_of
from game.play.intents import SetPortrait
from ui.audio.sound import Cue
from ui.window.setup.marks import Marks, SeatMark
from ui.window.setup.step import StepScreen
from ui.window.shell.shell import Shell, doing
from vision.core.seats import PictureBox

POSE_S = 3
_SIDES = (0.2, 1.0)  # the least and most of the picture's shorter side
_ZOOM = 1.25
_NUDGE = 0.05
_PREVIEW_SHARE = 0.4  # of the height
_ARROWS = {pygame.K_LEFT: -_NUDGE, pygame.K_RIGHT: _NUDGE}


class SnapshotScreen(StepScreen):
    def __init__(self, app: Shell, name: str) -> None:
        super().__init__(app)
        self._name = name
        self._centre = (0.5, 0.4)  # as shown
        self._side = 0.5
        self._due_s: float | None = None
        self._taken: Image.Image | None = None

    def title(self) -> str:
        return f"A snapshot of {self._name}"

    def notes(self) -> list[Node]:
        if self._due_s is not None:
            return [note(f"Hold still: {math.ceil(self._due_s - self.app.clock())}")]
        if self._taken:
            return [note("Nothing is stored unless you keep it.")]
        return [note("Click a face, or move the frame with Left and Right.")]

    def choices(self) -> list[Node]:
        if self._taken:
            return [doing("Keep it", self._keep), doing("Try again", self._discard)]
        return [
            doing("Take it", self._count, f"In {POSE_S} seconds"),
            doing("Closer", lambda: self._zoom(1 / _ZOOM)),
            doing("Wider", lambda: self._zoom(_ZOOM)),
            doing("Higher", lambda: self._move(0, -_NUDGE)),
            doing("Lower", lambda: self._move(0, _NUDGE)),
        ]

    def marks(self) -> Marks:
        posed = None if self._due_s is None else 1 - (self._due_s - self.app.clock()) / POSE_S
        return Marks((SeatMark(self._frame(), self._name, hand_seen=False, chosen=True),), progress=posed)

    def advance(self) -> None:
        if self._due_s is not None and self.app.clock() >= self._due_s:
            self._due_s, self._taken, self.focus = None, self._framed(), 0
            self.app.devices.play(Cue.SHOOT if self._taken else Cue.PROBLEM)
            self.app.say("Taken. Keep it?" if self._taken else "The camera has no picture. Try again.")

    def handle(self, event: Event) -> None:
        room = self.picture_rect
        if event.type == pygame.MOUSEBUTTONDOWN and room.collidepoint(event.pos):
            self._centre = ((event.pos[0] - room.x) / room.width, (event.pos[1] - room.y) / room.height)
        elif event.type == pygame.KEYDOWN and event.key in _ARROWS:
            self._move(_ARROWS[event.key], 0)
        else:
            super().handle(event)

    def draw_choices(self, surface: Surface, area: Rect) -> None:
        if self._taken:
            side = min(area.width, round(area.height * _PREVIEW_SHARE))
            image = pygame.image.frombytes(self._taken.resize((side, side)).tobytes(), (side, side), "RGB")
            surface.blit(image, image.get_rect(midtop=area.midtop))
            used = side + self.app.theme.margin
            area = Rect(area.left, area.top + used, area.width, area.height - used)
        super().draw_choices(surface, area)

    def _frame(self) -> PictureBox:
        """Square on the screen, and inside the picture."""
        picture = self.app.camera.picture()
        size_wh = picture.size_wh if picture else (1, 1)
        width, height = (self._side * min(size_wh) / length for length in size_wh)
        left = max(0.0, min(self._centre[0] - width / 2, 1 - width))
        top = max(0.0, min(self._centre[1] - height / 2, 1 - height))
        return PictureBox(left, top, left + width, top + height)

    def _framed(self) -> Image.Image | None:
        if not (picture := self.app.camera.picture()):
            return None
        whole, box = Image.frombytes("RGB", picture.size_wh, picture.rgb), self._frame()
        shown = ImageOps.mirror(whole) if self.profile.mirror else whole
        width, height = picture.size_wh
        return shown.crop((box.x0 * width, box.y0 * height, box.x1 * width, box.y1 * height))

    def _move(self, right: float, down: float) -> None:
        box = self._frame()
        self._centre = ((box.x0 + box.x1) / 2 + right, (box.y0 + box.y1) / 2 + down)

    def _zoom(self, factor: float) -> None:
        self._side = max(_SIDES[0], min(self._side * factor, _SIDES[1]))

    def _count(self) -> None:
        self._due_s = self.app.clock() + POSE_S
        self.app.say(f"Hold still for {POSE_S} seconds.")

    def _discard(self) -> None:
        self._taken, self.focus = None, 0

    def _keep(self) -> None:
        if self._taken and self.app.submit(SetPortrait(self._name, portrait_of(self._taken))):
            self.app.close_screen()
